"""Who attacks whom in a turn."""

from typing import NamedTuple

import numpy as np

from domains.rules.battle.field import AS_RULED, Array, Field, Rulings, Turn
from domains.rules.battle.profiles import Situation, Stance

# A sort key holds a figure above its last byte, and in that byte a place that wins ties by being low.
_BYTE = 8
_LAST = 255
# Enough binary places to order any two shares of heads exactly.
_PLACES = 16


class Pairs(NamedTuple):
    """Attackers and their targets, as positions in the turn's flattened ``own`` and ``foes``."""

    attackers: Array
    targets: Array
    #: See ``BattleDice.roll``.
    swings: Array | None = None


def stances(field: Field, turn: Turn, rulings: Rulings | None) -> Array:
    """What each cell of the acting side does."""
    roster = field.roster
    situation: Array | int = Situation.APPROACH.value
    if turn.round_number > 1:
        situation = field.engaged.take(turn.own) if roster.any_missile else Situation.FREE.value
    if turn.walled is not None:
        situation = np.where(turn.walled, Situation.WALLED.value, situation)
    by_situation = roster.stances[turn.round_number % 2]
    stance: Array = by_situation.take(field.row.take(turn.own) + situation * roster.size)
    stance *= field.heads.take(turn.own) > 0
    if rulings:
        stance[(stance == Stance.BATTER) & (rulings.target[turn.own] != AS_RULED)] = Stance.SHOOT
    return stance


def pair_off(field: Field, turn: Turn, stance: Array, rulings: Rulings | None) -> Pairs:
    """Targets are fixed at the start of the turn."""
    attacking = (stance == Stance.MELEE) | (stance == Stance.SHOOT)
    if field.width == 1 and turn.walled is None and not field.roster.any_individual:
        duels = attacking.ravel().nonzero()[0]
        return Pairs(duels, duels)
    heads, open_heads = field.heads.take(turn.own) * attacking, _open_to_attack(field, turn)
    if rulings is None:
        pairs = choose_targets(heads, open_heads)
    else:
        pairs = _with_named_targets(heads, open_heads, rulings.target[turn.own])
    return _against_each_individual(field, turn, pairs, open_heads) if field.roster.any_individual else pairs


def _open_to_attack(field: Field, turn: Turn) -> Array:
    """The heads of each enemy that may be targeted. Behind a wall, only those with missiles may."""
    roster, rows = field.roster, field.row.take(turn.foes)
    exposed = roster.exposed.take(rows)
    if turn.walled is not None:
        in_sight = roster.attacking | roster.has_missile[turn.round_number % 2]
        exposed &= in_sight.take(rows) | ~turn.walled
    heads: Array = field.heads.take(turn.foes) * exposed
    return heads


def ranked(heads: Array) -> tuple[Array, Array]:
    """Each column's slots and their heads, largest first, ties in listed order."""
    keys = np.arange(len(heads))[:, None] - (heads << _BYTE)
    keys.sort(axis=0)
    return keys & _LAST, -(keys >> _BYTE)


def choose_targets(attackers: Array, targets: Array, already: Array | None = None) -> Pairs:
    """In order of rank, each attacker takes the target with the most heads ÷ (1 + attackers it has)."""
    width = attackers.shape[1]
    columns = np.arange(width)
    attacker_slots, attacker_heads = ranked(attackers)
    target_slots, target_heads = ranked(targets)
    acts = (attacker_heads > 0) & (target_heads[0] > 0)
    weights = target_heads << _PLACES
    if already is None:
        divisors, shares = np.ones_like(weights), weights
    else:
        divisors = 1 + np.take_along_axis(already, target_slots, axis=0)
        shares = weights // divisors
    claims = (shares << _BYTE) + (_LAST - np.arange(len(targets)))[:, None]
    picks = np.empty_like(attackers)
    for rank in range(np.count_nonzero(acts.any(axis=1))):
        tie_break = claims.max(axis=0) & _LAST
        picks[rank] = chosen = (_LAST - tie_break) * width + columns
        divisors.ravel()[chosen] = divisor = divisors.take(chosen) + 1
        claims.ravel()[chosen] = (weights.take(chosen) // divisor << _BYTE) + tie_break
    acting = acts.ravel().nonzero()[0]
    return Pairs(
        (attacker_slots * width + columns).take(acting),
        (target_slots * width + columns).take(picks.take(acting)),
    )


def _with_named_targets(heads: Array, open_heads: Array, named: Array) -> Pairs:
    """The GM's targets are taken first, and the other attackers choose around them."""
    obeys = (heads > 0) & (named != AS_RULED)
    attackers, width = np.flatnonzero(obeys), heads.shape[1]
    targets = named.take(attackers) * width + attackers % width
    already = np.bincount(targets, minlength=heads.size).reshape(heads.shape)
    others = choose_targets(heads * ~obeys, open_heads, already)
    return Pairs(np.concatenate([attackers, others.attackers]), np.concatenate([targets, others.targets]))


def _against_each_individual(field: Field, turn: Turn, pairs: Pairs, open_heads: Array) -> Pairs:
    """A unit that attacks individuals rolls against each of them. Ruling: so does an individual's Blast."""
    roster, width = field.roster, len(turn.battles)
    sweeps = (~roster.individual | roster.blast).take(field.row.take(turn.own.take(pairs.attackers)))
    in_reach = roster.individual.take(field.row.take(turn.foes)) & (open_heads > 0)
    sweeps &= in_reach.take(pairs.targets)
    if not sweeps.any():
        return pairs
    sweepers = pairs.attackers[sweeps]
    columns = sweepers % width
    which, slots = in_reach[:, columns].T.nonzero()
    return Pairs(
        np.concatenate([pairs.attackers[~sweeps], sweepers[which]]),
        np.concatenate([pairs.targets[~sweeps], slots * width + columns[which]]),
        np.concatenate([np.zeros(np.count_nonzero(~sweeps), np.intp), slots + 1]),
    )
