"""The course of a battle, written once over a batch. Real battles, table play and the odds all run this."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from domains.rules.battle.attacks import Attacks, attack
from domains.rules.battle.field import DRAW, UNDECIDED, Array, Field, Rulings
from domains.rules.battle.generator import FIRST_TURN, BattleDice
from domains.rules.battle.hits import Hits, land
from domains.rules.battle.muster import Muster
from domains.rules.battle.ranks import Ranks, Turn, first_turn, ranked
from domains.rules.battle.siege import Bombardment, batter
from domains.rules.battle.targets import pair_off, stances

MOST_ROUNDS = 100
FIRST_TURN_DIE = 6
ATTACKER_FIRST_UP_TO = 3
#: The most attacks that one turn of a batch may hold. This bounds memory.
_ATTACKS_A_BATCH = 2**17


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
    turn = first_turn(field, np.flatnonzero(field.winner == UNDECIDED), 1)
    while len(turn.battles):
        turn = fight_round(field, turn, dice, witness=witness)


def roll_for_first(field: Field, dice: BattleDice) -> None:
    """Where nobody said who is first, one d6 decides for the whole battle."""
    battles = np.flatnonzero((field.first == UNDECIDED) & (field.winner == UNDECIDED))
    cells = battles * (2 * field.width)
    (faces,) = dice.roll(0, cells, {FIRST_TURN: np.full(len(battles), FIRST_TURN_DIE, np.int16)})
    field.first[battles] = faces > ATTACKER_FIRST_UP_TO
    field.first_roll[battles] = faces


def fight_round(
    field: Field, turn: Turn, dice: BattleDice, rulings: Rulings | None = None, witness: Witness | None = None
) -> Turn:
    """One side takes this turn and then the other its own. Returns the next round's first turn."""
    field.rounds[turn.battles] = turn.round_number
    if field.any_wall:
        walled = field.wall_hp.take(turn.battles) > 0
        turn = turn._replace(walled=walled if walled.any() else None)
    for _ in range(2):
        deeds = _take_turn(field, turn, dice, rulings)
        if witness:
            witness(turn, deeds)
        foes = ranked(field, turn.foes.origins, turn.foes.cells) if deeds.hits else turn.foes
        turn = Turn(turn.round_number, turn.battles, foes, turn.own, turn.walled)
        if deeds.hits:
            turn = _without_the_beaten(field, turn)
        if not len(turn.battles):
            break
    if turn.round_number == MOST_ROUNDS:
        field.winner[turn.battles] = DRAW
        turn = turn.of(turn.battles[:0])
    return turn._replace(round_number=turn.round_number + 1)


def _without_the_beaten(field: Field, turn: Turn) -> Turn:
    """Ends the battles in which the side that is to act has no unit left."""
    goes_on = _has_unit_left(field, turn.own)
    over = (~goes_on).nonzero()[0]
    if not len(over):
        return turn
    field.winner[turn.battles.take(over)] = turn.foes.origins.take(over) > turn.own.origins.take(over)
    return turn.of(goes_on.nonzero()[0])


def _take_turn(field: Field, turn: Turn, dice: BattleDice, rulings: Rulings | None) -> Deeds:
    stance = stances(field, turn, rulings)
    if field.roster.any_missile:
        field.engaged[turn.foes.cells] = False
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
        engines = field.roster.engine.take(field.rows_of(attacks.attackers))
        # Ruling: a battery that is too small to have an effect holds its fire.
        field.volleys[attacks.attackers.compress(engines & attacks.effective)] += 1
    return Deeds(bombardment, attacks, land(field, turn, attacks, dice))


def _has_unit_left(field: Field, side: Ranks) -> Array:
    """Batteries do not count, nor do characters with an army: they withdraw when its last unit falls."""
    if field.roster.all_exposed:
        return side.heads[:, 0] > 0
    left: Array = ((side.heads > 0) & field.roster.exposed.take(side.rows)).any(axis=1)
    return left
