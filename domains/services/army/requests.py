"""What rulers and GMs ask of an army."""

from typing import Annotated

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Heads, Id, Name, Reason
from domains.rules.battle.troops import Kit, Points, Tier, Traits, Unit
from domains.services.core.schemas import Request

UnitIds = Annotated[tuple[Id, ...], Field(max_length=limits.UNITS_A_SIDE)]
Count = Annotated[int, Field(ge=0, le=limits.HEADS, strict=True)]


class NewOffer(Request):
    to: Id
    """The domain that is to receive them."""
    unit_id: Id | None = None
    """The unit that the troops come from."""
    engine: Name | None = None
    """In place of `unit_id`: the kind of engine."""
    count: Heads | None = None
    """How many. Left out, all of them."""


class Naming(Request):
    name: Name
    """The unit's new name."""


class Refit(Request):
    kit: Kit
    """Everything that each head is to carry. What is left out is laid down, and brings nothing."""


class Split(Request):
    name: Name
    """The name of the new unit."""
    count: Heads
    """The heads that leave for it."""


class Merger(Request):
    unit_ids: UnitIds
    """The units that join this one."""


class Discharge(Request):
    count: Heads | None = None
    """The heads that go home. Left out, all of them."""


class Instruction(Request):
    unit_ids: UnitIds = ()
    """The units to train, first to last."""
    everyone: bool = False
    """After them, train every other unit that has earned it."""


class EngineLot(Request):
    engine: Name
    """Such as `catapult`."""
    count: Heads
    """How many."""


class Loading(Request):
    engine: Name
    """The kind of engine. The choice holds for all of that kind."""
    bombs: bool
    """Bombs cost more than plain shot, and add Blast."""


class UnitDecree(Request):
    name: Name
    """What the unit is called."""
    count: Heads
    """Its heads. An individual has 1."""
    tier: Tier = Tier.CONSCRIPT
    """It gives HP, STR and the bonus weapon die."""
    kit: Kit = ()
    """What each head carries. Nothing is charged for it."""
    traits: Traits | None = None
    """Figures of its own, for a monster."""
    trainable: Count | None = None
    """Heads that may rise one tier, as after a victory. Left out, a unit keeps what it has earned."""
    reason: Reason
    """It goes into the domain's events."""

    def as_unit(self, unit_id: str) -> Unit:
        return Unit(unit_id, self.name, self.tier, self.count, self.kit, self.traits)


class UnitRemoval(Request):
    reason: Reason
    """It goes into the domain's events."""


class EngineDecree(Request):
    engine: Name
    """Such as `catapult`."""
    count: Count
    """How many the domain has from now on."""
    reason: Reason
    """It goes into the domain's events."""


class OwnWall(Request):
    material: Name
    damage: Points = 0


class WallDecree(Request):
    wall: OwnWall | None
    """Its material and the HP that it has lost. Null removes it."""
    reason: Reason
    """It goes into the domain's events."""
