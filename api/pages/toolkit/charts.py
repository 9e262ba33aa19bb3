"""Where the marks of a chart go. ``ui.chart`` draws them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

LEFT, RIGHT, TOP, BOTTOM = 46, 346, 12, 174

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Plot:
    values: list[Point]
    #: The values, as places in the drawing.
    places: list[Point]
    #: Each a place on its axis and a label.
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    baseline: float
    bar_width: float


def plot(points: Iterable[Point], bars: bool, chances: bool) -> Plot | None:
    """None if there is nothing to draw. The scale always takes in zero."""
    values = sorted(points)
    if not values:
        return None
    xs, ys = [x for x, _ in values], [y for _, y in values]
    margin = 0.5 if bars or min(xs) == max(xs) else 0
    first, last = min(xs) - margin, max(xs) + margin
    step = _round_step(max(*ys, 0) - min(*ys, 0), 4, 0.01 if chances else 1)
    low = math.floor(min(*ys, 0) / step)
    high = max(math.ceil(max(*ys, 0) / step), low + 1)
    stride = _round_step(last - first, 6, 1)

    def across(x: float) -> float:
        return round(LEFT + (x - first) / (last - first) * (RIGHT - LEFT), 1)

    def up(y: float) -> float:
        return round(BOTTOM - (y / step - low) / (high - low) * (BOTTOM - TOP), 1)

    x_marks = [n * stride for n in range(math.ceil(first / stride), math.floor(last / stride) + 1)]
    y_marks = [n * step for n in range(low, high + 1)]
    x_ticks = [(across(x), _short(x)) for x in x_marks]
    y_ticks = [(up(y), f"{y:.0%}" if chances else _short(y)) for y in y_marks]
    bar_width = round(min(0.8 * (RIGHT - LEFT) / (last - first), 40.0), 2)
    return Plot(values, [(across(x), up(y)) for x, y in values], x_ticks, y_ticks, up(0), bar_width)


def _round_step(span: float, most: int, least: float) -> float:
    rough = max(span / most, least)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)


def _short(value: float) -> str:
    for size, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:g}{letter}"
    return f"{value:g}"
