"""A coat of arms for each domain, so that it is known at a glance."""

from dataclasses import dataclass

from domains.services.domains.coats_of_arms import coat_of

_COLOURS = ("gules", "azure", "vert", "purpure", "sable")
_METALS = ("or", "argent")
#: On a shield 24 wide and 28 high: pale, fess, chevron, cross, chief, lozenge, pile, bend and roundel.
_CHARGES = (
    "M8.5 1h7v24L12 27l-3.5-2z",
    "M1 9h22v5l-.3 2H1.3L1 14z",
    "M12 7l10.4 10.5-2.3 3.7L12 13l-8.1 8.2-2.3-3.7z",
    "M9.5 1h5v8H23v5h-8.5v11.7L12 27l-2.5-1.3V14H1V9h8.5z",
    "M1 1h22v8l-3.67 3-3.66-3L12 12 8.33 9l-3.66 3L1 9z",
    "M12 4.5l6.5 8.5-6.5 9-6.5-9z",
    "M5 1h14l-7 21z",
    "M1 1h4l17.2 17.2-3 4.2L1 5z",
    "M12 6.5a6 6 0 100 12 6 6 0 000-12z",
)
#: The part of the field that has a second colour: none, a half four ways, or two opposite quarters.
_PARTITIONS = (
    "",
    "M12 1h11v13c0 6-5 10.5-11 13z",
    "M12 1H1v13c0 6 5 10.5 11 13z",
    "M1 13h22v1c0 6-5 10.5-11 13C6 24.5 1 20 1 14z",
    "M1 1h22v12H1z",
    "M1 1h11v12h11v1c0 6-5 10.5-11 13V13H1z",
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
