"""An undo or a restore can reopen a battle or a fight whose seed everybody has seen."""

from collections.abc import Set
from dataclasses import replace

from domains.services.core.seat import Seat, fresh_seed
from domains.storage.queries.battles import open_battles, update_open_battle
from domains.storage.queries.encounters import secret_seeds, set_seed


def seeds_in_play(seat: Seat) -> set[tuple[str, str]]:
    """The id and the seed of each battle and fight that is under way. The seat must be a GM's."""
    battles = {(each.id, each.seed.hex()) for each in open_battles(seat.db, seat.sight)}
    return battles | secret_seeds(seat.db, seat.campaign.id)


def redraw_battle_seeds(seat: Seat, but: Set[tuple[str, str]] = frozenset()) -> None:
    """A damaged battle cannot be played on, so it needs no new seed."""
    for each in open_battles(seat.db, seat.sight):
        if (each.id, each.seed.hex()) not in but:
            record = each.record.spending(each.seed)
            update_open_battle(seat.db, replace(each, seed=fresh_seed(), record=record))


def redraw_encounter_seeds(seat: Seat, but: Set[tuple[str, str]] = frozenset()) -> None:
    """The dice that have fallen stand."""
    for encounter_id, _ in secret_seeds(seat.db, seat.campaign.id) - but:
        set_seed(seat.db, encounter_id, fresh_seed())
