"""Engines against a wall."""

from typing import NamedTuple

import numpy as np

from domains.rules.base import limits
from domains.rules.battle.attacks import Throw, throw
from domains.rules.battle.field import Array, Field, Rulings
from domains.rules.battle.generator import BattleDice
from domains.rules.battle.muster import HEADS_AN_ENGINE
from domains.rules.battle.profiles import Stance
from domains.rules.battle.ranks import Turn
from domains.rules.characters.systems.itdr import strike


class Bombardment(NamedTuple):
    #: One entry for each battery.
    batteries: Array
    throw: Throw
    #: One entry for each wall that was shot at.
    ganging_up: Array
    damage: Array


def batter(
    field: Field, turn: Turn, stance: Array, dice: BattleDice, rulings: Rulings | None
) -> Bombardment | None:
    """All engines make one hit: a die each, the highest, +1 for each further engine, less Armour."""
    positions = turn.own.in_listed_order(stance == Stance.BATTER)
    if not len(positions):
        return None
    cells, columns = turn.own.cells.take(positions), positions // turn.own.depth
    engines = field.heads.take(cells) // HEADS_AN_ENGINE
    die = field.roster.dice[0].take(field.rows_of(cells) + field.roster.size)
    # Ruling: a battery rolls no more dice than one roll may hold. By then its top face is all but certain.
    pool = {n: die * (engines > n) for n in range(min(engines.max(), limits.DICE_IN_A_ROLL))}
    impaired = enhanced = nobody = np.zeros(len(cells), np.bool_)
    if rulings:
        impaired, enhanced = rulings.edges(cells, impaired, enhanced)
    thrown = throw(dice, turn, cells, pool, impaired, enhanced, ~nobody)
    field.volleys[cells] += 1

    highest = np.zeros(len(turn.battles), np.int16)
    np.maximum.at(highest, columns, thrown.highest)
    struck = highest.nonzero()[0]
    battles = turn.battles.take(struck)
    ganging_up = strike.ganging_up(np.bincount(columns, engines).take(struck)).astype(np.int16)
    damage = strike.one_hit(strike.less_armour(highest[struck], field.wall_armour[battles]), ganging_up)
    field.wall_hp[battles] = strike.at_least(field.wall_hp[battles] - damage, 0)
    return Bombardment(cells, thrown, ganging_up, damage)
