"""A message, as Discord keeps it and as its readers see it."""

import re

from tests.support.discord_stand_in.limits import BUTTON, EPHEMERAL, SELECTS, check_message, require, walk

SOME_TIME = "2026-01-01T00:00:00+00:00"
_MENTIONS = {"everyone": r"@(everyone|here)", "users": r"<@!?(\d+)>", "roles": r"<@&(\d+)>"}


class Readable:
    """What a user reads in ``messages``."""

    @property
    def texts(self):
        return ["\n".join(filter(None, _texts(each.body))) for each in self.messages]

    @property
    def text(self):
        return "\n".join(self.texts)

    def controls(self, *kinds):
        """Each component of these kinds, with its message."""
        parts = [(each, it) for each in self.messages for it in walk(each.body.get("components"))]
        return [(each, it) for each, it in parts if it["type"] in kinds]

    @property
    def buttons(self):
        """The labels of those that can be pressed."""
        return [it.get("label", "") for _, it in self.controls(BUTTON) if not it.get("disabled")]

    @property
    def options(self):
        return [option["label"] for _, it in self.controls(*SELECTS) for option in it.get("options", ())]

    @property
    def files(self):
        return dict(file for each in self.messages for file in each.attachments.values())

    @property
    def pings(self):
        return [ping for each in self.messages for ping in each.pinged]

    @property
    def private(self):
        return all(each.ephemeral or each.channel.guild is None for each in self.messages)


def _texts(body):
    yield body.get("content")
    for embed in body.get("embeds") or ():
        yield from (embed.get("author", {}).get("name"), embed.get("title"), embed.get("description"))
        yield from (f"{field['name']}\n{field['value']}" for field in embed.get("fields", ()))
        yield embed.get("footer", {}).get("text")
    yield from (each.get("content") for each in walk(body.get("components")))


class Message(Readable):
    def __init__(self, channel, flags=0, interaction=None):
        self.channel, self.interaction, self.id = channel, interaction, channel.discord.new_id()
        self.body, self.attachments, self.pinged = {"flags": flags}, {}, []
        self.ephemeral = bool(flags & EPHEMERAL)
        #: It shows "thinking" until it is first written.
        self.loading = True

    def __repr__(self):
        return f"<Message {self.text!r} {self.buttons}>"

    @property
    def messages(self):
        return [self]

    def write(self, body, uploads):
        """What an edit leaves out stays. ``uploads`` has a name and contents for each ``files[n]``."""
        attachments = dict(self.attachments)
        if body.get("attachments") is not None:
            named = {int(each["id"]) for each in body["attachments"]}
            require(named <= {*attachments, *uploads}, "an attachment that was not uploaded")
            attachments = {key: file for key, file in attachments.items() if key in named}
        attachments |= {self.channel.discord.new_id(): file for file in uploads.values()}
        flags = (body.get("flags") or self.body["flags"]) & ~EPHEMERAL | EPHEMERAL * self.ephemeral
        whole = self.body | body | {"flags": flags}
        check_message(whole, [contents for _, contents in attachments.values()])
        self.body, self.attachments, self.loading = whole, attachments, False
        default = {"parse": ["users"] if self.interaction else list(_MENTIONS)}
        allowed = body.get("allowed_mentions", default) or {}
        self.pinged += [
            found[0]
            for kind, pattern in _MENTIONS.items()
            for found in re.finditer(pattern, body.get("content") or "")
            if kind in allowed.get("parse", ()) or found[1] in map(str, allowed.get(kind, ()))
        ]
        return self

    def json(self):
        discord = self.channel.discord
        numbered = [dict(each) for each in self.body.get("components") or ()]
        for number, each in enumerate(walk(numbered), 1):
            each.setdefault("id", number)
        message = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": discord.bot.json(),
            "content": self.body.get("content") or "",
            "timestamp": SOME_TIME,
            "edited_timestamp": None,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [
                {"id": str(key), "filename": name, "size": len(contents)}
                | dict.fromkeys(("url", "proxy_url"), f"{discord.origin}/attachments/{key}")
                for key, (name, contents) in self.attachments.items()
            ],
            "embeds": self.body.get("embeds") or [],
            "components": numbered,
            "pinned": False,
            "type": 0,
            "flags": self.body["flags"] | self.loading << 7,
        }
        if cause := self.interaction:
            message |= dict.fromkeys(("webhook_id", "application_id"), str(discord.application_id))
            message["interaction_metadata"] = {
                "id": str(cause.id),
                "type": cause.kind,
                "user": cause.user.json(),
                "authorizing_integration_owners": cause.owners,
            }
        return message
