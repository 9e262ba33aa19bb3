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
    stance: Array = by_situation.take(field.row.take(cells) + situation * np.intp(roster.size))
    stance *= turn.own.heads > 0
    if rulings:
        stance[(stance == Stance.BATTER) & (rulings.target[cells] != AS_RULED)] = Stance.SHOOT
    return stance


def pair_off(field: Field, turn: Turn, stance: Array, rulings: Rulings | None) -> Pairs:
    """Targets are fixed at the start of the turn."""
    attacking, open_heads = (stance == Stance.MELEE) | (stance == Stance.SHOOT), _open_to_attack(field, turn)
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
    rows = field.rows_of(turn.foes.cells)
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
    if depth == 1:
        attackers = (attacking & (heads > 0)).ravel().nonzero()[0]
        return Pairs(attackers, attackers if attacking.shape[1] == 1 else attackers // attacking.shape[1])
    targets = _count(heads > 0)
    attacking = attacking if targets.all() else attacking & (targets > 0)[:, None]
    wanted = _count(attacking)
    enough = wanted + targets - 1 if already is None else wanted + targets - 1 + _count(already)
    claims = _claims(heads, enough * (wanted > 0), already)[:, : attacking.shape[1]]
    chosen = places_in(claims) + np.arange(0, battles * depth, depth)[:, None]
    return Pairs(attacking.ravel().nonzero()[0], chosen[_first(wanted, chosen.shape[1])])


def _claims(heads: Array, shares: Array, already: Array | None) -> Array:
    """As sorted keys: every claim to at least one of so many equal shares of a battle's heads, and some more.

    Rounding costs each target less than one claim. Every product is below 2⁵³, so the floats are exact.
    """
    weights = heads.astype(np.float64)
    counts = (weights * ((shares + 0.5) / np.maximum(weights.sum(axis=1), 1))[:, None]).max(axis=0).astype(np.intp)
    ranks = np.repeat(np.arange(len(counts)), counts)
    divisors = np.arange(1.0, len(ranks) + 1) - (counts.cumsum() - counts).take(ranks)
    if already is not None:
        divisors = divisors + already.take(ranks, axis=1)
    # Two claims that differ do so by at least 1 ÷ the product of their divisors.
    weights *= divisors.max(initial=1) ** 2
    claims = weights.take(ranks, axis=1)
    claims /= divisors
    keys = sort_keys(claims, ranks)
    keys.sort()
    return keys

def _count(figures: Array) -> Array:
    """The sum for each battle. ``sum`` is several times as slow on short rows."""
    counted: Array = np.einsum("ij->i", figures, dtype=np.intp)
    return counted


def _first(counts: Array, depth: int) -> Array:
    """Marks so many places of each battle."""
    return np.arange(depth, dtype=np.int16) < counts.astype(np.int16)[:, None]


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
    in_reach = roster.individual.take(field.rows_of(foes.cells)) & (open_heads > 0)
    if not in_reach.any():
        return pairs
    sweeps = (~roster.individual | roster.blast).take(field.rows_of(turn.own.cells.take(pairs.attackers)))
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
