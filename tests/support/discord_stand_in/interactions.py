"""One interaction: what the bot may answer and when, and what its user then sees."""

import json
import uuid

from tests.support.discord_stand_in.limits import (
    EPHEMERAL,
    FILE_LIMIT,
    Refused,
    check_choices,
    check_modal,
    require,
)
from tests.support.discord_stand_in.messages import Message, Readable

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MESSAGE, DEFER, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
FIRST_RESPONSE_SECONDS, TOKEN_SECONDS = 3, 15 * 60


class Reply(Readable):
    def __init__(self, user, channel, kind, data, source=None, focused_type=None):
        """``source`` is the message whose button or list began it."""
        self.discord, self.user, self.channel = user.discord, user, channel
        self.kind, self.data, self.source, self.focused_type = kind, data, source, focused_type
        self.id, self.token, self.began = self.discord.new_id(), uuid.uuid4().hex, self.discord.now
        self.owners = {"0": str(channel.guild.id) if channel.guild else "0"}
        self.response = self.original = self.modal = self.choices = None
        #: Those that it has written or edited, as they now stand.
        self.messages = []
        self.sent = []
        self.discord.interactions[self.token] = self

    def __repr__(self):
        return f"<Reply {self.text!r} {self.buttons} {self.modal or ''}>"

    @property
    def deferred(self):
        return self.response in (DEFER, DEFER_UPDATE)

    @property
    def everything(self):
        """All that the bot sent for it, as text."""
        return json.dumps(self.sent, ensure_ascii=False)

    def wait(self):
        """Until the bot has done with it."""
        self.discord.until(lambda: self.response or self.discord.refused, "a first response")
        if not self.discord.settle():
            self.discord.until(lambda: self.sent[1:] or not self.deferred, "what follows a defer")
        assert self.response, f"Discord refused: {self.discord.refused}"
        assert not (self.original and self.original.loading), f"Left thinking. {self.discord.refused}"
        return self

    def json(self):
        discord, channel, guild = self.discord, self.channel, self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(discord.application_id),
            "type": self.kind,
            "data": self.data,
            "channel": channel.json(),
            "channel_id": str(channel.id),
            "token": self.token,
            "version": 1,
            "app_permissions": str(channel.permissions(discord.bot)),
            "locale": "en-GB",
            "entitlements": [],
            "authorizing_integration_owners": self.owners,
            "context": 0 if guild else 1,
            "attachment_size_limit": FILE_LIMIT,
        } | ({"message": self.source.json()} if self.source else {})
        if guild is None:
            return payload | {"user": self.user.json()}
        return payload | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": guild.member_json(self.user) | {"permissions": str(channel.permissions(self.user))},
        }

    def respond(self, body, uploads):
        if self.response:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if self.discord.now - self.began > FIRST_RESPONSE_SECONDS:
            raise Refused(404, 10062, "Unknown interaction")
        kind, data = body.get("type"), body.get("data") or {}
        require(kind in self._responses(), f"a response of type {kind} to an interaction of type {self.kind}")
        if kind == MESSAGE:
            self.original = self._show(self._new(data).write(data, uploads))
        elif kind == DEFER:
            require(not (data.get("flags") or 0) & ~EPHEMERAL, "a defer's only flag is EPHEMERAL")
            self.original = self._new(data)
        elif kind == UPDATE:
            self.original = self._show(self.source.write(data, uploads))
        elif kind == DEFER_UPDATE:
            self.original = self.source
        elif kind == CHOICES:
            check_choices(data, self.focused_type)
            self.choices = [(each["name"], each["value"]) for each in data["choices"]]
        else:
            check_modal(data)
            self.modal = data
        self.sent.append(body)
        self.response = kind
        interaction, resource = {"id": str(self.id), "type": self.kind}, {"type": kind}
        if self.original:
            interaction["response_message_id"] = str(self.original.id)
            interaction["response_message_loading"] = self.original.loading
            interaction["response_message_ephemeral"] = self.original.ephemeral
        if kind in (MESSAGE, UPDATE):
            resource["message"] = self.original.json()
        return {"interaction": interaction, "resource": resource}

    def _responses(self):
        if self.kind == AUTOCOMPLETE:
            return [CHOICES]
        return [MESSAGE, DEFER] + [MODAL] * (self.kind != SUBMIT) + [UPDATE, DEFER_UPDATE] * bool(self.source)

    def _new(self, body):
        return Message(self.channel, body.get("flags") or 0, self)

    def _show(self, message):
        if message not in self.messages:
            self.messages.append(message)
        if not message.ephemeral and message not in self.channel.messages:
            self.channel.messages.append(message)
        return message

    def _require_token(self):
        if not self.response:
            raise Refused(404, 10015, "Unknown Webhook")
        if self.discord.now - self.began > TOKEN_SECONDS:
            raise Refused(401, 50027, "Invalid Webhook Token")

    def follow_up(self, body, uploads):
        """Straight after a defer it fills the message that waits, which stays as private as it was."""
        self._require_token()
        waits = self.original and self.original.loading
        return self.edit(self.original if waits else self._new(body), body, uploads)

    def find(self, name):
        self._require_token()
        for message in filter(None, (self.original, *self.messages)):
            if name == str(message.id) or (name == "@original" and message is self.original):
                return message
        raise Refused(404, 10008, "Unknown Message")

    def edit(self, message, body, uploads):
        self._show(message.write(body, uploads))
        self.sent.append(body)
        return message

    def delete(self, message):
        for holder in (self.messages, self.channel.messages):
            if message in holder:
                holder.remove(message)
        if message is self.original:
            self.original = None
        self.sent.append({})
