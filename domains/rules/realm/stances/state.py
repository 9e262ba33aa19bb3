"""A domain's stance, and the march that it has drawn."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from domains.rules.realm.marches.state import Aim


class Stance(StrEnum):
    STILL = "still"
    PEACEFUL = "peaceful"
    RAIDER = "raider"
    CONQUEROR = "conqueror"


class Temper(NamedTuple):
    aim: Aim
    #: It marches on a d6 at or under this.
    marches_on: int
    #: The least chance of winning that it takes.
    least_chance: float


TEMPERS = {Stance.RAIDER: Temper(Aim.RAID, 2, 0.7), Stance.CONQUEROR: Temper(Aim.CONQUER, 1, 0.8)}


@dataclass(frozen=True, slots=True)
class StandingStance:
    """Only a domain that no player rules has one."""

    kind: Stance
    #: The ids of domains, in order.
    foes: tuple[str, ...] = ()
    friends: tuple[str, ...] = ()
    #: The domain that conquered this one.
    liege_id: str | None = None
    #: As in a standing plan, for the steward that the stance brings.
    levied: tuple[tuple[str, int], ...] = ()

    @property
    def temper(self) -> Temper | None:
        """None for one that never marches."""
        return TEMPERS.get(self.kind)
