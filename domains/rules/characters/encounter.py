"""An encounter is its fighters, its seed and what was declared. All else is found by replaying those."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator, model_validator

from domains.rules.base import limits
from domains.rules.base.fields import Id, Name
from domains.rules.base.refusal import Illegal
from domains.rules.characters.editions import LATEST, Edition
from domains.rules.characters.fight import Action, Combatant, Declaration, Faces, Fight, Side
from domains.rules.characters.installed import read_sheet, system_class
from domains.rules.characters.log import Line, Log
from domains.rules.characters.loop import Loop
from domains.rules.characters.models import Model, Sheet, parse
from domains.rules.characters.rulebook import CharacterRules
from domains.rules.characters.system import AnySystem
from domains.rules.dice.sources import Dice, SeededDice

Feet = Annotated[int, Field(ge=0, le=10_000)]


class EncounterStatus(StrEnum):
    FIGHTING = "fighting"
    #: The result waits for the GM.
    OVER = "over"
    APPLIED = "applied"
    SET_ASIDE = "set_aside"


class Fighter(Model):
    """A character as it entered the fight. ``player`` is False for an NPC."""

    id: Id
    name: Name
    side: Side
    system: Name
    sheet: SerializeAsAny[Sheet]
    player: bool = False

    @field_validator("sheet", mode="before")
    @classmethod
    def _read_sheet(cls, given: object, info: ValidationInfo) -> object:
        return read_sheet(info.data["system"], given) if "system" in info.data else given


class Deaths(Model):
    """Fighters who died together of something outside the fight, after so many declarations."""

    fighters: tuple[Id, ...]
    after: int = Field(ge=0)


class Encounter(Model):
    """All that needs storing. Build it with ``parse(Encounter, ...)`` to be refused with ``Illegal``."""

    fighters: tuple[Fighter, ...] = Field(max_length=2 * limits.UNITS_A_SIDE)
    seed: str = Field(pattern="^[0-9a-f]{64}$", description="32 bytes in hexadecimal.")
    first: Side | None = Field(None, description="The side that starts, if the GM says so.")
    distance: Feet = Field(0, description="Feet between the sides at the start.")
    opening_dice: Faces | None = Field(None, description="Physical dice up to the first declaration.")
    declarations: tuple[SerializeAsAny[Declaration], ...] = ()
    deaths: tuple[Deaths, ...] = ()
    edition: Edition = LATEST
    run_to_end: bool = Field(False, description="After the declarations, everyone takes default actions.")

    @field_validator("fighters")
    @classmethod
    def _can_meet(cls, fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
        shared_system(fighters)
        return fighters

    @field_validator("declarations", mode="before")
    @classmethod
    def _read_declarations(cls, given: object, info: ValidationInfo) -> object:
        if "fighters" not in info.data or not isinstance(given, list | tuple):
            return given
        model = system_class(info.data["fighters"][0].system).declaration_model
        return [parse(model, dict(each) if type(each) is Declaration else each) for each in given]

    @model_validator(mode="after")
    def _sides_within_limit(self) -> Self:
        for side in Side:
            require_room(sum(fighter.side is side for fighter in self.fighters))
        return self

    @property
    def system(self) -> str:
        return self.fighters[0].system

    def then(self, declared: object) -> Self:
        """With one more ``Declaration``, or its decoded JSON. Replay it before storing it."""
        if self.run_to_end:
            raise Illegal("This fight is over.")
        return self.changed(declarations=(*self.declarations, declared))

    def without(self, fighter_ids: Collection[str]) -> Self:
        """These fighters die now."""
        deaths = Deaths(fighters=tuple(fighter_ids), after=len(self.declarations))
        return self.changed(deaths=(*self.deaths, deaths))


@dataclass(frozen=True, slots=True)
class FighterNow:
    """A fighter after the last declaration. It has ``actions`` only while it is its turn."""

    id: str
    name: str
    side: Side
    standing: bool
    withdrawn: bool
    condition: str
    sheet: SerializeAsAny[Sheet]
    actions: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    """Where an encounter stands. Any of ``waiting`` may declare next. A draw is over with no winner."""

    round: int
    over: bool
    winner: Side | None
    waiting: tuple[str, ...]
    fighters: dict[str, FighterNow]
    log: tuple[Line, ...]
    #: Every die so far, in order.
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ResumedDice:
    """The faces that a fight has shown so far, and after them a seed's.

    A fight under way can thus be given a new seed, as an archive must, and its past stays as it was.
    """

    faces: Sequence[int]
    seed: bytes

    def roll(self, label: str, sides: int) -> int:
        number = int(label.partition("/")[0])
        if number <= len(self.faces):
            return self.faces[number - 1]
        return SeededDice(self.seed).roll(label, sides)


def require_room(heads: int) -> None:
    if heads > limits.UNITS_A_SIDE:
        raise Illegal(f"A side has at most {limits.UNITS_A_SIDE} fighters.")


def shared_system(fighters: Sequence[Fighter]) -> str:
    """The system that these fighters meet in, or why they cannot."""
    for side in Side:
        if not any(fighter.side is side for fighter in fighters):
            raise Illegal(f"A fight needs at least one {side}.")
    if len({fighter.id for fighter in fighters}) < len(fighters):
        raise Illegal("A character can be in a fight only once.")
    first = fighters[0]
    for fighter in fighters:
        if fighter.system != first.system:
            raise Illegal(
                f"{first.name} plays by {system_class(first.system).title} and {fighter.name} by "
                f"{system_class(fighter.system).title}. Their scores and wounds do not compare, so give "
                "everyone in the fight a sheet in one system."
            )
        if fighter.sheet.dead:
            raise Illegal(f"{fighter.name} is dead and cannot fight.")
    return first.system


def take_the_field(system: AnySystem, fighters: Sequence[Fighter]) -> list[Combatant[Any]]:
    for fighter in fighters:
        system.admit(fighter.sheet)
    return [Combatant(f.id, f.name, f.side, f.player, system.enter(f.sheet)) for f in fighters]


def replay(rules: CharacterRules, encounter: Encounter, dice: Dice | None = None) -> Scene:
    """Play the encounter from its start. ``dice``, if given, stand in for the seed's.

    Raises ``DieNeeded`` when physical dice run out: add that die and replay.
    """
    return _scene(_play(rules, encounter, dice))


def with_defaults(
    rules: CharacterRules, encounter: Encounter, fighter_ids: Collection[str], dice: Dice | None = None
) -> Encounter:
    """Declare default actions for these fighters, a GM's NPCs say, until only others are waiting."""
    loop = _play(rules, encounter, dice)
    model = loop.system.declaration_model
    added = []
    while actor := next((fighter for fighter in loop.waiting if fighter.id in fighter_ids), None):
        added.append(model(actor=actor.id))
        loop.declare(added[-1])
    return encounter.changed(declarations=(*encounter.declarations, *added))


