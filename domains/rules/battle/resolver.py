"""The course of a battle, written once over a batch. Real battles, table play and the odds all run this."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from domains.rules.battle.attacks import Attacks, attack
from domains.rules.battle.field import DRAW, UNDECIDED, Array, Field, Rulings, Turn
from domains.rules.battle.generator import FIRST_TURN, BattleDice
from domains.rules.battle.hits import Hits, land
from domains.rules.battle.muster import Muster
from domains.rules.battle.siege import Bombardment, batter
from domains.rules.battle.targets import pair_off, stances

MOST_ROUNDS = 100
FIRST_TURN_DIE = 6
ATTACKER_FIRST_UP_TO = 3
#: The most attacks that one turn of a batch may hold. This bounds memory.
_ATTACKS_A_BATCH = 2**16


class Deeds(NamedTuple):
    """What happened in a turn."""

    bombardment: Bombardment | None = None
    attacks: Attacks | None = None
    hits: Hits | None = None


Witness = Callable[[Turn, Deeds], None]


def batch_size(muster: Muster) -> int:
    """How many battles like this one go into a batch."""
    return max(_ATTACKS_A_BATCH // (muster.width * muster.swings), 1)


def resolve(field: Field, dice: BattleDice, witness: Witness | None = None) -> None:
    """Fights every battle to its end."""
    roll_for_first(field, dice)
    battles = np.flatnonzero(field.winner == UNDECIDED)
    round_number = 0
    while len(battles):
        round_number += 1
        battles = fight_round(field, battles, round_number, dice, witness=witness)


def roll_for_first(field: Field, dice: BattleDice) -> None:
    """Where nobody said who is first, one d6 decides for the whole battle."""
    battles = np.flatnonzero((field.first == UNDECIDED) & (field.winner == UNDECIDED))
    (faces,) = dice.roll(0, battles, {FIRST_TURN: np.full(len(battles), FIRST_TURN_DIE, np.int16)})
    field.first[battles] = faces > ATTACKER_FIRST_UP_TO
    field.first_roll[battles] = faces


def fight_round(
    field: Field,
    battles: Array,
    round_number: int,
    dice: BattleDice,
    rulings: Rulings | None = None,
    witness: Witness | None = None,
) -> Array:
    """One side takes a turn and then the other. Returns the battles that go on."""
    field.rounds[battles] = round_number
    walled = field.wall_hp.take(battles) > 0 if field.any_wall else None
    offset = field.first.take(battles) * field.half
    for _ in range(2):
        own, foes = battles + offset, battles + (field.half - offset)
        standing = walled if walled is not None and walled.any() else None
        turn = Turn(round_number, battles, own + field.steps, foes + field.steps, standing)
        deeds = _take_turn(field, turn, dice, rulings)
        if witness:
            witness(turn, deeds)
        if deeds.hits:
            goes_on = _has_unit_left(field, turn.foes)
            won = (~goes_on).nonzero()[0]
            field.winner[battles.take(won)] = offset.take(won) > 0
            kept = goes_on.nonzero()[0]
            battles, offset = battles.take(kept), offset.take(kept)
            walled = None if walled is None else walled.take(kept)
            if not len(battles):
                break
        offset = field.half - offset
    if round_number == MOST_ROUNDS:
        field.winner[battles] = DRAW
        return battles[:0]
    return battles


def _take_turn(field: Field, turn: Turn, dice: BattleDice, rulings: Rulings | None) -> Deeds:
    stance = stances(field, turn, rulings)
    if field.roster.any_missile:
        field.engaged[turn.foes] = False
    if not np.count_nonzero(stance):
        return Deeds()
    bombardment = None if turn.walled is None else batter(field, turn, stance, dice, rulings)
    pairs = pair_off(field, turn, stance, rulings)
    if not len(pairs.attackers):
        return Deeds(bombardment)
    attacks = attack(field, turn, stance, pairs, dice, rulings)
    if field.roster.any_missile:
        field.engaged[attacks.targets.compress(attacks.melee & attacks.effective)] = True
    if field.roster.any_engine and turn.round_number % 2:
        engines = field.roster.engine.take(field.row.take(attacks.attackers))
        # Ruling: a battery that is too small to have an effect holds its fire.
        field.volleys[attacks.attackers.compress(engines & attacks.effective)] += 1
    return Deeds(bombardment, attacks, land(field, turn, attacks, dice))


def _has_unit_left(field: Field, cells: Array) -> Array:
    """Batteries do not count, nor do characters with an army: they withdraw when its last unit falls."""
    standing = field.heads.take(cells) > 0
    if field.roster.any_engine or field.roster.any_individual:
        standing &= field.roster.exposed.take(field.row.take(cells))
    left: Array = np.logical_or.reduce(standing, axis=0)
    return left
