"""Every die and hit of a battle, as plain figures. A report is read from this, and never from the resolver.

It is stored with a finished battle, so a new field needs a default, and no field may change its meaning.
Troops are named by their *slot*, which is their place in their side's ``bodies``.
"""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import SIDES, Battle
from domains.rules.battle.report import Ending
from domains.rules.characters.fight import Side

#: The sides and the face of each.
DiceLine = list[tuple[int, int]]
#: The face, the score, and whether it passed.
SaveLine = tuple[int, int, bool]


class BodyLine(NamedTuple):
    """Troops that fought as one, as they took the field."""

    #: Their places in the force's list of troops.
    places: list[int]
    heads: int
    hp: int
    strength: int
    armour: int
    individual: bool
    #: 0 unless it is a battery.
    engines: int


class ArmyLine(NamedTuple):
    bodies: list[BodyLine]
    commander: int | None


class AttackLine(NamedTuple):
    attacker: int
    target: int
    heads: int
    melee: bool
    impaired: bool
    enhanced: bool
    bonus: int
    armour: int
    result: int
    dice: DiceLine


class HitLine(NamedTuple):
    target: int
    #: In a crowded turn, more than have a line.
    attacks: int
    ganging_up: int
    damage: int
    #: These three are what it left.
    heads: int
    hp: int
    strength: int
    strength_save: SaveLine | None
    wil_save: SaveLine | None


class FutileLine(NamedTuple):
    attacker: int
    target: int
    #: For a battery that held its fire, the engines that it would have needed. Otherwise 0.
    needed: int


class VolleyLine(NamedTuple):
    battery: int
    impaired: bool
    enhanced: bool
    dice: DiceLine


class WallLine(NamedTuple):
    ganging_up: int
    damage: int
    hp_left: int
    volleys: list[VolleyLine]


class TurnLine(NamedTuple):
    round: int
    approach: bool
    side: Side
    wall: WallLine | None
    attacks: list[AttackLine]
    hits: list[HitLine]
    futile: list[FutileLine]


@dataclass(frozen=True, slots=True)
class Transcript:
    armies: tuple[ArmyLine, ArmyLine]
    #: At the start. 0 when there is no wall, or it is down, or it does not count.
    wall_hp: int
    wall_armour: int
    #: The odds beyond which an attack had no effect.
    hopeless_odds: int
    first_roll: int | None
    rounds: int
    turns: list[TurnLine]
    #: None while the battle goes on.
    ending: Ending | None
    victor: Side | None

    def as_json(self) -> str:
        return to_json(self).decode()

    def army(self, side: Side) -> ArmyLine:
        return self.armies[SIDES.index(side)]


TRANSCRIPT = TypeAdapter(Transcript)


def require_fits(transcript: Transcript, battle: Battle) -> None:
    """For one that came from outside: it names only troops that were there, and each attack has a die."""
    slots = {side: set(range(len(transcript.army(side).bodies))) for side in SIDES}
    fits = all(
        army.commander in (None, *slots[side])
        and all(body.places and set(body.places) <= set(range(len(troops))) for body in army.bodies)
        for side, army, troops in ((each, transcript.army(each), battle.force(each).troops) for each in SIDES)
    )
    turns_fit = all(_fits(turn, slots[turn.side], slots[turn.side.enemy]) for turn in transcript.turns)
    if not (fits and turns_fit):
        raise Illegal("a transcript does not fit its battle")


def _fits(turn: TurnLine, own: set[int], foes: set[int]) -> bool:
    return (
        all(each.attacker in own and each.dice for each in turn.attacks)
        and all(each.attacker in own and each.target in foes for each in turn.futile)
        and {each.target for each in turn.hits} == {each.target for each in turn.attacks} <= foes
        and (turn.wall is None or bool(turn.wall.volleys))
        and all(each.battery in own and each.dice for each in (turn.wall.volleys if turn.wall else ()))
    )
