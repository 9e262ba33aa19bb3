"""Every feature that has something to mark on the map."""

from collections.abc import Callable

from domains.rules.realm.domain import Status
from domains.rules.realm.map.known import KnownMap
from domains.services.core.seat import Seat
from domains.services.map.armies import army_marks, sighting_marks
from domains.services.map.marks import Mark


def _domains(_: Seat, known: KnownMap) -> list[Mark]:
    states = (
        "hidden" if it.hidden else "" if it.status is Status.ACTIVE else it.status for it in known.domains
    )
    return [
        Mark("domain", each.id, each.hex, each.name, state=state, domain_id=each.id)
        for each, state in zip(known.domains, states, strict=True)
    ]


_SOURCES: list[Callable[[Seat, KnownMap], list[Mark]]] = [_domains, army_marks, sighting_marks]


def marks_of(seat: Seat, known: KnownMap) -> list[Mark]:
    return [mark for source in _SOURCES for mark in source(seat, known)]
