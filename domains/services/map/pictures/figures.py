"""A figure is a few SVG paths with their paints. A canvas, an SVG and Pillow can each stamp one on a hex."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

#: From a hex's centre to its corner, in a figure's units. The centre is at 0, 0.
RADIUS = 100
#: Stands for the colour of the terrain or the domain for which a figure is stamped.
OWN = "own"
INK = "#2a2119"
VELLUM = "#f2e9d6"
CREAM = "#fcf8ee"

_POINT = re.compile(r"(-?[\d.]+)[ ,](-?[\d.]+)")


@dataclass(frozen=True, slots=True)
class Layer:
    #: Only M, L, Q, C and Z, so that every pair of numbers is a point.
    d: str
    fill: str = ""
    stroke: str = ""
    width: float = 0
    dash: tuple[float, ...] = ()
    alpha: float = 1
    cap: Literal["round", "butt"] = "round"


Figure = tuple[Layer, ...]


def point(at: complex) -> str:
    return f"{round(at.real, 1) + 0:g} {round(at.imag, 1) + 0:g}"


def through(points: Iterable[complex]) -> str:
    return "M" + "L".join(map(point, points))


def oval(at: complex, wide: float, high: float | None = None) -> str:
    """By its half width and half height."""
    ends = [wide, 1j * (high or wide), -wide, -1j * (high or wide), wide]
    quarters = (
        f"C{point(at + start + 0.552 * end)} {point(at + end + 0.552 * start)} {point(at + end)}"
        for start, end in pairwise(ends)
    )
    return f"M{point(at + wide)}{''.join(quarters)}Z"


def placed(figure: Figure, at: complex = 0, size: float = 1) -> Figure:
    def moved(found: re.Match[str]) -> str:
        return point(at + size * complex(float(found[1]), float(found[2])))

    return tuple(
        replace(layer, d=_POINT.sub(moved, layer.d), width=round(layer.width * size, 1)) for layer in figure
    )


def recoloured(figure: Figure, colours: dict[str, str]) -> Figure:
    return tuple(
        replace(
            layer, fill=colours.get(layer.fill, layer.fill), stroke=colours.get(layer.stroke, layer.stroke)
        )
        for layer in figure
    )


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def mixed(colour: str, other: str, share: float) -> str:
    """``share`` is the other's."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()
