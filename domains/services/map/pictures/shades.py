"""The colour of each domain's lands and banners: a shade of the field of its arms."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from domains.rules.realm.map.hexes import Hex
from domains.services.domains.coats_of_arms import arms_of, coat_of
from domains.services.map.marks import Mark

_SHADES = {
    "gules": ("#b3202c", "#cf4f1c", "#c22f6b"),
    "azure": ("#2257a8", "#0f7f9c", "#3c3fa8"),
    "vert": ("#1d7040", "#0b7468", "#55730d"),
    "purpure": ("#74308c", "#9c2d8b", "#5b3a9e"),
    "sable": ("#2b2a2e", "#5c3a1e", "#3b4a5c"),
}
#: The lands of domains that are this many columns or rows apart never meet.
_APART = 10


class Shades:
    """Of a field's shades, each domain takes the one that is farthest from an older domain's.

    Only the reader's own marks count, so a colour tells nothing of a domain under the fog.
    """

    def __init__(self, marks: Iterable[Mark]) -> None:
        self._chosen: dict[str, str] = {}
        self._taken: dict[tuple[str, int, int], set[Hex]] = defaultdict(set)
        domains = (mark for mark in marks if mark.kind == "domain")
        for mark in sorted(domains, key=lambda it: it.state == "hidden"):
            shade = max(_shades_of(mark.id), key=lambda it: self._room(it, mark.hex))
            self._chosen[mark.id] = shade
            self._taken[shade, mark.hex.column // _APART, mark.hex.row // _APART].add(mark.hex)

    def of(self, domain_id: str) -> str:
        return self._chosen.get(domain_id) or _shades_of(domain_id)[0]

    def _room(self, shade: str, place: Hex) -> int:
        across, down = place.column // _APART, place.row // _APART
        squares = product([shade], range(across - 1, across + 2), range(down - 1, down + 2))
        near = (other for square in squares for other in self._taken.get(square, ()))
        return min([_APART, *(max(abs(it.column - place.column), abs(it.row - place.row)) for it in near)])


def _shades_of(domain_id: str) -> tuple[str, ...]:
    """The one that it has with no neighbour comes first."""
    shades, first = _SHADES[arms_of(domain_id).field], coat_of(domain_id)[0] // 10 % 3
    return shades[first:] + shades[:first]
