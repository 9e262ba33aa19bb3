"""An undo or a restore can reopen a battle whose seed everybody has seen."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from pydantic import ValidationError
from sqlalchemy import Row, select, update

from domains.rules.battle.at_the_table import SpentSeed
from domains.rules.realm.battles.record import RECORD
from domains.services.core.seat import Seat, fresh_seed
from domains.storage.queries.battles import OPEN_BATTLES, as_json


@contextmanager
def redrawing_battle_seeds(seat: Seat) -> Iterator[None]:
    """Put it around an undo. A battle keeps its seed only if it is open with that seed before and after."""
    secret = {(each.id, each.seed) for each in _unfinished(seat)}
    yield
    redraw_battle_seeds(seat, but=secret)


def redraw_battle_seeds(seat: Seat, but: Container[tuple[str, str]] = ()) -> None:
    for each in _unfinished(seat):
        if (each.id, each.seed) not in but:
            # A damaged battle cannot be played on, so it needs no new seed.
            with suppress(ValidationError):
                redrawn = {"seed": fresh_seed().hex(), "body": with_seed_spent(each.body, each.seed)}
                seat.db.connection().execute(update(OPEN_BATTLES).filter_by(id=each.id).values(redrawn))


def _unfinished(seat: Seat) -> Sequence[Row[str, str, str]]:
    row = OPEN_BATTLES.c
    query = select(row.id, row.seed, row.body).where(row.campaign_id == seat.campaign.id)
    return seat.db.connection().execute(query).all()


def with_seed_spent(body: str, seed: str) -> str:
    """An unfinished battle's record, ready for a new seed. The rounds so far keep the dice of the old one."""
    record = RECORD.validate_json(body)
    if len(record.rounds) == (record.spent[-1].last_round if record.spent else 0):
        return body
    return as_json(replace(record, spent=(*record.spent, SpentSeed(len(record.rounds), seed))))
