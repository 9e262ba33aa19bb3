"""Who attacks whom in a turn."""

from typing import NamedTuple

import numpy as np

from domains.rules.battle.field import AS_RULED, Array, Field, Rulings
from domains.rules.battle.profiles import Situation, Stance
from domains.rules.battle.ranks import Turn, places_in, sort_keys


class Pairs(NamedTuple):
    """Attackers and their targets, as positions in the turn's ``own`` and ``foes``."""

    attackers: Array
    targets: Array
    #: See ``BattleDice.roll``.
    swings: Array | None = None


def stances(field: Field, turn: Turn, rulings: Rulings | None) -> Array:
    """What each position of the acting side does."""
    roster, cells = field.roster, turn.own.cells
    situation: Array | int = Situation.APPROACH.value
    if turn.round_number > 1:
        situation = field.engaged.take(cells) if roster.any_missile else Situation.FREE.value
    if turn.walled is not None:
        situation = np.where(turn.walled[:, None], Situation.WALLED.value, situation)
    by_situation = roster.stances[turn.round_number % 2]
    stance: Array = by_situation.take(turn.own.rows + situation * roster.size)
    stance *= turn.own.heads > 0
    if rulings:
        stance[(stance == Stance.BATTER) & (rulings.target[cells] != AS_RULED)] = Stance.SHOOT
    return stance


def pair_off(field: Field, turn: Turn, stance: Array, rulings: Rulings | None) -> Pairs:
    """Targets are fixed at the start of the turn."""
    attacking = (stance == Stance.MELEE) | (stance == Stance.SHOOT)
    if turn.own.depth == turn.foes.depth == 1 and turn.walled is None and not field.roster.any_individual:
        duels = attacking.ravel().nonzero()[0]
        return Pairs(duels, duels)
    open_heads = _open_to_attack(field, turn)
    if rulings is None:
        pairs = choose_targets(attacking, open_heads)
    else:
        pairs = _with_named_targets(turn, attacking, open_heads, rulings.target[turn.own.cells])
    return _against_each_individual(field, turn, pairs, open_heads) if field.roster.any_individual else pairs


def _open_to_attack(field: Field, turn: Turn) -> Array:
    """The heads of each enemy that may be targeted. Behind a wall, only those with missiles may."""
    roster = field.roster
    if roster.all_exposed and turn.walled is None:
        return turn.foes.heads
    rows = turn.foes.rows
    exposed = roster.exposed.take(rows)
    if turn.walled is not None:
        in_sight = roster.attacking | roster.has_missile[turn.round_number % 2]
        exposed &= in_sight.take(rows) | ~turn.walled[:, None]
    heads: Array = turn.foes.heads * exposed
    return heads


def choose_targets(attacking: Array, heads: Array, already: Array | None = None) -> Pairs:
    """In order of rank, each attacker takes the target with the most heads ÷ (1 + attackers it has).

    So a target has a claim on one attacker for its heads ÷ 1, on another for its heads ÷ 2, and so on,
    and the attacker of the nth rank meets the nth highest claim.
    """
    battles, depth = heads.shape
    is_open, first_positions = heads > 0, np.arange(0, battles * depth, depth)
    targets = _count(is_open)
    if np.count_nonzero(targets) < battles:
        attacking = attacking & (targets > 0)[:, None]
    attackers, wanted = attacking.ravel().nonzero()[0], _count(attacking)
    if already is None and not np.count_nonzero(np.minimum(wanted, targets) > 1):
        # With one attacker or one target in each battle, as in a revolt, only the highest claim counts.
        return Pairs(attackers, (first_positions + is_open.argmax(axis=1)).repeat(wanted))
    shares = wanted + targets - 1 + (0 if already is None else already.sum(axis=1))
    claims = _claims(heads, shares * (wanted > 0), already)[:, : attacking.shape[1]]
    met = np.arange(claims.shape[1], dtype=np.int16) < wanted.astype(np.int16)[:, None]
    return Pairs(attackers, first_positions.repeat(wanted) + places_in(claims[met]))


def _claims(heads: Array, shares: Array, already: Array | None) -> Array:
    """Sorted keys of the claims that reach one of so many equal shares of the heads, and of some lower ones.

    Rounding down costs each target less than one claim. The half share makes up for rounding in floats.
    """
    weights = heads.astype(np.float64)
    per_head = (shares + 0.5) / np.maximum(np.einsum("ij->i", weights), 1)
    counts = (weights * per_head[:, None]).max(axis=0).astype(np.intp)
    ranks = np.arange(len(counts)).repeat(counts)
    divisors = np.arange(1.0, len(ranks) + 1) - (counts.cumsum() - counts).take(ranks)
    if already is not None:
        divisors = divisors + already.take(ranks, axis=1)
    # Scaled so, claims that differ do so by at least 1. They stay below 2**53, where floats are exact.
    weights *= divisors.max(initial=1) ** 2
    claims = weights.take(ranks, axis=1)
    claims /= divisors
    keys = sort_keys(claims, ranks)
    keys.sort()
    return keys


def _count(marks: Array) -> Array:
    """For each battle. A side's ranks fit in a byte, and bytes are summed ten times as fast as by ``sum``."""
    counted: Array = np.einsum("ij->i", marks.view(np.uint8)).astype(np.intp)
    return counted


def _with_named_targets(turn: Turn, attacking: Array, open_heads: Array, named: Array) -> Pairs:
    """The GM's targets are taken first, in listed order, and the other attackers choose around them."""
    obeys = attacking & (named != AS_RULED)
    attackers = turn.own.in_listed_order(obeys)
    targets = (turn.foes.cells.ravel() == named.take(attackers)[:, None]).argmax(axis=1)
    already = np.bincount(targets, minlength=open_heads.size).reshape(open_heads.shape)
    others = choose_targets(attacking & ~obeys, open_heads, already)
    return Pairs(np.concatenate([attackers, others.attackers]), np.concatenate([targets, others.targets]))


def _against_each_individual(field: Field, turn: Turn, pairs: Pairs, open_heads: Array) -> Pairs:
    """A unit that attacks individuals rolls against each of them. Ruling: so does an individual's Blast."""
    roster, foes = field.roster, turn.foes
    in_reach = roster.individual.take(foes.rows) & (open_heads > 0)
    if not in_reach.any():
        return pairs
    sweeps = (~roster.individual | roster.blast).take(turn.own.rows.take(pairs.attackers))
    sweeps &= in_reach.take(pairs.targets)
    if not sweeps.any():
        return pairs
    sweepers = pairs.attackers[sweeps]
    battles = sweepers // turn.own.depth
    which, ranks = in_reach[battles].nonzero()
    targets = (battles * foes.depth).take(which) + ranks
    return Pairs(
        np.concatenate([pairs.attackers[~sweeps], sweepers[which]]),
        np.concatenate([pairs.targets[~sweeps], targets]),
        np.concatenate(
            [np.zeros(np.count_nonzero(~sweeps), np.intp), (foes.cells - foes.origins + 1).take(targets)]
        ),
    )
