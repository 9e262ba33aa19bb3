"""Every feature that has something to mark on the map."""

from collections.abc import Callable

from domains.rules.base.wording import excerpt
from domains.rules.realm.domain import Status
from domains.rules.realm.map.known import KnownMap
from domains.services.core.seat import Seat
from domains.services.map.armies import army_marks, sighting_marks
from domains.services.map.marks import Mark
from domains.services.sieges.on_the_map import siege_marks
from domains.services.sites.known import site_marks


def _domains(_: Seat, known: KnownMap) -> list[Mark]:
    states = (
        "hidden" if it.hidden else "" if it.status is Status.ACTIVE else it.status for it in known.domains
    )
    return [
        Mark("domain", each.id, each.hex, each.name, state=state, domain_id=each.id)
        for each, state in zip(known.domains, states, strict=True)
    ]


def _rumours(_: Seat, known: KnownMap) -> list[Mark]:
    told = ((place, text.rumour) for place, text in known.texts.items() if text.rumour)
    return [Mark("rumour", place.name, place, "A rumour", note=excerpt(text, 80)) for place, text in told]


_SOURCES: list[Callable[[Seat, KnownMap], list[Mark]]] = [
    _domains,
    site_marks,
    _rumours,
    army_marks,
    sighting_marks,
    siege_marks,
]


def marks_of(seat: Seat, known: KnownMap) -> list[Mark]:
    return [mark for source in _SOURCES for mark in source(seat, known)]
