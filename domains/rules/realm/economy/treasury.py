"""How far a treasury reaches. A close books no more than this, so it never fails for want of money or room.

Each function takes one treasury, or an array of them from a forecast.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from domains.rules.base import limits

Shillings = TypeVar("Shillings", int, NDArray[np.int64])


def payable(due: Shillings | int, treasury: Shillings) -> Shillings:
    """Ruling: whoever is short gives what they have, and owes nothing afterwards."""
    return _lesser(due, treasury)


def receivable(amount: Shillings | int, treasury: Shillings) -> Shillings:
    """As much of the amount as the treasury has room for."""
    return _lesser(amount, limits.MONEY - treasury)


def _lesser(amount: Shillings | int, bound: Shillings) -> Shillings:
    return min(amount, bound) if isinstance(bound, int) else np.minimum(amount, bound)