def _play(rules: CharacterRules, encounter: Encounter, dice: Dice | None) -> Loop[Any]:
    system = rules.system(encounter.system, encounter.edition)
    log = Log(dice or SeededDice(bytes.fromhex(encounter.seed)))
    fighters = take_the_field(system, encounter.fighters)
    fight = Fight(fighters, log, encounter.first, encounter.distance, encounter.edition)
    with log.typed_in(encounter.opening_dice):
        loop = Loop(system, fight)
    for count, declared in enumerate((*encounter.declarations, None)):
        for deaths in encounter.deaths:
            if deaths.after == count:
                loop.strike_dead(deaths.fighters)
        if declared:
            with log.typed_in(declared.dice):
                loop.declare(declared)
    while encounter.run_to_end and not loop.over:
        loop.take_default()
    return loop


def _scene(loop: Loop[Any]) -> Scene:
    system, fight = loop.system, loop.fight
    waiting = tuple(fighter.id for fighter in loop.waiting)
    fighters = {
        fighter.id: FighterNow(
            fighter.id,
            fighter.name,
            fighter.side,
            system.active(fighter),
            fighter.withdrawn,
            system.condition(fighter.state),
            system.sheet_after(fighter.state),
            tuple(loop.open_to(fighter)) if fighter.id in waiting else (),
        )
        for fighter in fight.fighters
    }
    faces = tuple(roll.value for roll in fight.log.rolls)
    return Scene(fight.round, loop.over, loop.winner, waiting, fighters, tuple(fight.log.lines), faces)
