"""Discord, for tests: what would be posted to it, and a stand-in on loopback that is as strict as it is."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from sqlmodel import select

from domains.services.notices.delivery import deliver_notices
from domains.services.notices.messages import message_for
from domains.services.notices.queue import Channel, messenger
from domains.services.notices.reminders import queue_reminders
from domains.storage.tables.notices import NoticeRow


def would_post(server) -> list[str]:
    """The texts that the players' channels would get now, oldest first. Nothing is sent or leaves the queue.

    Only what happens after a campaign's webhook is connected is queued.
    """
    queue_reminders(server)
    with server.database.writing() as db:
        waiting = db.exec(select(NoticeRow).filter_by(channel=Channel.TABLE.value).order_by(NoticeRow.id))
        messages = [message_for(messenger(server, db, each.campaign_id), each) for each in waiting.all()]
        db.rollback()
    return [text_of(message.body(None)) for message in messages if message]


def text_of(body):
    return "\n".join([body["content"], *(embed["description"] for embed in body.get("embeds", ()))])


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
        if len(body["content"]) > 2000 or len(body.get("thread_name", "")) > 100:
            return 400, {"code": 50035}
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


class StandIn(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.rooms = f"http://127.0.0.1:{self.server_port}", []

    def room(self, secret="very-secret-part", forum=False):
        self.rooms.append(Room(f"{self.origin}/api/webhooks/{len(self.rooms)}/{secret}", forum))
        return self.rooms[-1]

    def handle_error(self, request, client_address):
        """A sender that has given up waiting is no fault."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        room = self.server.rooms[int(re.search(r"/webhooks/(\d+)/", self.path)[1])]
        status, reply, *headers = room.answer(self.path, self.headers["User-Agent"], body)
        self.send_response(status)
        for name, value in dict(*headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((reply if isinstance(reply, str) else json.dumps(reply)).encode())

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    with StandIn() as discord:
        threading.Thread(target=discord.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield discord
        finally:
            for room in discord.rooms:
                room.answering.set()
            discord.shutdown()


def connect(table, room, channel="table"):
    """Connect a room of the stand-in, and forget its greeting."""
    table.gm.put(f"{table.path}/webhook?channel={channel}", {"url": room.url})
    assert len(drain(table.web.server, room)) == 1
    room.calls.clear()
    room.posted.clear()
    room.called.clear()


def deliver(server):
    """One round of the worker, to its end."""
    return deliver_notices(server, patience=60)


def drain(server, room):
    """Send all that can be sent now. Returns every text that the room has."""
    while deliver(server):
        pass
    return [text_of(body) for body in room.posted]
