"""What the bot's buttons, lists and forms do is kept in the database, so that they outlive a restart."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta

from domains.services.core.problems import Conflict, Forbidden
from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries import discord
from domains.storage.tables.discord import DiscordControlRow

#: A control that is offered again within this time is not written again.
FRESH = timedelta(days=1)


class Outdated(Conflict):
    def __init__(self) -> None:
        super().__init__("This no longer works, and nothing was changed. Run the command again.")


class Anothers(Forbidden):
    def __init__(self) -> None:
        super().__init__("This was offered to somebody else. Run the command yourself.")


def control_id(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:32]


def keep_controls(server: Server, bodies: Mapping[str, str]) -> None:
    """``bodies`` are by their ids. If all are kept already, it waits for no lock."""
    now = server.clock()
    with server.database.reading() as db:
        kept = discord.controls_since(db, list(bodies), now - FRESH)
    if new := {key: body for key, body in bodies.items() if key not in kept}:
        with server.database.writing() as db:
            discord.store_controls(db, new, now)
            db.commit()


def kept_control(server: Server, key: str) -> str:
    with server.database.reading() as db:
        if row := db.get(DiscordControlRow, key):
            return row.body
    raise Outdated


@campaign_query(Who.MEMBER)
def require_month(seat: Seat, month: int) -> None:
    try:
        seat.require_open(month)
    except Conflict as closed:
        raise Conflict(f"{closed} Nothing was changed. Run the command again.") from None
