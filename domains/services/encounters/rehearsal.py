"""A large fight takes seconds to replay, so that is done while nobody holds the campaign's lock.

A command asks its ``Rehearsal`` for a move's outcome. If the move is large and not yet played, the command's
transaction is given up, the move is played, and the command runs again from its start. It finds the outcome
ready only if it asks for the very same move, so nothing that happened meanwhile is overwritten.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import BaseModel, PrivateAttr

from domains.rules.characters.encounter import Encounter, ResumedDice, Scene, replay, with_defaults
from domains.rules.characters.rulebook import CharacterRules
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.problems import Conflict
from domains.services.core.seat import fresh_seed
from domains.services.core.server import Caller

#: A fight of no more fighters than this replays in less time than a second transaction would take.
FEW_FIGHTERS = 8
ATTEMPTS = 8

Reply = TypeVar("Reply")


@dataclass(frozen=True, slots=True)
class Move:
    rules: CharacterRules = field(compare=False)
    encounter: Encounter
    dice: ResumedDice
    #: The fighters who take their default actions without being asked.
    unasked: frozenset[str]

    def play(self) -> tuple[Encounter, Scene]:
        encounter = self.encounter
        if self.unasked:
            encounter = with_defaults(self.rules, encounter, self.unasked, self.dice)
        return encounter, replay(self.rules, encounter, self.dice)


class _Unplayed(Exception):
    def __init__(self, move: Move) -> None:
        self.move = move


class Rehearsal(BaseModel):
    """It has no fields, so it is no part of the request that an ``Idempotency-Key`` stands for."""

    _played: tuple[Move, tuple[Encounter, Scene]] | None = PrivateAttr(None)
    _seeds: dict[str, bytes] = PrivateAttr(default_factory=dict)

    def seed(self, purpose: str) -> bytes:
        """Fresh, and the same each time that the command runs."""
        return self._seeds.setdefault(purpose, fresh_seed())

    def outcome(self, move: Move) -> tuple[Encounter, Scene]:
        if len(move.encounter.fighters) <= FEW_FIGHTERS:
            return move.play()
        if self._played and self._played[0] == move:
            return self._played[1]
        raise _Unplayed(move)

    def prepare(self, move: Move) -> None:
        self._played = move, move.play()


def rehearsed(caller: Caller, command: Callable[[Rehearsal], Reply]) -> Reply:
    rehearsal = Rehearsal()
    for _ in range(ATTEMPTS):
        try:
            return command(rehearsal)
        except _Unplayed as unplayed:
            with slow_work(caller):
                rehearsal.prepare(unplayed.move)
    raise Conflict("Others keep acting in this fight at the same moment. Look at it again, and resend.")
