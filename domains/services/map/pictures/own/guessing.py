"""A first guess at each hex's terrain from its colour, which leaves the GM less to paint."""

from dataclasses import replace

import numpy as np
from PIL import Image

from domains.rules.realm.map.grid import Grid
from domains.services.map.pictures.own.fitting import Fit

#: Where a hex is sampled, in half-widths from its middle. The median passes over ink and lettering.
_SPOTS = [complex(x, y) / 4 for x in range(-2, 3) for y in range(-2, 3)]


def guessed(grid: Grid, picture: Image.Image, fit: Fit) -> Grid:
    rows, columns = np.nonzero(grid.terrain)
    x, y = fit.pixel((columns + grid.origin.column, rows + grid.origin.row))
    shrink = max(1, int(fit.hex_width // 16))
    pixels = np.asarray(picture.reduce(shrink))

    def sample(spot: complex) -> np.ndarray:
        across, down = (
            (x + spot.real * fit.hex_width / 2) // shrink,
            (y + spot.imag * fit.hex_width / 2) // shrink,
        )
        return np.asarray(
            pixels[down.astype(int).clip(0, len(pixels) - 1), across.astype(int).clip(0, pixels.shape[1] - 1)]
        )

    colours = np.median([sample(spot) for spot in _SPOTS], axis=0).astype(np.uint8)
    hue, strength, light = (np.asarray(Image.fromarray(colours[None]).convert("HSV"))[0] / 255).T
    hue = hue * 360
    tests = {
        "mountains": (strength < 0.2) & (light < 0.72) & ((hue < 70) | (strength < 0.08)),
        "water": (hue > 170) & (hue < 260) & (strength >= 0.12),
        "forest": (hue > 75) & (hue <= 170) & (light < 0.74) & (strength >= 0.2),
        "hills": (hue < 55) & (light < 0.82) & (strength >= 0.2),
    }
    codes = {terrain.name: code for code, terrain in enumerate(grid.terrains, 1)}
    layer = grid.terrain.copy()
    layer[rows, columns] = np.select(list(tests.values()), [codes[name] for name in tests], codes["plains"])
    return replace(grid, terrain=layer)
