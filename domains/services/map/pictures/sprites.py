"""A figure as pixels, with soft edges."""

from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from svg.path import CubicBezier, Move, QuadraticBezier, parse_path

from domains.services.map.pictures.figures import OWN, Figure, Layer, channels

#: Pillow's edges are hard, so a figure is drawn this many times too large.
_FINER = 4
_ALONG_A_CURVE = np.linspace(0, 1, 9)[1:].tolist()
Line = NDArray[np.complex128]


@lru_cache(4096)
def _lines(d: str) -> list[Line]:
    lines: list[list[complex]] = []
    for part in parse_path(d):
        if isinstance(part, Move):
            lines.append([])
        curved = isinstance(part, CubicBezier | QuadraticBezier)
        lines[-1] += map(part.point, _ALONG_A_CURVE) if curved else [part.end]
    return [np.array(line) for line in lines]


def _dashes(line: Line, dash: tuple[float, ...]) -> list[Line]:
    if not dash:
        return [line]
    run = np.concatenate([[0], np.cumsum(abs(np.diff(line)))])
    starts = np.arange(0, run[-1] - 0.5, sum(dash))
    return [np.asarray(np.interp(np.linspace(at, at + dash[0], 4), run, line)) for at in starts]


def sprite(
    figure: Figure, scale: tuple[float, float], own: str, alpha: float
) -> tuple[Image.Image, int, int]:
    """With the place of its top left corner, from the figure's centre."""
    points = np.concatenate([line for layer in figure for line in _lines(layer.d)])
    spare = max(layer.width for layer in figure) / 2
    left, top = -ceil((spare - points.real.min()) * scale[0]), -ceil((spare - points.imag.min()) * scale[1])
    right, bottom = ceil((spare + points.real.max()) * scale[0]), ceil((spare + points.imag.max()) * scale[1])
    image = Image.new("RGBA", (max(1, right - left) * _FINER, max(1, bottom - top) * _FINER))

    def pixels(line: Line) -> list[tuple[float, float]]:
        x, y = (line.real * scale[0] - left) * _FINER, (line.imag * scale[1] - top) * _FINER
        return list(zip(x.tolist(), y.tolist(), strict=True))

    for layer in figure:
        film = image if layer.alpha == 1 else Image.new("RGBA", image.size)
        pen = ImageDraw.Draw(film)
        if layer.fill:
            for outline in _lines(layer.d):
                pen.polygon(pixels(outline), _paint(layer.fill, layer, own))
        if layer.stroke:
            width = max(1, round(layer.width * scale[1] * _FINER))
            for line in (pixels(dash) for whole in _lines(layer.d) for dash in _dashes(whole, layer.dash)):
                _stroke(pen, line, _paint(layer.stroke, layer, own), width, layer.cap == "round")
        if film is not image:
            image.alpha_composite(film)
    image = image.reduce(_FINER)
    if alpha < 1:
        image.putalpha(image.getchannel("A").point(lambda value: round(value * alpha)))
    return image, left, top


def _paint(colour: str, layer: Layer, own: str) -> tuple[int, ...]:
    return *channels(own if colour == OWN else colour), round(255 * layer.alpha)


def _stroke(
    pen: ImageDraw.ImageDraw,
    line: list[tuple[float, float]],
    colour: tuple[int, ...],
    width: int,
    rounded: bool,
) -> None:
    pen.line(line, colour, width)
    if width > 2:
        for joint in line if rounded else line[1:-1]:
            pen.circle(joint, width / 2 - 0.5, colour)
