"""A forecast's figures, month by month, before they are put into words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class MonthlyFigures:
    """A row for each month: the chance of each SIZ after its close, and its own means."""

    siz: Floats
    income: Floats
    spending: Floats
    revolts: Floats
    #: After the close.
    treasury: Floats
