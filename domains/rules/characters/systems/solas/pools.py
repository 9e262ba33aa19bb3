"""Dice pools: how many dice, what they score, and their exact odds."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from domains.rules.characters.log import Log
from domains.rules.characters.models import Edge
from domains.rules.characters.systems.solas.sheet import Ability, SolasSheet
from domains.rules.characters.systems.solas.tables import DiceTable, SolasTables

if TYPE_CHECKING:
    from icepool import Die


@dataclass(frozen=True, slots=True)
class Pool:
    table: DiceTable
    dice: int
    edge: Edge

    @property
    def scores(self) -> list[int]:
        """The successes on each face, from 1 up."""
        table = self.table
        lowest = table.plain
        if self.edge is not Edge.NONE:
            lowest = table.advantage if self.edge is Edge.ADVANTAGE else table.disadvantage
        return [*(int(face >= lowest) for face in range(1, table.sides)), table.top_face_scores]

    @property
    def weight(self) -> int:
        """Ranks pools as their means do, without loading icepool in the middle of a fight."""
        return self.dice * sum(self.scores)

    def roll(self, log: Log, label: str) -> int:
        scores = self.scores
        return sum(scores[face - 1] for face in log.pool(label, self.dice, self.table.sides))

    def exact(self) -> "Die[int]":
        import icepool

        return self.dice @ icepool.Die(self.scores)

    def __str__(self) -> str:
        dice = "1 die" if self.dice == 1 else f"{self.dice} dice"
        return dice if self.edge is Edge.NONE else f"{dice} with {self.edge}"


def pool_of(
    tables: SolasTables, sheet: SolasSheet, ability: Ability, edge: Edge = Edge.NONE, modifier: int = 0
) -> Pool:
    """A die for each point of the ability, less exhaustion. Ruling: no dice score nothing."""
    dice = sheet.score(ability) + modifier - sheet.exhaustion * tables.exhaustion.dice_lost
    return Pool(tables.dice, max(0, dice), edge)


def edge_against(target: SolasSheet, damage_type: str, given: Edge = Edge.NONE) -> Edge:
    """A weakness is advantage and a resistance disadvantage. Ruling: edges cancel and never stack."""
    return Edge.net((damage_type in target.weaknesses) + given.sign, damage_type in target.resistances)


def successes(count: int) -> str:
    return "1 success" if count == 1 else f"{count} successes"
