"""The tables of war, which seeds/war.toml fills, and the figures that are read straight from them."""

from collections.abc import Iterable, Sequence
from operator import not_
from typing import Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Money, Name
from domains.rules.base.refusal import Illegal, row
from domains.rules.battle.troops import Battery, Points, Score, Tier, Unit, Wall
from domains.rules.characters.models import Model
from domains.rules.characters.systems.itdr.kit import KitTable, Sides, outfit

SHOTS_IN_RESERVE = 5
#: A close buys a few kits thousands of times. Each entry keeps its table alive, so that its id stays its own.
_priced: dict[tuple[object, ...], tuple[int, KitTable]] = {}
_MOST_PRICED = 1024


class TierRule(Model):
    hp: Points
    strength: Score
    wil: Score
    bonus_die: Sides | None = None


class EngineRule(Model):
    price: Money
    die: Sides
    blast: bool = False
    shot: Money = 0
    #: The price of a bomb, which adds Blast. None for an engine that cannot throw them.
    bomb: Money | None = None
    needs_wall: bool = False


class WallRule(Model):
    hp: Score
    armour: Points


class WarRules(Model):
    tiers: dict[Tier, TierRule]
    kit: KitTable
    engines: dict[Name, EngineRule]
    walls: dict[Name, WallRule]
    casualties: float = Field(
        default=0,
        ge=0,
        le=1,
        exclude_if=not_,
        description="The share of a unit that dies after a battle which all but wiped it out. "
        "A unit that took less damage loses less.",
    )
    stragglers: float = Field(
        default=0,
        ge=0,
        le=1,
        exclude_if=not_,
        description="The share of a broken unit that comes home at the next close, unarmed.",
    )

    @model_validator(mode="after")
    def _has_every_tier(self) -> Self:
        if missing := [tier for tier in Tier if tier not in self.tiers]:
            raise ValueError(f"the table of tiers lacks {', '.join(missing)}")
        return self

    def engine(self, name: str) -> EngineRule:
        return row(self.engines, name, "engine")

    def wall(self, material: str) -> WallRule:
        return row(self.walls, material, "wall material")


def kit_price(kit: Sequence[str], rules: WarRules) -> int:
    """Shillings a head. Refuses kit that is unknown or does not fit."""
    key = id(rules.kit), *kit
    if not (priced := _priced.get(key)):
        if len(_priced) >= _MOST_PRICED:
            _priced.clear()
        priced = _priced[key] = outfit(kit, rules.kit).price, rules.kit
    return priced[0]


def hit_points(unit: Unit, rules: WarRules) -> int:
    own = unit.traits.hp if unit.traits else None
    return rules.tiers[unit.tier].hp if own is None else own


def strength(units: Iterable[Unit], rules: WarRules) -> int:
    """Ruling: an army's strength is the sum of heads × HP."""
    return sum(unit.count * hit_points(unit, rules) for unit in units)


def shot_price(battery: Battery, rules: WarRules) -> int:
    """Shillings for one shot of one engine."""
    engine = rules.engine(battery.engine)
    if not battery.bombs:
        return engine.shot
    if engine.bomb is None:
        raise Illegal(f"A {battery.engine} cannot throw bombs.")
    return engine.bomb


def shot_reserve(battery: Battery, rules: WarRules) -> int:
    """What a domain's treasury must hold for this battery to take part: five shots an engine."""
    return SHOTS_IN_RESERVE * battery.count * shot_price(battery, rules)


def whole_hp(wall: Wall, rules: WarRules) -> int:
    return rules.wall(wall.material).hp + wall.added_hp


def wall_hp(wall: Wall, rules: WarRules) -> int:
    """The HP that a wall has left. At 0 it can be crossed."""
    return max(whole_hp(wall, rules) - wall.damage, 0)
