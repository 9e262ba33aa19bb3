"""An undo can reopen a battle whose seed everybody has seen."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import select, update

from domains.rules.realm.campaigning.record import RECORD
from domains.rules.war.table import SpentSeed
from domains.services.battles.records import OPEN_BATTLES, as_json
from domains.services.seat import Seat, fresh_seed


@contextmanager
def redrawing_battle_seeds(seat: Seat) -> Iterator[None]:
    """Put it around an undo. A battle keeps its seed only if it is open with that seed before and after."""
    connection, row = seat.db.connection(), OPEN_BATTLES.c
    unfinished = select(row.id, row.seed, row.body).where(row.campaign_id == seat.campaign.id)
    secret = {(each.id, each.seed) for each in connection.execute(unfinished)}
    yield
    for each in connection.execute(unfinished).all():
        if (each.id, each.seed) not in secret:
            redrawn = {"seed": fresh_seed().hex(), "body": with_seed_spent(each.body, each.seed)}
            connection.execute(update(OPEN_BATTLES).where(row.id == each.id).values(redrawn))


def with_seed_spent(body: str, seed: str) -> str:
    """An unfinished battle's record, ready for a new seed. The rounds so far keep the dice of the old one."""
    record = RECORD.validate_json(body)
    if len(record.rounds) == (record.spent[-1].last_round if record.spent else 0):
        return body
    return as_json(replace(record, spent=(*record.spent, SpentSeed(len(record.rounds), seed))))
