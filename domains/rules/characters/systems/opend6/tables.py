"""The shape of seeds/characters/opend6.toml, and the one house rule."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Name, Note
from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import HouseRules, Model
from domains.rules.characters.systems.opend6.codes import MOST_DICE_ON_A_SHEET, DieCode

Figure = Annotated[int, Field(ge=0, le=1000)]
Positive = Annotated[int, Field(ge=1, le=1000)]
Modifier = Annotated[int, Field(ge=-100, le=100)]
WholeDice = Annotated[int, Field(ge=0, le=MOST_DICE_ON_A_SHEET)]

#: The skills that the rules themselves call for.
ATHLETICS, BRAWLING, DODGE = "athletics", "brawling", "dodge"
MEDICINE, REPAIR, STAMINA = "medicine", "repair", "stamina"


class Attribute(StrEnum):
    MIGHT = "might"
    AGILITY = "agility"
    WIT = "wit"
    CHARM = "charm"


class Wound(StrEnum):
    UNHARMED = "unharmed"
    STUNNED = "stunned"
    WOUNDED = "wounded"
    SEVERELY_WOUNDED = "severely_wounded"
    INCAPACITATED = "incapacitated"
    MORTALLY_WOUNDED = "mortally_wounded"
    DEAD = "dead"

    @property
    def rank(self) -> int:
        return _LEVELS.index(self)

    def worse(self) -> "Wound":
        return _LEVELS[min(self.rank + 1, len(_LEVELS) - 1)]

    def better(self) -> "Wound":
        return _LEVELS[max(self.rank - 1, 0)]


_LEVELS = tuple(Wound)


class Range(StrEnum):
    POINT_BLANK = "point_blank"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Cover(StrEnum):
    NONE = "none"
    HALF = "half"
    THREE_QUARTERS = "three_quarters"


class Knack(StrEnum):
    """What a perk does once a session."""

    DOUBLE = "double"
    REROLL = "reroll"
    RECKLESS = "reckless"


class Combat(StrEnum):
    STATIC = "static"
    TRADITIONAL = "traditional"


class OpenD6HouseRules(HouseRules):
    opend6_combat: Combat = Field(
        Combat.STATIC,
        title="OpenD6 combat",
        description="Fast static combat has fixed defences and Soak. Traditional combat rolls them.",
    )


class Budget(Model):
    attribute_dice: WholeDice
    skill_dice: WholeDice


class CreationTable(Budget):
    lowest_attribute: DieCode
    highest_attribute: DieCode
    dice_in_one_skill: WholeDice
    specialization_dice_per_skill_die: Positive
    complications: Figure
    hero_points: Figure


class AdvancementTable(Model):
    attribute_factor: Positive
    complication_points: Figure


class HeroPointTable(Model):
    bonus: Figure
    at_once: Figure


class CombatTable(Model):
    base_target: Figure
    full_dodge: Figure
    stay_up: Figure
    #: A knockout lasts this many d6 of minutes.
    knockout_dice: WholeDice = 10
    rounds_a_minute: Annotated[int, Field(ge=1, le=60)]
    point_blank_feet: Figure
    free_move_feet: Figure
    move_feet: Positive
    range: dict[Range, Modifier]
    cover: dict[Cover, Modifier]


class Difficulty(Model):
    lowest: Positive
    highest: Positive | None = None


class WoundRow(Model):
    margin: Positive | None = None
    penalty: WholeDice = 0
    rest_days: Figure = 0
    rest_target: Figure = 0
    medicine: Name | None = None


class SkillRow(Model):
    attribute: Attribute
    combat: bool = False


class Perk(Model):
    cost: WholeDice
    racial: bool = False
    highest: dict[Attribute, DieCode] = Field(default_factory=dict)
    skill_bonus: dict[Name, Figure] = Field(default_factory=dict)
    ranged_bonus: Figure = 0
    unarmed_bonus: Figure = 0
    armour: Figure = 0
    repaired: bool = False
    levels_an_hour: Figure = 0
    speed: Positive = 1
    once: Knack | None = None
    weapon: Name | None = None
    note: Note = ""


class Weapon(Model):
    skill: Name
    damage: DieCode
    adds_might: bool = True
    ranges: tuple[Positive, Positive, Positive] | None = None
    #: Comes with a perk, and cannot be carried.
    innate: bool = False


class Armour(Model):
    value: Figure
    shield: bool = False


class NpcRow(Model):
    might: DieCode
    agility: DieCode
    wit: DieCode
    charm: DieCode
    skills: dict[Name, DieCode] = Field(default_factory=dict)
    perks: tuple[Name, ...] = ()
    weapons: tuple[Name, ...] = ()
    armour: tuple[Name, ...] = ()
    extra_armour: Figure = 0
    scale: Name = "character"


class OpenD6Tables(Model):
    creation: CreationTable
    sidekick: Budget
    advancement: AdvancementTable
    hero_points: HeroPointTable
    combat: CombatTable
    difficulties: dict[Name, Difficulty]
    scales: dict[Name, WholeDice]
    wounds: dict[Wound, WoundRow]
    skills: dict[Name, SkillRow]
    perks: dict[Name, Perk]
    complications: dict[Name, Note]
    weapons: dict[Name, Weapon]
    armour: dict[Name, Armour]
    npcs: dict[Name, NpcRow]

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        _has_rows("skill", self.skills, (ATHLETICS, BRAWLING, DODGE, MEDICINE, REPAIR, STAMINA))
        _has_rows("skill", self.skills, (weapon.skill for weapon in self.weapons.values()))
        _has_rows("weapon", self.weapons, (perk.weapon for perk in self.perks.values()))
        _has_rows("difficulty", self.difficulties, (wound.medicine for wound in self.wounds.values()))
        _has_rows("wound level", self.wounds, _LEVELS[1:])
        _has_rows("range", self.combat.range, Range)
        _has_rows("cover", self.combat.cover, Cover)
        return self


def words(key: str) -> str:
    return key.replace("_", " ")


def _has_rows(kind: str, table: Iterable[str], needed: Iterable[str | None]) -> None:
    if missing := sorted(set(filter(None, needed)) - set(table)):
        raise Illegal(f"The {kind} table needs a row for {', '.join(missing)}.")
