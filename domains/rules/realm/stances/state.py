"""A domain's stance."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from domains.rules.realm.marches.state import Aim


class Stance(StrEnum):
    STILL = "still"
    PEACEFUL = "peaceful"
    RAIDER = "raider"
    CONQUEROR = "conqueror"


AIMS = {Stance.RAIDER: Aim.RAID, Stance.CONQUEROR: Aim.CONQUER}
#: It marches on a d6 at or under the first, and only with this chance of winning.
MARCHES_ON = {Aim.RAID: 2, Aim.CONQUER: 1}
LEAST_CHANCE = {Aim.RAID: 0.7, Aim.CONQUER: 0.8, Aim.BESIEGE: 0.8}
ABOUT = {
    Stance.STILL: "It has no focus, unrest or events, like a dragon or a ruin.",
    Stance.PEACEFUL: "It has a steward, and never marches.",
    Stance.RAIDER: "It has a steward, and one month in three raids the richest prize that it can beat.",
    Stance.CONQUEROR: "It has a steward, and one month in six storms or besieges a domain that it can beat.",
}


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
    def aim(self) -> Aim | None:
        """None for one that never marches."""
        return AIMS.get(self.kind)

    def named(self, names: Mapping[str, str]) -> tuple[list[str], list[str]]:
        """Its foes and its friends, in order of name."""
        foes, friends = (
            sorted(names[key] for key in ids if key in names) for ids in (self.foes, self.friends)
        )
        return foes, friends
