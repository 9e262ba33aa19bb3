"""The words and tables of Rex's 2d20 game."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Label, Money, Name
from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.models import Figure, Model, Positive

Score = Annotated[int, Field(ge=1, le=30)]


class Stat(StrEnum):
    STRENGTH = "strength"
    AGILITY = "agility"
    DEXTERITY = "dexterity"
    VITALITY = "vitality"
    ENDURANCE = "endurance"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"
    FAITH = "faith"


class Difficulty(StrEnum):
    STANDARD = "standard"
    HARD = "hard"
    FORMIDABLE = "formidable"
    DAUNTING = "daunting"
    HOPELESS = "hopeless"


class Distance(StrEnum):
    CLOSE = "close"
    NEARBY = "nearby"
    FAR = "far"
    DISTANT = "distant"


class Part(StrEnum):
    HEAD = "head"
    RIGHT_ARM = "right arm"
    LEFT_ARM = "left arm"
    CHEST = "chest"
    ABDOMEN = "abdomen"
    RIGHT_LEG = "right leg"
    LEFT_LEG = "left leg"


class ItemKind(StrEnum):
    ARMOR = "armor"
    HELMET = "helmet"
    SHIELD = "shield"
    MELEE = "melee"
    MISSILE = "missile"
    AMMUNITION = "ammunition"
    GEAR = "gear"
    FOOD = "food"


class Trait(StrEnum):
    LOUD = "loud"
    SLOW = "slow"
    IMPEDES_VISION = "impedes vision"
    CHOP = "chop"
    THROWABLE = "throwable"
    IGNORES_SHIELD = "ignores shield"
    RELOAD = "reload"
    TWO_HANDS = "two hands"
    ONE_OR_TWO_HANDS = "one or two hands"


class Item(Model):
    kind: ItemKind
    cost: Money
    weight: Figure = 0
    damage: Figure = 0
    defense: Figure = 0
    needs: dict[Stat, Score] = Field(default_factory=dict)
    traits: tuple[Trait, ...] = ()
    #: Ruling: a thrown weapon reaches Nearby.
    range: Distance = Distance.NEARBY
    shoots: Name | None = None
    usage: Positive | None = None
    #: How many the cost buys.
    bundle: Positive = 1
    carries: Figure = 0
    rest_die: Figure = 0

    @property
    def takes_both_hands(self) -> bool:
        return self.kind is ItemKind.MISSILE or Trait.TWO_HANDS in self.traits


class Profession(Model):
    kit: tuple[Name, ...]
    choices: tuple[tuple[Name, ...], ...] = ()
    expertise: tuple[Name, ...] = ()
    own_expertise: bool = False
    gold: Positive
    ties: Label = ""


class Location(Model):
    faces: tuple[Positive, Positive]
    share: tuple[Positive, Positive]


class Distances(Model):
    close: Positive
    nearby: Positive
    far: int = Field(ge=1, le=1000)


class Structure(Model):
    cost: Money
    days: int = Field(ge=1)


class Npc(Model):
    """A person has a ``profession`` and a creature a ``family``."""

    profession: Name | None = None
    family: Name | None = None
    cr: Positive | None = None
    life_die: Positive = 8
    life: Positive | None = None
    stats: dict[Stat, Score] = Field(default_factory=dict)
    magic: Score | None = None
    note: Label = ""


class RexTables(Model):
    usage_dice: tuple[Positive, ...]
    difficulties: dict[Difficulty, tuple[Figure, Figure]]
    distances: Distances
    body: dict[Part, Location]
    professions: dict[Name, Profession]
    items: dict[Name, Item]
    lodging: dict[Name, Money]
    structures: dict[Name, Structure]
    people: dict[Name, Npc]
    creatures: dict[Name, Npc]
    #: The melee weapons that strike a Nearby foe. Ruling: the text names none.
    reach: tuple[Name, ...] = ("spear",)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        faces = [face for part in self.body.values() for face in range(part.faces[0], part.faces[1] + 1)]
        if set(self.body) != set(Part) or sorted(faces) != list(range(1, 21)):
            raise Illegal("The seven body parts must share the faces of a d20, each face once.")
        for profession in self.professions.values():
            for name in sum(profession.choices, profession.kit):
                self.item(name)
        for name, item in self.items.items():
            if item.kind is ItemKind.MISSILE and item.shoots not in self.items:
                raise Illegal(f"The {name} needs ammunition that is among the items.")
            if item.usage is not None and item.usage not in self.usage_dice:
                raise Illegal(f"A d{item.usage} is not a usage die ({name}).")
        return self

    @property
    def prices(self) -> dict[str, int]:
        return {name: item.cost for name, item in self.items.items()}

    def item(self, name: str) -> Item:
        return row(self.items, name, "item")

    def distance(self, feet: int) -> Distance:
        if feet <= self.distances.close:
            return Distance.CLOSE
        if feet <= self.distances.nearby:
            return Distance.NEARBY
        return Distance.FAR if feet <= self.distances.far else Distance.DISTANT
