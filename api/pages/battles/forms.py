"""The forms of the war room and of a battle, and the requests that they stand for."""

from typing import Literal

from api.pages.toolkit.forms import Mistakes
from domains.rules.base import limits
from domains.rules.base.fields import Id, Label, Name
from domains.rules.battle.instructions import Instructions, Override
from domains.rules.battle.troops import Battery, Points
from domains.rules.battle.typed_in import UnitLine
from domains.rules.characters.fight import Side
from domains.rules.realm.marches.state import Engines
from domains.services.army.requests import Count, UnitIds
from domains.services.core.schemas import Request


class EnginesTaken(Request):
    engine: Name
    count: Count = 0


class Detachment(Request):
    unit_ids: UnitIds = ()
    taken: tuple[EnginesTaken, ...] = ()

    @property
    def engines_taken(self) -> tuple[Engines, ...]:
        return tuple(Engines(each.engine, each.count) for each in self.taken if each.count)


class ChosenMarch(Request):
    """In the war room, in place of a detachment."""

    march_id: Id | None = None


class TypedForce(Request):
    name: Label = ""
    units: tuple[UnitLine, ...] = ()
    engines: tuple[Battery, ...] = ()

    def typed_in(self, side: Side) -> tuple[UnitLine | Battery, ...]:
        if not self.units:
            raise Mistakes({f"{side}.units": "Add at least one unit."})
        if len(self.units) + len(self.engines) > limits.UNITS_A_SIDE:
            mistake = f"A side has at most {limits.UNITS_A_SIDE} units and batteries."
            raise Mistakes({f"{side}.units": mistake})
        return self.units + self.engines


class Sides(Request):
    """A side with no domain is typed in."""

    attacker_id: Id | None = None
    defender_id: Id | None = None
    #: Its garrison defends, unless a domain does.
    site_id: Id | None = None


class TypedForces(Request):
    attacker: TypedForce = TypedForce()
    defender: TypedForce = TypedForce()
    wall: Name | None = None
    wall_damage: Points = 0


class BattleTerms(Request):
    first: Side | None = None
    stakes: Literal["field", "raid", "conquer"] | None = None


class RoundForm(Request):
    first: Side | None = None
    #: One for each unit and battery on the field, most of them empty.
    overrides: tuple[Override, ...] = ()

    def instructions(self, dice: tuple[int, ...] | None = None) -> Instructions:
        given = (each for each in self.overrides if each != Override(each.side, each.unit))
        return Instructions(first=self.first, overrides=tuple(given), dice=dice)
