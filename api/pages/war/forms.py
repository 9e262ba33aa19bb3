"""The war pages' forms, and the requests that they stand for."""

from typing import Literal

from api.pages.kit.forms import Mistakes
from domains.rules import limits
from domains.rules.characters.fight import Side
from domains.rules.fields import Id, Label, Name
from domains.rules.realm.campaigning.state import Aim, Engines
from domains.rules.war.instructions import Instructions, Override
from domains.rules.war.sheet import UnitLine
from domains.rules.war.troops import Battery, Points
from domains.services.army.requests import Count, UnitIds
from domains.services.battles.forces import Assailant, Belligerent, Matchup
from domains.services.battles.marches import MarchOrder, Travel
from domains.services.shapes import Request


class EnginesTaken(Request):
    engine: Name
    count: Count = 0


class Detachment(Request):
    unit_ids: UnitIds = ()
    taken: tuple[EnginesTaken, ...] = ()

    @property
    def engines_taken(self) -> tuple[Engines, ...]:
        return tuple(Engines(each.engine, each.count) for each in self.taken if each.count)


class MarchForm(Detachment):
    target_id: Id
    aim: Aim
    travel: Travel = 0

    def order(self) -> MarchOrder:
        if not self.unit_ids:
            raise Mistakes({"unit_ids": "Choose at least one unit."})
        return MarchOrder(
            target_id=self.target_id,
            aim=self.aim,
            unit_ids=self.unit_ids,
            engines=self.engines_taken,
            travel=self.travel,
        )


class SideForm(Detachment):
    name: Label = ""
    units: tuple[UnitLine, ...] = ()
    engines: tuple[Battery, ...] = ()

    def typed_in(self, side: Side) -> tuple[UnitLine | Battery, ...]:
        if not self.units:
            raise Mistakes({f"{side}.units": "Add at least one unit."})
        if len(self.units) + len(self.engines) > limits.UNITS_A_SIDE:
            raise Mistakes(
                {f"{side}.units": f"A side has at most {limits.UNITS_A_SIDE} units and batteries."}
            )
        return self.units + self.engines


class Sides(Request):
    """A side with no domain is typed in."""

    attacker_id: Id | None = None
    defender_id: Id | None = None


class ForcesForm(Sides):
    attacker: SideForm = SideForm()
    defender: SideForm = SideForm()
    wall: Name | None = None
    wall_damage: Points = 0
    first: Side | None = None
    stakes: Literal["field", "raid", "conquer"] = "field"

    def matchup(self) -> Matchup:
        attacker, defender = self._attacker(), self._defender()
        return Matchup(
            attacker=attacker,
            defender=defender,
            wall=self.wall,
            # The box is out of sight without a wall, but may still hold a figure.
            wall_damage=self.wall_damage if self.wall else 0,
            first=self.first,
            stakes=self.stakes,
        )

    def _attacker(self) -> Assailant:
        side = self.attacker
        if not self.attacker_id:
            return Assailant(troops=side.typed_in(Side.ATTACKER), name=side.name)
        if not side.unit_ids:
            raise Mistakes({"attacker.unit_ids": "Choose at least one unit."})
        return Assailant(domain_id=self.attacker_id, unit_ids=side.unit_ids, engines=side.engines_taken)

    def _defender(self) -> Belligerent:
        if self.defender_id:
            return Belligerent(domain_id=self.defender_id)
        return Belligerent(troops=self.defender.typed_in(Side.DEFENDER), name=self.defender.name)


class RoundForm(Request):
    first: Side | None = None
    #: One for each unit and battery on the field, most of them empty.
    overrides: tuple[Override, ...] = ()

    def instructions(self, dice: tuple[int, ...] | None = None) -> Instructions:
        given = (each for each in self.overrides if each != Override(each.side, each.unit))
        return Instructions(first=self.first, overrides=tuple(given), dice=dice)
