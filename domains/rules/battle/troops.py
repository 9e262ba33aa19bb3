"""What a domain fights with: units, batteries of engines and a wall."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field, with_config

from domains.rules.base.fields import EXACT, Heads, Id, Name
from domains.rules.base.namesakes import told_apart
from domains.rules.base.refusal import Illegal
from domains.rules.characters.systems.itdr.kit import ArmourPoints, Sides

MOST_POINTS = 1000
MOST_OWN_DICE = 6
MOST_KIT = 12

#: HP or an ability score.
Points = Annotated[int, Field(ge=0, le=MOST_POINTS, strict=True)]
Score = Annotated[int, Field(ge=1, le=MOST_POINTS, strict=True)]
OwnDice = Annotated[tuple[Sides, ...], Field(max_length=MOST_OWN_DICE)]
Kit = Annotated[tuple[Name, ...], Field(max_length=MOST_KIT)]


class Tier(StrEnum):
    CONSCRIPT = "conscript"
    SOLDIER = "soldier"
    CHAMPION = "champion"


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Traits:
    """The GM's own figures, for monsters and characters. What is left out comes from tier and kit."""

    hp: Points | None = None
    strength: Score | None = None
    wil: Score | None = None
    armour: ArmourPoints | None = None
    #: The melee dice, weapon die first. They replace the kit's die and the tier's bonus die.
    dice: OwnDice = ()
    #: The same for shooting, breathing fire and the like.
    missile_dice: OwnDice = ()
    #: Rolled beside the melee dice, whether those come from the kit or are its own.
    bonus_dice: OwnDice = ()
    #: The same, if it has a missile.
    bonus_missile_dice: OwnDice = ()
    blast: bool = False
    #: Never breaks.
    fearless: bool = False
    #: No wall counts against a side whose units all have this.
    flying: bool = False
    #: A character or a single monster.
    individual: bool = False
    #: Lends its WIL to every unit of its side that has less.
    commander: bool = False

    def __post_init__(self) -> None:
        if self.commander and not self.individual:
            raise Illegal("Only an individual can be a commander.")


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Unit:
    id: Id
    name: Name
    tier: Tier
    count: Heads
    kit: Kit = ()
    traits: Traits | None = None

    def __post_init__(self) -> None:
        if self.individual and self.count > 1:
            raise Illegal(f"{self.name} is an individual, so its count must be 1.")

    @property
    def individual(self) -> bool:
        return self.traits is not None and self.traits.individual

    @property
    def called(self) -> str:
        """Its name as the subject of a singular verb, which a name such as Spearmen cannot be."""
        return self.name if self.individual else f"the unit {self.name}"


def with_labels(units: Sequence[Unit], owners: Mapping[str, str] | None = None) -> list[Unit]:
    """The units under names that tell them apart: by their ``owners``, or else by a number."""
    labels = told_apart(((unit.id, unit.name) for unit in units), owners)
    return [unit if unit.name == labels[unit.id] else replace(unit, name=labels[unit.id]) for unit in units]


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Battery:
    """Engines of one kind."""

    engine: Name
    count: Heads
    bombs: bool = False


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Wall:
    material: Name
    #: HP lost and not yet repaired.
    damage: Points = 0
    #: What towers and a moat add to its material's.
    added_hp: Points = 0
