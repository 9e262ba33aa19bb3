"""Which victories earn training."""

from collections.abc import Sequence
from fractions import Fraction

from domains.rules.battle.rules import WarRules, kit_price, strength
from domains.rules.battle.troops import Unit
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Clash
from domains.rules.realm.marches.troops_and_engines import heads_of


def teaches(clash: Clash, victor: Side, rules: WarRules) -> bool:
    """Whether the beaten side was at least as strong as the victors.

    Ruling: under ``casualties``, a domain's troops count in full only with kit of half the price of the
    victors', and otherwise in proportion. So a friend cannot stage a defeat with an unarmed levy.
    """
    won, lost = (clash.battle.force(side).units for side in (victor, victor.enemy))
    fair = _mean_price(won, rules) / 2 if rules.casualties and clash.leader(victor.enemy) else 0
    return sum(strength([it], rules) * _part(it, fair, rules) for it in lost) >= strength(won, rules)


def _mean_price(units: Sequence[Unit], rules: WarRules) -> Fraction:
    plain = [unit for unit in units if not unit.traits]
    return Fraction(sum(it.count * kit_price(it.kit, rules) for it in plain), heads_of(plain) or 1)


def _part(unit: Unit, fair: Fraction | int, rules: WarRules) -> Fraction | int:
    """Characters and monsters are not judged by their kit."""
    return min(Fraction(kit_price(unit.kit, rules)) / fair, Fraction(1)) if fair and not unit.traits else 1
