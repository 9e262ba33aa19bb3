"""Who wins an opposed check, in the systems where it can be a tie."""

from typing import TypeVar

from domains.rules.characters.log import Log
from domains.rules.characters.models import Contest, Outcome

ScoreT = TypeVar("ScoreT", int, tuple[int, int])


def higher(first: ScoreT, second: ScoreT) -> int | None:
    """0 if the first is higher, 1 if the second is, and None for a tie."""
    return None if first == second else int(second > first)


def decided(first: Outcome, second: Outcome, winner: int | None, log: Log) -> Contest:
    log.say("It is a tie." if winner is None else f"{log.contestants[winner]} wins.")
    return Contest(first, second, winner)
