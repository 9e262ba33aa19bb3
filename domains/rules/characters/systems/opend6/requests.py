"""What players and GMs ask of a Minimal OpenD6 character."""

from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from domains.rules.base.fields import Label, Name
from domains.rules.characters.fight import Declaration
from domains.rules.characters.models import Edge, Model, OneOf
from domains.rules.characters.systems.opend6.codes import DieCode
from domains.rules.characters.systems.opend6.sheet import Complications, Defence, PerkName, Perks, Worn
from domains.rules.characters.systems.opend6.tables import Cover, Range

Score = Annotated[Name, OneOf("scores")]
WeaponName = Annotated[Name, OneOf("weapons")]
HeroPoints = Annotated[int, Field(ge=0, le=100)]


class Creation(Model):
    """Roll a character: the dice share out whatever the request leaves open."""

    weapon: WeaponName = Field("sword", title="Weapon", description="Its skill is trained first.")
    armour: Worn = Field(("leather",), title="Armour and shield")
    perks: Perks = Field((), title="Perks")
    complications: Complications = Field((), title="Complications")
    sidekick: bool = Field(False, title="Sidekick")


class Npc(Model):
    kind: Annotated[Name, OneOf("npcs")] = Field(title="Kind")


class Check(Model):
    """A roll that succeeds when it meets the target number."""

    gm_only: ClassVar[frozenset[str]] = frozenset({"edge", "modifier"})

    skill: Score = Field("might", title="Attribute or skill")
    other_skill: Label = Field("", title="Or a specialization", description="Or a skill not in the table.")
    difficulty: Annotated[Name, OneOf("difficulties")] = Field("moderate", title="Difficulty")
    target: int | None = Field(
        None, ge=1, le=1000, title="Target number", description="If empty, the lowest of the difficulty."
    )
    actions: int = Field(1, ge=1, le=10, title="Actions this round")
    hero_points: HeroPoints = Field(0, title="Hero Points to spend")
    perk: PerkName | None = Field(None, title="Perk to use", description="Lucky, Attractive or Destiny.")
    edge: Edge = Field(Edge.NONE, title="Edge", description="One die more or less.")
    modifier: int = Field(0, ge=-100, le=100, title="Modifier", description="Added to the total.")


class RestKind(StrEnum):
    DAYS = "days"
    SHORT = "short"
    TREATMENT = "treatment"
    UNTENDED = "untended"


class Rest(Model):
    gm_only: ClassVar[frozenset[str]] = frozenset({"days", "healer"})
    gm_kinds: ClassVar[frozenset[str]] = frozenset({RestKind.UNTENDED})

    kind: RestKind = Field(
        RestKind.DAYS,
        title="Kind",
        description="Days of rest allow Might rolls. A short rest ends a stun. A knockout lasts 10D minutes. "
        "Treatment is a Medicine roll (Repair for a robot). Untended, the Mortally Wounded may die.",
    )
    days: int | None = Field(
        None, ge=1, le=3650, title="Days", description="If empty, until the next Might roll."
    )
    minutes: int = Field(1, ge=1, le=1440, title="Minutes", description="Of a short rest, or untended.")
    healer: DieCode | None = Field(
        None, title="Healer's dice", description="If empty, the patient treats itself."
    )


class Advance(Model):
    """End a session with its awards, buy one pip, or both."""

    gm_only: ClassVar[frozenset[str]] = frozenset({"award", "hero_points", "complications"})

    award: int = Field(0, ge=0, le=1000, title="Character points awarded", description="Ends the session.")
    complications: Complications = Field((), title="Complications that came up")
    hero_points: HeroPoints = Field(0, title="Hero Points awarded")
    skill: Score | None = Field(None, title="Attribute or skill to raise")
    other_skill: Label = Field("", title="Or a specialization", description="Or a skill not in the table.")
    specializes: Annotated[Name, OneOf("skills")] | None = Field(None, title="Skill of a new specialization")


class CodeOdds(Model):
    code: Name = Field(title="Die code", description="Like 3D+1.")


class OpenD6Declaration(Declaration):
    """Advantage is one more die on the attack and disadvantage one less. The modifier adds to its total."""

    gm_only: ClassVar[frozenset[str]] = Declaration.gm_only | {"range", "cover"}

    actions: int = Field(
        1, ge=1, le=10, title="Actions this turn", description="Given with the first; each other costs 1D."
    )
    weapon: Annotated[Name, OneOf("attacks")] | None = Field(
        None, title="Weapon", description="If empty, the best one."
    )
    hero_points: HeroPoints = Field(0, title="Hero Points on the roll")
    damage_hero_points: HeroPoints = Field(0, title="Hero Points on the damage")
    perk: PerkName | None = Field(None, title="Perk to use on the roll", description="Lucky or Destiny.")
    defence: Defence | None = Field(None, title="Defence from now on", description="In traditional combat.")
    range: Range | None = Field(None, title="Range", description="If empty, found from the distance.")
    cover: Cover = Field(Cover.NONE, title="Target's cover")
