"""Since when a thing has waited. The game's state holds no times, so they are read from the journal."""

from collections.abc import Callable, Hashable, Mapping
from datetime import datetime
from typing import Any, TypeVar

from domains.rules.realm.journal.events import type_of
from domains.services.core.seat import Seat
from domains.storage.queries.desk import last_written

Key = TypeVar("Key", bound=Hashable)


def times_told(
    seat: Seat,
    event: Callable[..., object],
    wanted: Mapping[Key, str | None],
    key_of: Callable[[Any], Key],
    from_month: int = 1,
) -> dict[Key, datetime]:
    """When the event was last written for each key, given the domain, if any, that its line is about.

    ``key_of`` takes a line's ``domain_id``, ``other_id`` and ``text``. A line from before revision 0014 has
    no type, so what it told of counts as old as the campaign.
    """
    found: dict[Key, datetime] = {}
    # Nearly all is recent, and spares a search of the years before.
    for month in dict.fromkeys((max(seat.campaign.month - 1, from_month), from_month)):
        about = {domain_id for key, domain_id in wanted.items() if key not in found}
        ids = {each for each in about if each}
        for scope in [ids] * bool(ids) + [None] * (None in about):
            lines = last_written(seat.db, seat.campaign.id, type_of(event), month, scope)
            found |= {key_of(line): line.at for line in lines}
    return {key: found.get(key, seat.campaign.created_at) for key in wanted}
