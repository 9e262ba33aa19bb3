"""Answers that each visit to an overview asks for again."""

import hashlib
import pickle
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from domains.rules.realm.economy.orders import Order
from domains.rules.realm.forecast.outlook import Outlook

Answer = TypeVar("Answer")
Question = Callable[[Outlook, Order | None], Answer]

MOST_KEPT = 4096


def remembered(work_out: Question[Answer]) -> Question[Answer]:
    """By a digest of all that it depends on, so no answer is stale and no past domain stays in memory."""
    known: dict[bytes, Answer] = {}

    @wraps(work_out)
    def recall(outlook: Outlook, given: Order | None) -> Answer:
        key = hashlib.sha256(pickle.dumps((outlook, given))).digest()
        answer = known.get(key)
        if answer is None:
            if len(known) >= MOST_KEPT:
                known.clear()
            answer = known[key] = work_out(outlook, given)
        return answer

    return recall
