"""A character of Rex's game, which Deadly Weapons shares."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Label, Name
from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import Figure, Model, OneOf, Positive, Sheet
from domains.rules.characters.systems.rex.tables import Part, Score, Stat

ItemName = Annotated[Name, OneOf("items")]
Harm = Annotated[int, Field(ge=0, le=10_000)]
MOST_EXPERIENCE = 10_000


class Place(StrEnum):
    #: Worn or in hand.
    EQUIPPED = "equipped"
    PACKED = "packed"
    #: Left at home: it weighs nothing and cannot be used.
    STORED = "stored"


class Condition(StrEnum):
    UNCONSCIOUS = "unconscious"
    FEAR = "fear"
    PAIN = "pain"


class Belonging(Model):
    item: ItemName = Field(title="Item")
    place: Place = Field(Place.PACKED, title="Place", description="Stored things stay at home.")
    count: Positive = Field(1, title="Count")
    usage: Positive | None = Field(None, title="Usage die", description="Its sides; blank while full.")


class Wound(Model):
    part: Part = Field(title="Body part")
    lost: Harm = Field(ge=1, title="HP lost")
    injured: bool = Field(False, title="Injured", description="It fell to 0 HP and is not yet whole.")


class RexSheet(Sheet):
    strength: Score = Field(10, title="Strength")
    agility: Score = Field(10, title="Agility")
    dexterity: Score = Field(10, title="Dexterity")
    vitality: Score = Field(10, title="Vitality")
    endurance: Score = Field(10, title="Endurance")
    intelligence: Score = Field(10, title="Intelligence")
    wisdom: Score = Field(10, title="Wisdom")
    charisma: Score = Field(10, title="Charisma")
    faith: Score = Field(10, title="Faith")
    profession: Annotated[Name, OneOf("professions")] | None = Field(None, title="Profession")
    expertise: tuple[Name, ...] = Field((), max_length=50, title="Expertise")
    gear: tuple[Belonging, ...] = Field((), max_length=100, title="Gear")
    experience: int = Field(0, ge=0, le=MOST_EXPERIENCE, title="XP", description="Not yet spent.")
    wounds: tuple[Wound, ...] = Field((), max_length=len(Part), title="Wounds")
    other_damage: Harm = Field(
        0, title="Other damage", description="THP lost beyond the body parts' HP, or an NPC's lost Life."
    )
    conditions: tuple[Condition, ...] = Field((), max_length=len(Condition), title="Conditions")
    kind: Label = Field("", title="Kind of NPC")
    life: Annotated[Harm, Field(ge=1)] | None = Field(
        None, title="Life", description="An NPC's full Life, in place of body parts."
    )
    cr: Positive = Field(1, title="Challenge Rating", description="For an NPC.")
    magic: Score | None = Field(None, title="Magic", description="For an NPC; the GM applies it.")
    natural_armor: Figure = Field(0, title="Natural armour", description="A creature's own Defense.")
    natural_damage: Positive = Field(1, title="Unarmed damage", description="Dice for fists, teeth or claws.")

    @model_validator(mode="after")
    def _wounds_fit_the_body(self) -> Self:
        if len({wound.part for wound in self.wounds}) < len(self.wounds):
            raise Illegal("List each wounded body part once.")
        if self.wounds and self.is_npc:
            raise Illegal("An NPC with Life has no body parts. Enter lost Life as other_damage.")
        return self

    @property
    def is_npc(self) -> bool:
        return self.life is not None

    @property
    def monstrous(self) -> bool:
        """It has natural armour, natural weapons or a Magic score."""
        return bool(self.natural_armor or self.magic) or self.natural_damage > 1

    @property
    def full_thp(self) -> int:
        return self.vitality + 10 if self.life is None else self.life

    @property
    def thp(self) -> int:
        """Total hit points left, or an NPC's Life."""
        return max(0, self.full_thp - self.other_damage - sum(wound.lost for wound in self.wounds))

    @property
    def can_only_defend(self) -> bool:
        return Condition.PAIN in self.conditions or Condition.FEAR in self.conditions

    def score(self, stat: Stat) -> int:
        return int(getattr(self, stat))

    def suffering(self, condition: Condition) -> Self:
        return self.changed(conditions=tuple(dict.fromkeys((*self.conditions, condition))))

    def free_of(self, *ended: Condition) -> Self:
        return self.changed(conditions=tuple(each for each in self.conditions if each not in ended))
