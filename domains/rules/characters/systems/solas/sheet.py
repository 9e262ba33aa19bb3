"""A SOLAS character. Heart, Speed and Focus follow from the abilities, so they are not stored."""

from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from domains.rules.base.fields import Name
from domains.rules.characters.models import Model, OneOf, Sheet

#: With the GM's largest modifier, this is still a legal number of dice.
HIGHEST_SCORE = 100
MOST_HEART_LOST = 100_000
MELEE = "melee"

Score = Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]
DamageType = Annotated[Name, OneOf("damage_types")]
DamageTypes = Annotated[tuple[DamageType, ...], Field(max_length=50)]


class Ability(StrEnum):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    MIND = "mind"


class Weapon(Model):
    name: Name = Field(title="Weapon")
    damage_type: DamageType = Field(title="Damage type")
    range: Annotated[Name, OneOf("ranges")] = Field(
        MELEE, title="Range", description="Beyond melee, it uses Dexterity and needs reloading."
    )

    @property
    def ranged(self) -> bool:
        return self.range != MELEE

    @property
    def ability(self) -> Ability:
        return Ability.DEXTERITY if self.ranged else Ability.STRENGTH


def _named_apart(weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    if len({weapon.name for weapon in weapons}) < len(weapons):
        raise ValueError("give each weapon its own name")
    return weapons


Weapons = Annotated[tuple[Weapon, ...], Field(max_length=10), AfterValidator(_named_apart)]


class SolasSheet(Sheet):
    level: int = Field(1, ge=1, le=len(Ability) * HIGHEST_SCORE, title="Level")
    strength: Score = Field(1, title="Strength")
    dexterity: Score = Field(1, title="Dexterity")
    constitution: Score = Field(1, title="Constitution")
    mind: Score = Field(1, title="Mind")
    heart_lost: int = Field(
        0, ge=0, le=MOST_HEART_LOST, title="Heart lost", description="Losing it all is fading."
    )
    exhaustion: int = Field(0, ge=0, le=100, title="Exhaustion")
    weapons: Weapons = Field((), title="Weapons")
    resistances: DamageTypes = Field(
        (), title="Resistances", description="Damage of these types is rolled with disadvantage."
    )
    weaknesses: DamageTypes = Field(
        (), title="Weaknesses", description="Damage of these types is rolled with advantage."
    )

    def score(self, ability: Ability) -> int:
        return int(getattr(self, ability))
