"""What players and GMs ask of an Into the Dungeon: Revived character."""

from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from domains.rules.base.fields import Id, Label, Name
from domains.rules.characters.fight import Declaration
from domains.rules.characters.models import Edge, Model, OneOf, Purchase
from domains.rules.characters.systems.itdr.sheet import Ability, Feature, Kit, Points


class Rolled(StrEnum):
    """The four 3d6 rolls of a new character. The value is the sheet's field."""

    STR = "strength"
    DEX = "dexterity"
    WIL = "willpower"
    SHILLINGS = "purse"


class FeatureChoice(Model):
    feature: Feature | None = Field(None, title="Feature")
    other_feature: Label = Field("", title="Or another feature", description="One that the GM applies.")


class Advance(FeatureChoice):
    """Gain a level."""

    no_feature: bool = Field(
        False, title="Or no feature at all", description="This level's is then given up."
    )


class Creation(FeatureChoice):
    """Roll a Novice."""

    swap: Rolled | None = Field(None, title="Swap this roll")
    swap_with: Rolled | None = Field(None, title="With this one", description="If empty, with the highest.")
    kit: Kit = Field(
        (), title="Kit to buy", description="Bought in order, as far as the purse goes. If empty, a weapon."
    )


class KitPurchase(Purchase):
    replace: bool = Field(
        False, title="Give up what it replaces", description="Nobody keeps two suits, shields or mounts."
    )


class Npc(Model):
    kind: Annotated[Name, OneOf("npcs")] = Field(title="Kind")
    kit: Kit = Field(("sword",), title="Kit")


class Save(Model):
    """A d20 at or under the ability."""

    ability: Ability = Field(Ability.STR, title="Ability")
    edge: Edge = Field(Edge.NONE, title="Edge")
    modifier: int = Field(0, ge=-20, le=20, title="Modifier", description="Added to the score.")
    nimble: bool = Field(
        False,
        title="Running, swimming or sneaking",
        description="Or the like. Full armour gives it Disadvantage, except to an Ironclad.",
    )


class RestKind(StrEnum):
    SHORT = "short"
    HEALING = "healing"
    UNTENDED = "untended"


class Rest(Model):
    gm_kinds: ClassVar[frozenset[str]] = frozenset({RestKind.UNTENDED})

    kind: RestKind = Field(
        RestKind.SHORT,
        title="Kind",
        description="A short rest restores HP and tends Critical Damage. Healing is paid for, and also "
        "restores one ability. An hour untended kills a character with Critical Damage.",
    )
    ability: Ability | None = Field(None, title="Ability to heal", description="If empty, the worst hurt.")


class SaveOdds(Model):
    score: Points = Field(title="Score")
    edge: Edge = Field(Edge.NONE, title="Edge")


class ItdrDeclaration(Declaration):
    """Advantage is an Enhanced attack and disadvantage an Impaired one. The modifier adds to damage."""

    gm_only: ClassVar[frozenset[str]] = Declaration.gm_only | {"unaware"}

    second_target: Id | None = Field(None, title="Second target", description="For a Swashbuckler.")
    both_hands: bool = Field(
        False, title="One weapon in both hands", description="For a fighter who carries two."
    )
    unaware: bool = Field(False, title="Target is unaware", description="Enhances the attack.")
