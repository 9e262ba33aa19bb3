"""What a GM says before a round at the table, and how the resolver is told."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field as Checked
from pydantic import with_config

from domains.rules.base import limits
from domains.rules.base.fields import EXACT, Name
from domains.rules.base.refusal import Illegal
from domains.rules.battle import generator
from domains.rules.battle.attacks import BLAST_DIE, MOUNT_DIE
from domains.rules.battle.battle import SIDES
from domains.rules.battle.field import AS_RULED, Array, Field, Rulings
from domains.rules.battle.muster import Army, Muster
from domains.rules.battle.resolver import ATTACKER_FIRST_UP_TO
from domains.rules.battle.troops import Unit
from domains.rules.characters.fight import Side
from domains.rules.dice.sources import TypedDice

_SAVES = {generator.STR_SAVE: "STR", generator.WIL_SAVE: "WIL"}
_FURTHER_DICE = {BLAST_DIE: "Blast", MOUNT_DIE: "horse’s", generator.ENHANCED: "Enhanced"}


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Override:
    """For one round. It holds for all the troops that fight as one with the unit named."""

    side: Side
    #: A unit's id, or a kind of engine.
    unit: Name
    #: The id of an enemy unit or individual.
    target: Name | None = None
    #: True imposes it and False lifts it. None leaves it to the rules.
    impaired: bool | None = None
    enhanced: bool | None = None


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Instructions:
    """One round's. With nothing given, the round is fought by the rules with the seed's dice."""

    #: Holds from this round on.
    first: Side | None = None
    overrides: Annotated[tuple[Override, ...], Checked(max_length=2 * limits.UNITS_A_SIDE)] = ()
    #: This side gives up the field instead of fighting the round.
    retreat: Side | None = None
    #: Physical dice for the whole round, in the order in which ``DieNeeded`` asks for them.
    dice: tuple[Annotated[int, Checked(strict=True)], ...] | None = None


def rulings(overrides: Iterable[Override], muster: Muster, field: Field) -> Rulings:
    """Refuses an override that names anybody who is not in the fight."""
    ruled = Rulings(*np.full((3, 2 * field.width), AS_RULED))

    def cell_of(side: Side, name: str) -> int:
        army = muster.armies[SIDES.index(side)]
        slot = _slot(army, side, name)
        cell = SIDES.index(side) * field.width + slot
        if not field.heads[cell]:
            raise Illegal(f"No longer in the fight: {army.name_of(army.bodies[slot])}.")
        return cell

    for override in overrides:
        cell = cell_of(override.side, override.unit)
        if override.target is not None:
            target = cell_of(override.side.enemy, override.target)
            if field.roster.engine[field.row[target]]:
                raise Illegal("A battery cannot be targeted.")
            ruled.target[cell] = target
        if override.impaired is not None:
            ruled.impaired[cell] = override.impaired
        if override.enhanced is not None:
            ruled.enhanced[cell] = override.enhanced
    return ruled


def _slot(army: Army, side: Side, name: str) -> int:
    for slot, body in enumerate(army.bodies):
        for place in body.places:
            troop = army.force.troops[place]
            if name == (troop.id if isinstance(troop, Unit) else troop.engine):
                return slot
    raise Illegal(f"The {side} has no unit with the id “{name}”, and no such engine.")


class TableDice:
    """Physical dice for a batch of one battle. Each attacker rolls all of its dice before the next does."""

    def __init__(self, typed: TypedDice, muster: Muster) -> None:
        self._typed, self._muster = typed, muster

    def roll(
        self, round_number: int, cells: Array, dice: dict[int, Array], swings: Array | None = None
    ) -> list[Array]:
        faces = {number: np.zeros(len(cells), np.int16) for number in dice}
        # Attacks come in order of rank, and saves are rolled in listed order.
        order = cells.argsort().tolist() if dice.keys() & _SAVES else range(len(cells))
        for n in order:
            for number, sides in dice.items():
                if sides[n]:
                    label = self._label(cells.item(n), number, 0 if swings is None else swings.item(n))
                    faces[number][n] = self._typed.roll(label, sides.item(n))
        return list(faces.values())

    def _label(self, cell: int, number: int, swing: int) -> str:
        """Words that follow “Roll a d6 for”."""
        armies = self._muster.armies
        if number == generator.FIRST_TURN:
            return f"who goes first ({armies[0].force.name or 'the attacker'} on 1 to {ATTACKER_FIRST_UP_TO})"
        side, slot = divmod(cell, self._muster.width)
        army, enemy = armies[side], armies[1 - side]
        body = army.bodies[slot]
        who = f"{army.name_of(body)} ({army.force.name or SIDES[side]})"
        if number in _SAVES:
            return f"the {_SAVES[number]} save of {who}"
        target = f" on {enemy.name_of(enemy.bodies[swing - 1])}" if swing else ""
        attack = f"the attack of {who}{target}"
        if number in _FURTHER_DICE:
            return f"the {_FURTHER_DICE[number]} die in {attack}"
        if not number:
            return attack
        return f"engine {number + 1} in {attack}" if body.engines else f"the bonus die in {attack}"
