"""Steps 4 to 7 of an attack: one hit on each target, its damage and the saves."""

from typing import NamedTuple

import numpy as np

from domains.rules.battle.attacks import Attacks, outnumbering
from domains.rules.battle.field import Array, Field
from domains.rules.battle.generator import STR_SAVE, WIL_SAVE, BattleDice
from domains.rules.battle.ranks import Turn
from domains.rules.characters.systems.itdr import strike

_WORSE_THAN_ANY = -100


class Saves(NamedTuple):
    cells: Array
    faces: Array
    scores: Array
    passed: Array


class Hits(NamedTuple):
    """Arrays with one entry for each target, and the saves that some of them made."""

    targets: Array
    ganging_up: Array
    damage: Array
    strength_saves: Saves
    wil_saves: Saves


def land(field: Field, turn: Turn, attacks: Attacks, dice: BattleDice) -> Hits:
    """Applies a turn's attacks to the field."""
    targets, best, ganging_up = _one_hit_each(field, turn, attacks)
    damage = strike.one_hit(best, ganging_up)
    before = field.strength.take(targets)
    hp, strength = strike.take_damage(field.hp.take(targets), before, damage)
    field.hp[targets], field.strength[targets] = hp, strength
    field.heads[targets.compress(strength == 0)] = 0

    hurt = strike.must_save(before, strength).nonzero()[0]
    strength_saves = _save(dice, turn, STR_SAVE, targets.take(hurt), strength.take(hurt))
    failed = strength_saves.cells.compress(~strength_saves.passed)
    # Halving rounds down, which also takes an individual out of the fight.
    field.heads[failed] = halved = field.heads.take(failed) // 2

    shaken = failed.compress((halved > 0) & ~field.roster.fearless.take(field.rows_of(failed)))
    wil_saves = _save(dice, turn, WIL_SAVE, shaken, _wil(field, shaken))
    broke = shaken.compress(~wil_saves.passed)
    field.broken[broke], field.heads[broke] = field.heads.take(broke), 0
    return Hits(targets, ganging_up, damage, strength_saves, wil_saves)


def _one_hit_each(field: Field, turn: Turn, attacks: Attacks) -> tuple[Array, Array, Array]:
    """Each target's cell, its attackers' best result, and their bonus for ganging up."""
    foes, positions, results, heads = turn.foes, attacks.positions, attacks.results, attacks.heads
    if np.count_nonzero(attacks.effective) < len(positions):
        counted = attacks.effective.nonzero()[0]
        positions, results, heads = positions.take(counted), results.take(counted), heads.take(counted)
    if turn.own.depth == 1:
        return foes.cells.take(positions), results, np.zeros(len(results), np.int16)
    attackers, together = np.bincount(positions).astype(np.int16), np.zeros(foes.cells.size, heads.dtype)
    np.add.at(together, positions, heads)
    best = np.full(foes.cells.size, _WORSE_THAN_ANY, np.int16)
    np.maximum.at(best, positions, results)
    struck = (attackers > 0).nonzero()[0]
    bonus = _ganging_up(attackers.take(struck), together.take(struck), foes.heads.take(struck))
    return foes.cells.take(struck), best.take(struck), bonus


def _ganging_up(attackers: Array, heads: Array, target_heads: Array) -> Array:
    """Ruling: at most the attackers' heads ÷ the target's, which never binds for an individual."""
    bonus: Array = np.minimum(strike.ganging_up(attackers), outnumbering(heads, target_heads))
    return bonus


def _wil(field: Field, cells: Array) -> Array:
    """The WIL of a commander who is still in the fight replaces a unit's if it is higher."""
    wil: Array = field.roster.wil.take(field.rows_of(cells))
    if field.roster.any_individual:
        commanders = cells + field.to_commander.take(cells)
        lent = field.roster.wil.take(field.rows_of(commanders)) * (field.heads[commanders] > 0)
        wil = np.maximum(wil, lent)
    return wil


def _save(dice: BattleDice, turn: Turn, number: int, cells: Array, scores: Array) -> Saves:
    if not len(cells):
        return Saves(cells, scores, scores, np.zeros(0, np.bool_))
    (faces,) = dice.roll(turn.round_number, cells, {number: np.full(len(cells), strike.SAVE_DIE, np.int16)})
    return Saves(cells, faces, scores, strike.passes_save(faces, scores))
