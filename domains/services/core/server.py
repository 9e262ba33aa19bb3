"""What the services run on, and who is calling them."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from domains.rules.realm.events.table import EventTable
from domains.rules.realm.rulebook import Rulebook
from domains.services.core.problems import Problem
from domains.services.core.shown import Shown
from domains.storage.database import Database
from domains.storage.tables.backups import BackupFailureRow

DAILY_BACKUPS = 14


def system_clock() -> datetime:
    return datetime.now(UTC)


def token_digest(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class BotSettings:
    token: str = field(repr=False)
    #: Discord's REST API with its version, and its Gateway.
    api: str
    gateway: str


@dataclass(frozen=True)
class Server:
    database: Database
    #: What a new campaign starts with.
    rulebook: Rulebook
    #: The folder for copies of the database.
    backups: Path
    clock: Callable[[], datetime] = system_clock
    #: The digest of ``MARGRAVE_HOST_TOKEN``. When it is set, no stored host token counts.
    host_digest: str | None = field(default=None, repr=False)
    #: Where players reach the server, such as ``https://marches.example``, without a closing slash.
    public_url: str | None = None
    #: Where this process listens, for a link that no request has asked for.
    address: str = "http://127.0.0.1:8000"
    #: How many daily backups of a SQLite database are kept. 0 takes none.
    daily_backups: int = DAILY_BACKUPS
    #: Origins besides Discord's to which a GM may point a webhook.
    webhook_origins: tuple[str, ...] = ()
    #: Reads the table that a campaign copies. Only a campaign with events asks.
    stock_events: Callable[[], EventTable] = lambda: EventTable(())
    #: None unless the host has given this process a Discord bot's token.
    discord: BotSettings | None = None
    #: This process's failed backups that the database could not be told of.
    unstored_failures: dict[str, BackupFailureRow] = field(default_factory=dict, compare=False)

    def caller(self, token: str, request_key: str | None = None, shown: Shown | None = None) -> "Caller":
        return Caller(self, token_digest(token), request_key=request_key, shown=shown or Shown())

    def operator(self, name: str = "The host") -> "Caller":
        """The command line or the scheduler. They can reach the database, so they need no token."""
        return Caller(self, None, name)


@dataclass(frozen=True, slots=True)
class Caller:
    """A claim to be somebody. It is checked inside each service's own transaction."""

    server: Server
    #: None for the operator.
    digest: str | None = field(repr=False)
    operator_name: str = ""
    #: The request's ``Idempotency-Key``.
    request_key: str | None = None
    #: A player whose view a GM wants to check. It allows reading only.
    view_as: str | None = None
    shown: Shown = field(default_factory=Shown, repr=False, compare=False)
    #: Whether the request's connection has closed.
    has_left: Callable[[], bool] = field(default=lambda: False, repr=False, compare=False)

    def require_waiting(self) -> None:
        """Call it between the steps of slow work whose only fruit is the reply."""
        if self.has_left():
            raise Problem("The connection was closed before the answer was ready.")
