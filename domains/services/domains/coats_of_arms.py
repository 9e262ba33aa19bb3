"""A domain's coat of arms follows from its id, so a new id is drawn until its coat is a new one too."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from domains.services.core.seat import Seat
from domains.storage.queries.domains import ids_of, of_campaign
from domains.storage.tables.base import new_id

#: How many coats differ in their field, metal or charge.
COATS = 90
SHIELD = "M1 1L23 1L23 14C23 20 18 24.5 12 27C6 24.5 1 20 1 14Z"
_COLOURS = ("gules", "azure", "vert", "purpure", "sable")
_METALS = ("or", "argent")
#: On a shield 24 wide and 28 high: pale, fess, chevron, cross, chief, lozenge, pile, bend and roundel.
_CHARGES = (
    "M8.5 1L15.5 1L15.5 25L12 27L8.5 25Z",
    "M1 9L23 9L23 14L22.7 16L1.3 16L1 14Z",
    "M12 7L22.4 17.5L20.1 21.2L12 13L3.9 21.2L1.6 17.5Z",
    "M9.5 1L14.5 1L14.5 9L23 9L23 14L14.5 14L14.5 25.7L12 27L9.5 25.7L9.5 14L1 14L1 9L9.5 9Z",
    "M1 1L23 1L23 9L19.33 12L15.67 9L12 12L8.33 9L4.67 12L1 9Z",
    "M12 4.5L18.5 13L12 22L5.5 13Z",
    "M5 1L19 1L12 22Z",
    "M1 1L5 1L22.2 18.2L19.2 22.4L1 5Z",
    "M18 12.5C18 15.8 15.3 18.5 12 18.5C8.7 18.5 6 15.8 6 12.5C6 9.2 8.7 6.5 12 6.5C15.3 6.5 18 9.2 18 12.5Z",
)
#: The part of the field that has a second colour: none, a half four ways, or two opposite quarters.
_PARTITIONS = (
    "",
    "M12 1L23 1L23 14C23 20 18 24.5 12 27Z",
    "M12 1L1 1L1 14C1 20 6 24.5 12 27Z",
    "M1 13L23 13L23 14C23 20 18 24.5 12 27C6 24.5 1 20 1 14Z",
    "M1 1L23 1L23 13L1 13Z",
    "M1 1L12 1L12 13L23 13L23 14C23 20 18 24.5 12 27L12 13L1 13Z",
)


@dataclass(frozen=True, slots=True)
class Arms:
    field: str
    tincture: str
    charge: str
    partition: str
    second_field: str


def arms_of(key: str) -> Arms:
    """A metal on a colour, as the heralds have it."""
    coat, marks = coat_of(key)
    rest, colour = divmod(coat, len(_COLOURS))
    charge, metal = divmod(rest, len(_METALS))
    rest, partition = divmod(marks, len(_PARTITIONS))
    others = [each for each in _COLOURS if each != _COLOURS[colour]]
    second = others[rest % len(others)]
    return Arms(_COLOURS[colour], _METALS[metal], _CHARGES[charge], _PARTITIONS[partition], second)


def coat_of(key: str) -> tuple[int, int]:
    """The coat's number, and one that chooses the marks by which its bearers differ."""
    marks, coat = divmod(zlib.crc32(key.encode()), COATS)
    return coat, marks


def new_domain_ids(seat: Seat) -> Iterator[str]:
    """No coat is given a second time until every one is borne."""
    borne = {coat_of(each)[0] for each in ids_of(seat.db, of_campaign(seat.campaign.id), limit=1000)}
    while True:
        key = new_id("domain")
        coat = coat_of(key)[0]
        if coat not in borne or len(borne) == COATS:
            borne.add(coat)
            yield key
