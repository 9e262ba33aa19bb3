"""The shape of seeds/characters/solas.toml."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Name
from domains.rules.base.refusal import Illegal, require_listed
from domains.rules.characters.models import Figure, Model, Positive
from domains.rules.characters.systems.solas.sheet import MELEE, Ability, Weapon, Weapons


class DiceTable(Model):
    sides: int = Field(ge=2, le=20)
    plain: Positive
    advantage: Positive
    disadvantage: Positive
    top_face_scores: int = Field(ge=1, le=5)


class AbilityTable(Model):
    start: Figure
    points_at_creation: Figure
    points_a_level: Figure

    def points_at(self, level: int) -> int:
        return self.points_at_creation + self.points_a_level * (level - 1)


class HeartTable(Model):
    base: Positive
    per_constitution: Figure


class SpeedTable(Model):
    base: Figure
    per_dexterity: Figure


class TurnTable(Model):
    stamina_at_start: Figure
    stamina_gained: Positive
    stamina_most: Positive
    focus_gained: Figure
    most_in_melee: Positive


class ExhaustionTable(Model):
    deadly: Positive
    dice_lost: Figure
    feet_lost: Figure
    rest_hours: Positive
    removed_by_rest: Figure


class Kit(Model):
    unarmed: Weapon
    starting: Weapons


class NpcRow(Model):
    ability: Ability
    weapons: Weapons


class SolasTables(Model):
    dice: DiceTable
    abilities: AbilityTable
    heart: HeartTable
    speed: SpeedTable
    turn: TurnTable
    exhaustion: ExhaustionTable
    ranges: dict[Name, Annotated[int, Field(ge=1, le=10_000)]]
    damage_types: dict[Name, tuple[Name, ...]]
    kit: Kit
    npcs: dict[Name, NpcRow]

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        if MELEE not in self.ranges:
            raise Illegal(f"The ranges must include {MELEE}.")
        carried = (weapon for row in self.npcs.values() for weapon in row.weapons)
        for weapon in (self.kit.unarmed, *self.kit.starting, *carried):
            self.admit_weapon(weapon)
        return self

    @property
    def every_damage_type(self) -> list[str]:
        return [name for family in self.damage_types.values() for name in family]

    def admit_damage_type(self, name: str) -> None:
        require_listed(self.every_damage_type, name, "damage type")

    def admit_weapon(self, weapon: Weapon) -> None:
        self.admit_damage_type(weapon.damage_type)
        require_listed(self.ranges, weapon.range, "range")
