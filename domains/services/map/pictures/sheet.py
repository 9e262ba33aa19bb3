"""A drawing as a list of things at places in pixels, which ``png`` and ``svg`` each write down."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from domains.rules.realm.map.hexes import Orientation
from domains.services.map.pictures.figures import INK, RADIUS, Figure

if TYPE_CHECKING:
    from PIL.Image import Image

_HALF_A_HEX = 0.75**0.5


@dataclass(frozen=True, slots=True)
class Stamps:
    figure: Figure
    #: Pixels to a figure's unit, across and down.
    scale: tuple[float, float]
    places: Sequence[Sequence[int]]
    own: str = INK
    alpha: float = 1


@dataclass(frozen=True, slots=True)
class Box:
    left: int
    top: int
    right: int
    bottom: int
    fill: str = ""
    #: The line lies inside the box.
    stroke: str = ""
    width: int = 1


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    #: The middle of the baseline, or its left end.
    x: int
    y: int
    family: str
    weight: int
    size: int
    colour: str
    halo: float = 0
    centred: bool = True


@dataclass(frozen=True, slots=True)
class Inset:
    """The GM's picture."""

    box: Box
    at_size: Callable[[tuple[int, int]], "Image"]


Thing = Stamps | Box | Words | Inset


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    width: int
    height: int
    things: Iterable[Thing]


@dataclass(frozen=True, slots=True)
class Projection:
    """Puts each hex's centre on a whole pixel, so that one rendering of a figure serves every hex."""

    orientation: Orientation
    #: From a hex's centre to the middle of a side, in pixels.
    half: int
    left: int = 0
    top: int = 0

    @property
    def pixels(self) -> tuple[float, float]:
        """To a unit of ``Orientation.centre``, across and down."""
        across, along = round(self.half / _HALF_A_HEX * 1.5) / 1.5, self.half / _HALF_A_HEX
        return (across, along) if self.orientation is Orientation.FLAT else (along, across)

    @property
    def scale(self) -> tuple[float, float]:
        return self.pixels[0] / RADIUS, self.pixels[1] / RADIUS

    def centre(self, place: tuple[Any, Any]) -> tuple[Any, Any]:
        """It also takes a pair of arrays."""
        (x, y), (across, down) = self.orientation.centre(place), self.pixels
        return (x * across + 0.25) // 1 + self.left, (y * down + 0.25) // 1 + self.top
