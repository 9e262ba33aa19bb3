"""An undo or a restore can reopen a fight whose seed everybody has seen."""

from collections.abc import Iterator, Set
from contextlib import contextmanager

from sqlalchemy import select, update

from domains.services.core.seat import Seat, fresh_seed
from domains.services.encounters.stored import OPEN, Stage


@contextmanager
def redrawing_shown_seeds(seat: Seat) -> Iterator[None]:
    """Put it around an undo. A fight keeps its seed only if it goes on with that seed before and after."""
    secret = _under_way(seat)
    yield
    redraw_encounter_seeds(seat, but=secret)


def redraw_encounter_seeds(seat: Seat, but: Set[tuple[str, str]] = frozenset()) -> None:
    """The dice that have fallen stand."""
    for encounter_id, _ in _under_way(seat) - but:
        seat.db.connection().execute(update(OPEN).filter_by(id=encounter_id).values(seed=fresh_seed().hex()))


def _under_way(seat: Seat) -> set[tuple[str, str]]:
    fighting = OPEN.c.campaign_id == seat.campaign.id, OPEN.c.status == Stage.FIGHTING.value
    rows = seat.db.connection().execute(select(OPEN.c.id, OPEN.c.seed).where(*fighting))
    return {(encounter_id, seed) for encounter_id, seed in rows}
