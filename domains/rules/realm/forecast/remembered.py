"""Answers that each visit to an overview asks for again."""

import hashlib
import pickle
from collections.abc import Callable
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache, cached

from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.outlook import Outlook

Answer = TypeVar("Answer")
Question = Callable[[Outlook, Order | None], Answer]

MOST_KEPT = 4096


def remembered(work_out: Question[Answer]) -> Question[Answer]:
    """By a digest of all that it depends on, so no answer is stale and no past domain stays in memory."""
    return cached(LRUCache(MOST_KEPT), _digest, Lock())(work_out)


def _digest(outlook: Outlook, given: Order | None) -> bytes:
    return hashlib.sha256(pickle.dumps((outlook, given))).digest()
