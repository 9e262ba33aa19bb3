"""Steps 1 to 3 of an attack: the dice, the numbers and the target's Armour."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from domains.rules.battle.field import Array, Field, Roster, Rulings
from domains.rules.battle.generator import ENHANCED, BattleDice
from domains.rules.battle.muster import HEADS_AN_ENGINE
from domains.rules.battle.profiles import Stance
from domains.rules.battle.ranks import Turn
from domains.rules.battle.targets import Pairs
from domains.rules.characters.systems.itdr import strike

MOST_NUMBERS = 5
HOPELESS_ODDS = 100
AGAINST_INDIVIDUALS = 5

#: Die numbers after the attacker's own dice.
BLAST_DIE = 250
MOUNT_DIE = 251


class Throw(NamedTuple):
    """The dice of several attacks: one array of sides and one of faces for each die that anybody rolls."""

    sides: list[Array]
    faces: list[Array]
    highest: Array
    impaired: Array
    enhanced: Array


class Attacks(NamedTuple):
    """Arrays with one entry for each attack."""

    attackers: Array
    targets: Array
    #: The target's position in the turn's ``foes``.
    positions: Array
    heads: Array
    target_heads: Array
    melee: Array
    #: False for a unit that is too outnumbered to matter. It rolls nothing.
    effective: Array
    throw: Throw
    #: For numbers, or for a unit against an individual.
    bonus: Array
    armour: Array
    results: Array


def attack(
    field: Field, turn: Turn, stance: Array, pairs: Pairs, dice: BattleDice, rulings: Rulings | None
) -> Attacks:
    roster, positions = field.roster, pairs.targets
    attackers, targets = turn.own.cells.take(pairs.attackers), turn.foes.cells.take(positions)
    rows, target_rows = turn.own.rows.take(pairs.attackers), turn.foes.rows.take(positions)
    heads, target_heads = turn.own.heads.take(pairs.attackers), turn.foes.heads.take(positions)
    melee = stance.take(pairs.attackers) == Stance.MELEE

    bonus, effective = numbers(heads, target_heads), ~hopeless(heads, target_heads)
    impaired = enhanced = np.zeros(len(rows), np.bool_)
    between_units = ~impaired
    if roster.any_individual:
        alone, target_alone = roster.individual.take(rows), roster.individual.take(target_rows)
        between_units = ~(alone | target_alone)
        impaired, enhanced = alone & ~target_alone, target_alone & ~alone
        bonus = bonus * between_units + enhanced * np.int16(AGAINST_INDIVIDUALS)
        effective |= ~between_units
    if turn.walled is not None:
        besieging = (roster.attacking & ~roster.engine).take(rows)
        impaired = impaired | (besieging & turn.walled.take(pairs.attackers // turn.own.depth))
    if rulings:
        impaired, enhanced = rulings.edges(attackers, impaired, enhanced)

    pool = _pool(roster, rows, target_rows, melee, between_units)
    thrown = throw(dice, turn, attackers, pool, impaired, enhanced, effective, pairs.swings)
    armour = _armour(roster, rows, target_rows, melee)
    results = strike.less_armour(thrown.highest + bonus, armour)
    return Attacks(
        attackers, targets, positions, heads, target_heads, melee, effective, thrown, bonus, armour, results
    )


def numbers(heads: Array, target_heads: Array) -> Array:
    """±N for N to 1, at most 5. Ruling: N rounds down and counts from 2."""
    times = outnumbering(np.maximum(heads, target_heads), np.minimum(heads, target_heads))
    bonus: Array = times * (times > 1) * (1 - np.int16(2) * (heads < target_heads))
    return bonus


def outnumbering(heads: Array, others: Array) -> Array:
    """The N of N to 1, rounded down, and at most 5."""
    ratio = heads / others
    times: Array = np.minimum(ratio, MOST_NUMBERS, out=ratio).astype(np.int16)
    return times


def hopeless(heads: Array, target_heads: Array) -> Array:
    """Ruling: a unit that its target outnumbers by more than 100 to 1 has no effect."""
    return target_heads > heads * HOPELESS_ODDS


def engines_needed(target_heads: Array) -> Array:
    """The smallest battery that is not hopeless against so many."""
    return -(-target_heads // (HOPELESS_ODDS * HEADS_AN_ENGINE))


def _pool(
    roster: Roster, rows: Array, target_rows: Array, melee: Array, between_units: Array
) -> dict[int, Array]:
    """The weapon die and bonus dice, and a further weapon die each for Blast and for a rider against foot."""
    weapons = rows + ~melee * roster.size if roster.any_missile else rows
    pool = {number: sides.take(weapons) for number, sides in enumerate(roster.dice)}
    if roster.any_blast:
        pool[BLAST_DIE] = pool[0] * (roster.blast.take(rows) & between_units)
    if roster.any_mounted:
        pool[MOUNT_DIE] = pool[0] * (melee & roster.mounted.take(rows) & ~roster.mounted.take(target_rows))
    return pool


def throw(
    dice: BattleDice,
    turn: Turn,
    cells: Array,
    pool: dict[int, Array],
    impaired: Array,
    enhanced: Array,
    rolling: Array,
    swings: Array | None = None,
) -> Throw:
    """Rolls each cell's pool, Impaired or Enhanced, and keeps the highest die."""
    if np.count_nonzero(impaired | enhanced):
        edged = strike.dice_with_edge(list(pool.values()), impaired, enhanced)
        pool = dict(zip([*pool, ENHANCED], edged, strict=True))
    pool = {number: sides * rolling for number, sides in pool.items() if np.count_nonzero(sides)}
    faces = dice.roll(turn.round_number, cells, pool, swings)
    return Throw(list(pool.values()), faces, reduce(np.maximum, faces), impaired, enhanced)


def _armour(roster: Roster, rows: Array, target_rows: Array, melee: Array) -> Array:
    """The target's Armour against this attacker: more for a rider against foot, none against a firearm."""
    armour: Array = roster.armour.take(target_rows)
    if roster.any_mounted:
        on_foot = melee & ~roster.mounted.take(rows)
        armour = strike.capped_armour(armour + roster.mount_armour.take(target_rows) * on_foot)
    if roster.any_firearm:
        armour *= melee | ~roster.ignores_armour.take(rows)
    return armour
