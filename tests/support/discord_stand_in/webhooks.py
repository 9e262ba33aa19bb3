"""A channel's own webhook, which needs no bot."""

import re
import threading
from urllib.parse import parse_qsl, urlsplit

from tests.support.discord_stand_in.limits import check_message, length, require


class Room:
    """One channel, and its webhook."""

    def __init__(self, url, forum):
        self.url, self.forum = url, forum
        #: Each status, body and perhaps headers with which to answer before behaving as usual.
        self.replies = []
        self.calls, self.posted, self.threads = [], [], {}
        self.agent, self.deleted = None, False
        #: While it is clear, a message is posted and its reply is held back.
        self.answering = threading.Event()
        self.answering.set()
        self.called = threading.Event()

    def answer(self, path, agent, body):
        self.calls.append(path)
        self.agent = agent
        query = dict(parse_qsl(urlsplit(path).query))
        if self.replies:
            return self.replies.pop(0)
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", agent) or not path.startswith("/api/v10/"):
            return 403, {"code": 40333}
        if self.deleted:
            return 404, {"code": 10015}
        check_message(body)
        require(length(body.get("thread_name", "")) <= 100, "a thread_name of over 100")
        thread = query.get("thread_id")
        if "thread_name" in body:
            if thread or not self.forum:
                return 400, {"code": 220002 if thread else 220003}
            thread = str(1000 + len(self.calls))
            self.threads[thread] = body["thread_name"]
        if self.forum and not thread:
            return 400, {"code": 220001}
        if thread and thread not in self.threads:
            return 400, {"code": 10003}
        self.posted.append(body)
        self.called.set()
        self.answering.wait(60)
        return 200, {"channel_id": thread or "1"}
