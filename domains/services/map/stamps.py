"""How each mark is drawn, and where in its hex, so that several in one hex can be told apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from domains.rules.realm.map.hexes import Hex
from domains.services.map.marks import Mark
from domains.services.map.pictures import marks as figures
from domains.services.map.pictures.figures import INK, Figure
from domains.services.map.pictures.shades import Shades

#: Who has the middle of a hex, and its label.
_PRECEDENCE = ("domain", "site", "rumour", "army", "sighting")
#: The others stand around it, smaller, and clear of the label below. Any more share these places.
_AROUND = (56 - 22j, -56 - 22j, 30 - 62j, -30 - 62j, 62 + 24j, -62 + 24j)
_SMALLER = 0.62
_LETTERING = {"domain": "domain", "site": "site", "army": "army", "sighting": "army"}


@dataclass(frozen=True, slots=True)
class Stamp:
    mark: Mark
    figure: Figure
    #: The figure's own colour, and its way's.
    colour: str
    #: From the hex's centre, in a figure's units.
    at: complex
    size: float
    #: What is secret, out of play or only sighted is faint.
    alpha: float
    #: The look's lettering for its name, if that is written.
    lettering: str | None


def stamps_of(marks: Iterable[Mark], shades: Shades) -> list[Stamp]:
    """In the order of drawing."""
    by_hex: dict[Hex, list[Mark]] = defaultdict(list)
    for mark in marks:
        by_hex[mark.hex].append(mark)
    return [stamp for place in sorted(by_hex) for stamp in _in_one_hex(by_hex[place], shades)]


def _in_one_hex(marks: list[Mark], shades: Shades) -> Iterator[Stamp]:
    yield from (_stamp(each, shades, 0, 1, None) for each in marks if each.kind == "siege")
    standing = (each for each in marks if each.kind != "siege")
    for place, mark in enumerate(
        sorted(standing, key=lambda each: (_PRECEDENCE.index(each.kind), each.name))
    ):
        if place:
            yield _stamp(mark, shades, _AROUND[(place - 1) % len(_AROUND)], _SMALLER, None)
        else:
            yield _stamp(mark, shades, 0, 1, _LETTERING.get(mark.kind))


def _stamp(mark: Mark, shades: Shades, at: complex, size: float, lettering: str | None) -> Stamp:
    colour = shades.of(mark.domain_id) if mark.domain_id else INK
    faint = mark.kind == "sighting" or mark.state == "secret" or (mark.kind == "domain" and mark.state)
    return Stamp(mark, _figure_of(mark), colour, at, size, 0.62 if faint else 1, lettering)


def _figure_of(mark: Mark) -> Figure:
    if mark.kind == "domain":
        return figures.arms_figure(mark.id)
    if mark.kind == "rumour" or mark.state == "rumoured":
        return figures.RUMOUR
    if mark.kind == "site":
        return figures.SITES[mark.symbol] + (figures.CLEARED if mark.state == "cleared" else ())
    return figures.SIEGE if mark.kind == "siege" else figures.ARMY
