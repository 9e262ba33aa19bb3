"""Who can read a Discord channel, by its server's roles and its own overwrites as they are now."""

from collections.abc import Collection, Sequence
from functools import reduce
from operator import or_
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from domains.rules.base.wording import listed
from domains.services.notices.bot_calls import SHUT_OUT, Calls, Failed
from domains.services.notices.posting import TRYING_AGAIN, Attempt, Verdict
from domains.storage.queries.notices import Linked

_ADMINISTRATOR, _VIEW, _SEND, _EMBED, _SEND_IN_THREADS = 1 << 3, 1 << 10, 1 << 11, 1 << 14, 1 << 38
_THREADS = (10, 11, 12)
_UNKNOWN_MEMBER = 10007

Read = TypeVar("Read", bound=BaseModel)


class _Named(BaseModel):
    id: str


class _Role(_Named):
    permissions: int


class _Overwrite(_Named):
    allow: int
    deny: int


class _Guild(_Named):
    owner_id: str
    roles: list[_Role]


class _Member(BaseModel):
    roles: list[str]


class _Channel(BaseModel):
    type: int
    name: str | None = None
    guild_id: str | None = None
    parent_id: str | None = None
    recipients: list[_Named] = []
    permission_overwrites: list[_Overwrite] = []


class Room:
    """A channel, a thread, or somebody's direct messages. Each question is put to Discord, and may fail."""

    def __init__(self, bot: Calls, channel_id: str) -> None:
        self._bot = bot
        self._own = self._get(_Channel, f"/channels/{channel_id}")
        self._thread = self._own.type in _THREADS
        # Whoever can read a channel can be let into any of its threads by a mention.
        self._rules = self._get(_Channel, f"/channels/{self._own.parent_id}") if self._thread else self._own
        self._guild = self._get(_Guild, f"/guilds/{self._own.guild_id}") if self._own.guild_id else None
        self.name = f"#{self._own.name}" if self._guild else "a GM's direct messages"

    def require_shared(self) -> None:
        if self._guild is None:
            raise _stop(
                "The table cannot read your direct messages. Use /channel in a channel of its server."
            )

    def require_writable(self) -> None:
        needed = _VIEW | _EMBED | (_SEND_IN_THREADS if self._thread else _SEND)
        if self._guild and needed & ~self._of_user(self._guild, self._get(_Named, "/users/@me").id):
            raise Failed(SHUT_OUT)

    def require_private(self, linked: Sequence[Linked]) -> None:
        """Of a player who is not linked, it can know only what everybody may read."""
        advice = (
            "The GMs need a channel that no player reads: make it private, or choose another with /channel."
        )
        if self._guild is None:
            if not {it.id for it in self._own.recipients} <= {it.user_id for it in linked if it.gm}:
                raise _stop("Those direct messages are no longer a GM's. Choose another place with /channel.")
        elif self._permissions(self._guild, (), "") & _VIEW:
            raise _stop(f"Everybody in the server can read {self.name}. {advice}")
        elif names := [
            it.name for it in linked if not it.gm and self._of_user(self._guild, it.user_id) & _VIEW
        ]:
            raise _stop(f"{listed(names)} can read {self.name}. {advice} A server's administrators read all.")

    def _of_user(self, guild: _Guild, user_id: str) -> int:
        try:
            member = self._get(_Member, f"/guilds/{guild.id}/members/{user_id}")
        except Failed as failed:
            if failed.code == _UNKNOWN_MEMBER:
                return 0
            raise
        return self._permissions(guild, member.roles, user_id)

    def _permissions(self, guild: _Guild, roles: Collection[str], user_id: str) -> int:
        """The role of everybody has the server's own id."""
        held = reduce(or_, (it.permissions for it in guild.roles if it.id in (guild.id, *roles)), 0)
        if held & _ADMINISTRATOR or user_id == guild.owner_id:
            return ~0
        for level in ([guild.id], roles, [user_id]):
            overwrites = [it for it in self._rules.permission_overwrites if it.id in level]
            held &= ~reduce(or_, (it.deny for it in overwrites), 0)
            held |= reduce(or_, (it.allow for it in overwrites), 0)
        return held

    def _get(self, shape: type[Read], path: str) -> Read:
        try:
            return shape.model_validate_json(self._bot.send("GET", path).content)
        except ValidationError:
            raise Failed(
                Attempt(Verdict.RETRY, f"Discord's answer could not be read. {TRYING_AGAIN}")
            ) from None


def _stop(why: str) -> Failed:
    return Failed(Attempt(Verdict.STOPPED, why))
