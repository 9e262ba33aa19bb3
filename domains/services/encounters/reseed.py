"""An undo or a restore can reopen a fight whose seed everybody has seen."""

from collections.abc import Iterator, Set
from contextlib import contextmanager

from domains.services.core.seat import Seat, fresh_seed
from domains.storage.queries.encounters import secret_seeds, set_seed


@contextmanager
def redrawing_shown_seeds(seat: Seat) -> Iterator[None]:
    """Put it around an undo. A fight keeps its seed only if it goes on with that seed before and after."""
    secret = secret_seeds(seat.db, seat.campaign.id)
    yield
    redraw_encounter_seeds(seat, but=secret)


def redraw_encounter_seeds(seat: Seat, but: Set[tuple[str, str]] = frozenset()) -> None:
    """The dice that have fallen stand."""
    for encounter_id, _ in secret_seeds(seat.db, seat.campaign.id) - but:
        set_seed(seat.db, encounter_id, fresh_seed())
