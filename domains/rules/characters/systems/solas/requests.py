"""What a table may ask of SOLAS."""

from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from domains.rules.base.fields import Name
from domains.rules.characters.fight import Declaration
from domains.rules.characters.models import DiceCount, Edge, Model, OneOf
from domains.rules.characters.systems.solas.sheet import (
    HIGHEST_SCORE,
    MOST_HEART_LOST,
    Ability,
    DamageType,
    DamageTypes,
    Weapons,
)


class SolasCreation(Model):
    ability: Ability | None = Field(None, title="Best ability", description="Rolled if left blank.")
    weapons: Weapons = Field((), title="Weapons", description="A sword and a bow if left blank.")


class SolasNpc(Model):
    kind: Annotated[Name, OneOf("npcs")] = Field(title="Kind")
    level: int = Field(1, ge=1, lt=HIGHEST_SCORE, title="Level")
    resistances: DamageTypes = Field((), title="Resistances")
    weaknesses: DamageTypes = Field((), title="Weaknesses")


class SolasCheck(Model):
    ability: Ability = Field(Ability.STRENGTH, title="Ability")
    edge: Edge = Field(Edge.NONE, title="Edge")
    modifier: int = Field(0, ge=-100, le=100, title="Extra dice")
    needed: int = Field(1, ge=1, le=1000, title="Successes needed")


class RestKind(StrEnum):
    SLEEP = "sleep"
    HEALING = "healing"
    SLEEPLESS = "sleepless"
    UNTENDED = "untended"


class SolasRest(Model):
    gm_kinds: ClassVar[frozenset[str]] = frozenset(RestKind) - {RestKind.SLEEP}

    kind: RestKind = Field(
        RestKind.SLEEP,
        title="Kind",
        description="A night's sleep, healing, days without rest, or turns spent fading untended.",
    )
    amount: int | None = Field(
        None,
        ge=1,
        le=MOST_HEART_LOST,
        title="Amount",
        description="Hours slept (a full rest if left blank), or else Heart, days or turns (1).",
    )


class SolasAdvance(Model):
    ability: Ability = Field(title="Ability to raise")


class SolasDeclaration(Declaration):
    gm_only: ClassVar[frozenset[str]] = Declaration.gm_only | {"damage_type", "healing"}

    weapon: Name | None = Field(None, title="Weapon", description="The best one if left blank.")
    feet: int | None = Field(
        None, ge=1, le=100_000, title="Feet", description="How far to move; one move if left blank."
    )
    ability: Ability = Field(Ability.STRENGTH, title="Ability", description="For a contest.")
    damage_type: DamageType | None = Field(
        None, title="Damage type", description="Replaces a weapon's, or makes concentration harm."
    )
    healing: int = Field(
        0, ge=0, le=MOST_HEART_LOST, title="Healing", description="From aid or concentration."
    )
    last: bool = Field(False, title="End the turn after this")


class SolasRoll(Model):
    dice: DiceCount = Field(title="Dice")
    edge: Edge = Field(Edge.NONE, title="Edge")
