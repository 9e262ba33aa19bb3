"""Which process runs the bot, and how it fares. Any process can tell the host."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from urllib.parse import urlencode

from domains.services.core.identity import identify
from domains.services.core.problems import Forbidden
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.server import Caller, Server
from domains.services.core.transactions import Who, campaign_query
from domains.storage.database import Session
from domains.storage.queries.locks import take_turn
from domains.storage.queries.matching import any_matching
from domains.storage.tables.discord import DiscordBotRow

#: A process that has not been heard of for so long has lost its turn.
TURN_LASTS = timedelta(seconds=20)
#: A process with no token tells of another's bot for so long after it stopped.
FORGOTTEN_AFTER = timedelta(days=7)
#: View Channel, Send Messages, Embed Links and Attach Files.
PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15
_ROW, _LOCK = "bot", int.from_bytes(b"discord")


class State(StrEnum):
    OFF = "off"
    NOT_INSTALLED = "not_installed"
    CONNECTING = "connecting"
    CONNECTED = "connected"
    UNREACHABLE = "unreachable"
    WRONG_TOKEN = "wrong_token"
    REFUSED = "refused"
    ENDPOINT_SET = "endpoint_set"
    STOPPED = "stopped"


WORDS = {
    State.OFF: "There is no Discord bot. To run one, set MARGRAVE_DISCORD_TOKEN and restart Margrave.",
    State.NOT_INSTALLED: "The Discord bot needs its library. Install Margrave with the extra: "
    "pip install '.[discord]'",
    State.CONNECTING: "The Discord bot is connecting.",
    State.CONNECTED: "The Discord bot is connected.",
    State.UNREACHABLE: "The Discord bot cannot reach Discord, and keeps trying.",
    State.WRONG_TOKEN: "The Discord bot has stopped, because Discord refused its token. Reset the token on "
    "the application's Bot page, put it in MARGRAVE_DISCORD_TOKEN and restart Margrave.",
    State.REFUSED: "The Discord bot has stopped, because Discord refused its commands or its connection. "
    "The log has Discord's reason.",
    State.ENDPOINT_SET: "The Discord bot has stopped, because Discord sends its commands elsewhere. Clear "
    "the application's Interactions Endpoint URL and restart Margrave.",
    State.STOPPED: "The Discord bot is not connected: the process that ran it has stopped.",
}
#: Trying again is of no use until the host has acted.
FINAL = State.NOT_INSTALLED, State.WRONG_TOKEN, State.REFUSED, State.ENDPOINT_SET


@dataclass(frozen=True, slots=True)
class Report:
    state: State
    application_id: str | None = None
    name: str | None = None


class BotStatus(View):
    state: State
    text: str
    name: str | None
    invitation: str | None
    """The address at which the bot is added to a Discord server. Null until it has signed in once."""


def hold_turn(server: Server, holder: str, report: Report) -> bool:
    """Take or keep the turn to connect, unless another process has it."""
    with server.database.reading() as db:
        if _anothers(db.get(DiscordBotRow, _ROW), holder, server.clock()):
            return False
    return _write(server, holder, report, keeps=True)


def give_up_turn(server: Server, holder: str, report: Report) -> None:
    _write(server, holder, report, keeps=False)


def _write(server: Server, holder: str, report: Report, *, keeps: bool) -> bool:
    with server.database.writing() as db:
        take_turn(db, _LOCK)
        now, row = server.clock(), db.get(DiscordBotRow, _ROW)
        if _anothers(row, holder, now):
            return False
        row = row or DiscordBotRow(id=_ROW, seen_at=now, state=report.state)
        row.holder, row.seen_at, row.state = holder if keeps else None, now, report.state
        if report.application_id:
            row.application_id, row.name = report.application_id, report.name
        db.add(row)
        db.commit()
    return True


def _held(row: DiscordBotRow, now: datetime) -> bool:
    """A time far ahead was written before the clock was set back."""
    return row.holder is not None and abs(now - row.seen_at) < TURN_LASTS


def _anothers(row: DiscordBotRow | None, holder: str, now: datetime) -> bool:
    return row is not None and row.holder != holder and _held(row, now)


def bot_status(caller: Caller) -> BotStatus:
    with caller.server.database.reading() as db:
        if not identify(caller, db).host:
            raise Forbidden("Only the host can do this.")
        return _status(caller.server, db)


@campaign_query(Who.MEMBER)
def bot_state(seat: Seat) -> State:
    return _status(seat.server, seat.db).state


def _status(server: Server, db: Session) -> BotStatus:
    # Every page asks, and most servers have no bot.
    row = db.get(DiscordBotRow, _ROW) if any_matching(db, DiscordBotRow, id=_ROW) else None
    if row and not server.discord and server.clock() - row.seen_at > FORGOTTEN_AFTER:
        row = None
    if row is None:
        state = State.CONNECTING if server.discord else State.OFF
    elif _held(row, server.clock()) or row.state in FINAL:
        state = State(row.state)
    else:
        state = State.STOPPED
    invitation = None
    if row and row.application_id:
        query = urlencode({"client_id": row.application_id, "scope": "bot", "permissions": PERMISSIONS})
        invitation = f"https://discord.com/oauth2/authorize?{query}"
    return BotStatus(state=state, text=WORDS[state], name=row.name if row else None, invitation=invitation)
