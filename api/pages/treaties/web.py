"""A drawing of who is bound to whom, for as few domains as it can show clearly."""

from collections.abc import Sequence
from math import atan2, cos, degrees, pi, sin
from typing import NamedTuple

from domains.services.treaties.bonds import Bond, Bound, Tie

MOST_DRAWN = 10
WIDTH, HEIGHT = 360, 300
#: The ring on which the domains stand, and the room that a line leaves around each.
_ACROSS, _DOWN, _CLEAR = 122, 108, 24
#: Of a pair's bonds the first of these is drawn, and tribute beside it.
_STRONGEST_FIRST = Tie.LIEGE, Tie.ALLY, Tie.PEACE, Tie.PLEDGE
_BESIDE = 7

Point = tuple[float, float]


class Node(NamedTuple):
    domain: Bound
    x: float
    y: float
    #: Its name stands on the side that no line comes from.
    above: bool


class Thread(NamedTuple):
    tie: Tie
    bond: Bond
    start: Point
    end: Point

    @property
    def angle(self) -> float:
        return round(degrees(atan2(self.end[1] - self.start[1], self.end[0] - self.start[0])))


class Web(NamedTuple):
    nodes: list[Node]
    threads: list[Thread]


def web_of(domains: Sequence[Bound]) -> Web | None:
    """An arrow points at a liege, and at whoever is paid."""
    if not 2 <= len(domains) <= MOST_DRAWN:
        return None
    nodes = {each.id: _node(each, place, len(domains)) for place, each in enumerate(domains)}
    threads: dict[object, Thread] = {}
    for tie in (*_STRONGEST_FIRST, Tie.PAYEE):
        for node in nodes.values():
            for bond in (it for group in node.domain.ties if group.tie is tie for it in group.bonds):
                if other := nodes.get(bond.domain_id or ""):
                    pair = node.domain.id, other.domain.id
                    key, aside = (pair, _BESIDE) if tie is Tie.PAYEE else (frozenset(pair), 0)
                    threads.setdefault(key, Thread(tie, bond, *_line(node, other, aside)))
    return Web(list(nodes.values()), list(threads.values())) if threads else None


def _node(domain: Bound, place: int, count: int) -> Node:
    angle = 2 * pi * (place + (count % 2 == 0) / 2) / count
    x, y = WIDTH / 2 - _ACROSS * sin(angle), HEIGHT / 2 - _DOWN * cos(angle)
    return Node(domain, round(x, 1), round(y, 1), above=y < HEIGHT / 2 - 1)


def _line(one: Node, other: Node, aside: float) -> tuple[Point, Point]:
    angle = atan2(other.y - one.y, other.x - one.x)

    def near(node: Node, along: float) -> Point:
        x, y = node.x + along * cos(angle), node.y + along * sin(angle)
        return round(x - aside * sin(angle), 1), round(y + aside * cos(angle), 1)

    return near(one, _CLEAR), near(other, -_CLEAR)
