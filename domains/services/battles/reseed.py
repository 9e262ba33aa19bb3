"""An undo or a restore can reopen a battle whose seed everybody has seen."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import replace

from domains.services.core.seat import Seat, fresh_seed
from domains.storage.queries.battles import open_battles, update_open_battle


@contextmanager
def redrawing_battle_seeds(seat: Seat) -> Iterator[None]:
    """Put it around an undo. A battle keeps its seed only if it is open with that seed before and after."""
    secret = {(each.id, each.seed) for each in open_battles(seat.db, seat.sight)}
    yield
    redraw_battle_seeds(seat, but=secret)


def redraw_battle_seeds(seat: Seat, but: Container[tuple[str, bytes]] = ()) -> None:
    """The seat must be a GM's. A damaged battle cannot be played on, so it needs no new seed."""
    for each in open_battles(seat.db, seat.sight):
        if (each.id, each.seed) not in but:
            update_open_battle(
                seat.db, replace(each, seed=fresh_seed(), record=each.record.spending(each.seed))
            )
