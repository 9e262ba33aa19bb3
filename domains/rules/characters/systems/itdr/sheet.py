"""A character sheet, and the tables that it refers to."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from domains.rules.base.fields import Money, Name
from domains.rules.characters.models import Model, OneOf, Sheet
from domains.rules.characters.systems.itdr.kit import ArmourPoints, KitTable, Sides
from domains.rules.dice.notation import Written

Points = Annotated[int, Field(ge=0, le=1000)]
Score = Annotated[int, Field(ge=1, le=1000)]
Kit = Annotated[tuple[Annotated[Name, OneOf("kit")], ...], Field(max_length=12)]


class Ability(StrEnum):
    """The value is the sheet's field."""

    STR = "strength"
    DEX = "dexterity"
    WIL = "willpower"

    @property
    def loss(self) -> str:
        """The sheet's field for what has been lost."""
        return f"{self.value}_lost"


class Feature(StrEnum):
    """The features that are computed. Of a Tactician's, that is only the HP."""

    ASSASSIN = "assassin"
    BERSERKER = "berserker"
    BRAWLER = "brawler"
    COMMANDER = "commander"
    DUELLIST = "duellist"
    IRONCLAD = "ironclad"
    SHARPSHOOTER = "sharpshooter"
    SWASHBUCKLER = "swashbuckler"
    TACTICIAN = "tactician"
    WARRIOR = "warrior"


class FeatureRow(Model):
    hardy: bool = False
    repeats: bool = False


class NpcRow(Model):
    # The rows are the tiers of troops, which may hold more than one fighter needs.
    model_config = ConfigDict(extra="ignore")

    hp: Points
    strength: Score
    wil: Score
    bonus_die: Sides | None = None


class ItdrTables(Model):
    ability_roll: Written
    purse_roll: Written
    hp_die: Sides
    highest_score: Score
    levels: tuple[Name, ...] = Field(min_length=1)
    healing_price: Money
    first_weapons: tuple[Name, ...]
    features: dict[Feature, FeatureRow] = Field(min_length=len(Feature))
    kit: KitTable
    npcs: dict[Name, NpcRow]

    @field_validator("features", mode="before")
    @classmethod
    def _with_tactician(cls, given: object) -> object:
        """The first stored rulebooks have no row for it."""
        if not isinstance(given, dict) or Feature.TACTICIAN in given:
            return given
        return given | {Feature.TACTICIAN: FeatureRow(hardy=True)}


class ItdrSheet(Sheet):
    """An Into the Dungeon: Revived character. Scores are at full health; wounds are listed as losses."""

    level: int = Field(1, ge=1, le=20, title="Level", description="1 is a Novice and 5 a Master.")
    strength: Score = Field(10, title="STR")
    dexterity: Score = Field(10, title="DEX")
    willpower: Score = Field(10, title="WIL")
    hp: Points = Field(3, title="HP")
    features: tuple[Feature, ...] = Field((), max_length=20, title="Features")
    other_features: tuple[Name, ...] = Field(
        (), max_length=20, title="Other features", description="Magic, pets, expertise: the GM applies them."
    )
    kit: Kit = Field((), title="Kit")

    hp_lost: Points = Field(0, title="HP lost")
    strength_lost: Points = Field(0, title="STR lost")
    dexterity_lost: Points = Field(0, title="DEX lost")
    willpower_lost: Points = Field(0, title="WIL lost")
    critical: bool = Field(False, title="Critical Damage", description="Out of action until tended.")
    hires_healer: bool = Field(
        False, title="Hires a healer", description="Pay from the purse to restore abilities as months close."
    )

    own_die: Sides | None = Field(None, title="Own melee die", description="A monster's claws or bite.")
    bonus_die: Sides | None = Field(None, title="Bonus weapon die", description="For trained NPCs.")
    own_armour: ArmourPoints | None = Field(None, title="Own Armour", description="Replaces the kit's.")
    fearless: bool = Field(False, title="Fearless", description="Never checks morale.")

    @model_validator(mode="after")
    def _losses_fit(self) -> Self:
        if self.hp_lost > self.hp:
            raise ValueError(f"cannot lose {self.hp_lost} of {self.hp} HP")
        for ability in Ability:
            if self.score(ability) < 0:
                raise ValueError(f"cannot lose {self.lost(ability)} of {self.full(ability)} {ability.name}")
        if self.score(Ability.STR) == 0 and not self.dead:
            raise ValueError("STR 0 is death: mark the character as dead, or leave it some STR")
        return self

    def full(self, ability: Ability) -> int:
        return int(getattr(self, ability))

    def lost(self, ability: Ability) -> int:
        return int(getattr(self, ability.loss))

    def score(self, ability: Ability) -> int:
        """As it stands now."""
        return self.full(ability) - self.lost(ability)

    @property
    def hp_left(self) -> int:
        return self.hp - self.hp_lost

    @property
    def monstrous(self) -> bool:
        """It has dice or Armour of its own."""
        return bool(self.own_die or self.bonus_die) or self.own_armour is not None

    @property
    def plight(self) -> str | None:
        """Why the character is out of action, if it is."""
        if self.dead:
            return "dead"
        if self.critical:
            return "Critical Damage"
        if self.dexterity_lost == self.dexterity:
            return "paralysed"
        if self.willpower_lost == self.willpower:
            return "catatonic"
        return None
