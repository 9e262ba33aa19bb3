"""What a table can ask of Rex's game, and its house rules."""

from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from domains.rules.base.fields import Name
from domains.rules.characters.fight import Declaration
from domains.rules.characters.models import Edge, Figure, HouseRules, Model, OneOf, Positive, Purchase
from domains.rules.characters.systems.rex.sheet import ItemName
from domains.rules.characters.systems.rex.tables import Difficulty, Stat

ProfessionName = Annotated[Name, OneOf("professions")]


class RexHouseRules(HouseRules):
    rex_damage_die: int = Field(
        6, ge=2, le=20, title="Damage die", description="The sides of the dice that weapons roll."
    )
    rex_criticals: bool = Field(
        False,
        title="Criticals and blunders",
        description="A die one below the stat is a critical. A 20 is a blunder, and earns 1 XP.",
    )


class RexCreation(Model):
    profession: ProfessionName = Field("soldier", title="Profession")
    priority: tuple[Stat, ...] = Field(
        (), max_length=len(Stat), title="Best stats", description="These get the highest rolls, in order."
    )
    kit_choice: Positive = Field(
        1, title="Kit choice", description="A knight's arms: 1 sword, 2 mace, 3 two-handed sword."
    )
    expertise: tuple[Name, ...] = Field(
        (), max_length=50, title="Expertise", description="For a merchant, scholar or wanderer."
    )
    buy: tuple[ItemName, ...] = Field((), max_length=50, title="Buy", description="From the starting gold.")


class RexPurchase(Purchase):
    equip: bool = Field(
        False,
        title="Use it in place of what is worn or held",
        description="That is then packed. Otherwise only an empty hand or a bare head or body is filled.",
    )


class RexNpc(Model):
    kind: Annotated[Name, OneOf("npcs")] = Field("bandit", title="Kind")
    cr: Positive | None = Field(None, title="Challenge Rating", description="Needed if the table has none.")
    damage: Positive = Field(1, title="Unarmed damage", description="Dice for fists, teeth or claws.")
    profession: ProfessionName | None = Field(None, title="Kit of", description="In place of its own kit.")


class Reliance(StrEnum):
    STEALTH = "stealth"
    VISION = "vision"


class RexCheck(Model):
    stat: Stat = Field(Stat.AGILITY, title="Stat")
    difficulty: Difficulty | None = Field(None, title="Difficulty")
    penalty: Figure | None = Field(
        None, title="Penalty", description="Taken off the stat; blank is the least for the difficulty."
    )
    edge: Edge = Field(Edge.NONE, title="Edge")
    expertise: Name | None = Field(None, title="Expertise", description="One of the character's.")
    assists: Figure = Field(0, title="Assists", description="Successes rolled by those who assist.")
    relies_on: Reliance | None = Field(None, title="Relies on", description="Some armour hinders these.")
    uses: tuple[ItemName, ...] = Field((), max_length=10, title="Uses", description="Rolls usage dice.")


class RestKind(StrEnum):
    SHORT = "short"
    LONG = "long"
    BED = "bed"


class RexRest(Model):
    gm_only: ClassVar[frozenset[str]] = frozenset({"days"})

    kind: RestKind = Field(RestKind.LONG, title="Rest", description="Long is a night; bed is a whole day.")
    days: int = Field(1, ge=1, le=366, title="Days", description="Of long rest or bed rest.")
    lodging: Annotated[Name, OneOf("lodging")] | None = Field(None, title="Lodging")
    uses: tuple[ItemName, ...] = Field(
        (), max_length=10, title="Uses", description="Their usage dice are rolled each day, while they last."
    )


class RexAdvance(Model):
    stat: Stat = Field(Stat.AGILITY, title="Stat to test")
    points: Positive = Field(1, title="XP to spend")


class RexDeclaration(Declaration):
    gm_only: ClassVar[frozenset[str]] = Declaration.gm_only | {"expertise"}

    weapon: Annotated[Name, OneOf("weapons")] | None = Field(
        None, title="Weapon", description="Blank for the one in hand, or else the best."
    )
    expertise: Name | None = Field(None, title="Expertise", description="One that the GM says applies.")
    cover: bool = Field(False, title="Target has cover", description="A disadvantage for a shot or a throw.")


class RexOdds(Model):
    stat: int = Field(ge=0, le=100, title="Stat", description="After any penalty.")
    edge: Edge = Field(Edge.NONE, title="Edge")
