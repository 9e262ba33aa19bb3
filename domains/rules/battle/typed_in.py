"""A battle as people type it in: plain lists of units and engines, without ids."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Discriminator, Field, Tag, model_validator

from domains.rules.base import limits
from domains.rules.base.fields import Heads, Name
from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.troops import Battery, Kit, Points, Tier, Traits, Unit, Wall
from domains.rules.characters.fight import Side
from domains.rules.characters.models import Model


class UnitLine(Model):
    name: Name = "Troops"
    count: Heads
    tier: Tier = Tier.CONSCRIPT
    kit: Kit = ()
    traits: Traits | None = None


def _kind_of_line(line: object) -> str:
    """Chooses the type first, so that an error speaks only of the kind of line that was meant."""
    is_battery = "engine" in line if isinstance(line, dict) else isinstance(line, Battery)
    return "battery" if is_battery else "unit"


Line = Annotated[
    Annotated[UnitLine, Tag("unit")] | Annotated[Battery, Tag("battery")], Discriminator(_kind_of_line)
]
Lines = Annotated[tuple[Line, ...], Field(max_length=limits.UNITS_A_SIDE)]


class BattleSheet(Model):
    attacker: Lines
    defender: Lines
    #: The material of the defender's wall.
    wall: Name | None = None
    wall_damage: Points = 0
    first: Side | None = None

    @model_validator(mode="after")
    def _damage_needs_a_wall(self) -> Self:
        typed_wall(self.wall, self.wall_damage)
        return self

    def to_battle(self) -> Battle:
        forces = typed_force(self.attacker, Side.ATTACKER), typed_force(self.defender, Side.DEFENDER)
        return Battle(*forces, typed_wall(self.wall, self.wall_damage), self.first)


def typed_wall(material: str | None, damage: int) -> Wall | None:
    if damage and not material:
        raise Illegal("wall_damage needs a wall: give its material.")
    return Wall(material, damage) if material else None


def typed_force(lines: Sequence[UnitLine | Battery], side: Side) -> Force:
    """A unit's id is its side and its place in the list, such as ``attacker-1``."""
    troops = (
        Unit(f"{side}-{place}", **dict(line)) if isinstance(line, UnitLine) else line
        for place, line in enumerate(lines, start=1)
    )
    return Force(tuple(troops)).labelled()
