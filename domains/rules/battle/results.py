"""What a battle leaves of each listed unit, battery and wall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from domains.rules.battle.field import Field
from domains.rules.battle.losses import casualties, stragglers
from domains.rules.battle.muster import Army, Muster, share_out, throws_bombs
from domains.rules.battle.rules import WarRules, shot_price
from domains.rules.battle.troops import Unit
from domains.rules.characters.fight import Side


class Winner(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"
    DRAW = "draw"


#: In the order of ``Field.winner``.
WINNERS = tuple(Winner)


@dataclass(frozen=True, slots=True)
class UnitResult:
    id: str
    name: str
    #: Heads at the start.
    count: int
    #: 0 for a unit that broke or was wiped out, and for an individual that is out of the fight.
    survivors: int
    hp: int
    #: In all, with what it had lost before this battle.
    strength_lost: int
    #: Among its losses: those who died after the battle, and those who fled and will come home.
    casualties: int = 0
    stragglers: int = 0

    @property
    def losses(self) -> int:
        return self.count - self.survivors


@dataclass(frozen=True, slots=True)
class BatteryResult:
    engine: str
    count: int
    #: One for each engine each time the battery shot, and their price in shillings.
    shots: int
    cost: int
    captured: bool


@dataclass(frozen=True, slots=True)
class ForceResult:
    """In the order of the force's ``units`` and ``batteries``."""

    units: tuple[UnitResult, ...]
    batteries: tuple[BatteryResult, ...]

    @property
    def survivors(self) -> int:
        return sum(unit.survivors for unit in self.units)

    @property
    def losses(self) -> int:
        return sum(unit.losses for unit in self.units)

    @property
    def casualties(self) -> int:
        return sum(unit.casualties for unit in self.units)

    @property
    def stragglers(self) -> int:
        return sum(unit.stragglers for unit in self.units)


@dataclass(frozen=True, slots=True)
class Standing:
    """How things stand after some rounds."""

    rounds: int
    attacker: ForceResult
    defender: ForceResult
    #: In all, with the damage that the wall had before.
    wall_damage: int
    #: The wall fell in this battle.
    breached: bool

    def force(self, side: Side) -> ForceResult:
        return self.attacker if side is Side.ATTACKER else self.defender

    def standing(self) -> "Standing":
        """Without what a subclass adds."""
        return Standing(self.rounds, self.attacker, self.defender, self.wall_damage, self.breached)


@dataclass(frozen=True, slots=True)
class BattleResult(Standing):
    winner: Winner

    @property
    def victor(self) -> Side | None:
        return None if self.winner is Winner.DRAW else Side(self.winner.value)


def read_results(field: Field, musters: Sequence[Muster], rules: WarRules) -> Iterator[BattleResult]:
    """A battle that is not over reads as a draw."""
    afterwards = casualties(field, rules), stragglers(field, rules)
    figures = (field.heads, field.hp, field.strength, field.volleys, *afterwards)
    by_battle = zip(*(field.by_battle(cells).tolist() for cells in figures), strict=True)
    endings = field.wall_hp.tolist(), field.winner.tolist(), field.rounds.tolist()
    for muster, cells, wall_hp, winner, fought in zip(musters, by_battle, *endings, strict=True):
        attacker, defender = (
            _force_result(army, [figure[side] for figure in cells], rules, lost=winner == 1 - side)
            for side, army in enumerate(muster.armies)
        )
        earlier = muster.battle.wall.damage if muster.battle.wall else 0
        damage, breached = earlier + muster.wall_hp - wall_hp, muster.wall_hp > 0 and wall_hp == 0
        yield BattleResult(fought, attacker, defender, damage, breached, WINNERS[winner])


def _force_result(army: Army, figures: list[list[int]], rules: WarRules, *, lost: bool) -> ForceResult:
    troops = army.force.troops
    units: dict[int, UnitResult] = {}
    batteries: dict[int, BatteryResult] = {}
    for body, heads, hp, strength, volleys, dead, fled in zip(army.bodies, *figures, strict=False):
        counts = [troops[place].count for place in body.places]
        shares = share_out(heads, counts)
        afterwards = share_out(dead, shares), share_out(fled, counts)
        for place, share, died, straggle in zip(body.places, shares, *afterwards, strict=True):
            troop = troops[place]
            if isinstance(troop, Unit):
                strength_lost = body.profile.strength - strength
                units[place] = UnitResult(
                    troop.id, troop.name, troop.count, share - died, hp, strength_lost, died, straggle
                )
            else:
                shots = volleys * troop.count
                price = shot_price(replace(troop, bombs=throws_bombs(troop, army.force)), rules)
                batteries[place] = BatteryResult(troop.engine, troop.count, shots, shots * price, lost)
    return ForceResult(
        tuple([units[place] for place in sorted(units)]),
        tuple([batteries[place] for place in sorted(batteries)]),
    )
