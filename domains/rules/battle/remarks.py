"""What can be said before a battle of engines that will not shoot."""

from collections.abc import Iterable, Iterator

import numpy as np

from domains.rules.battle.attacks import engines_needed
from domains.rules.battle.battle import SIDES
from domains.rules.battle.muster import Army, Body, Muster
from domains.rules.battle.rules import SHOTS_IN_RESERVE, WarRules, shot_reserve
from domains.rules.battle.troops import Battery


def remarks_on_engines(muster: Muster, rules: WarRules) -> Iterator[str]:
    for side, army, enemy in zip(SIDES, muster.armies, reversed(muster.armies), strict=True):
        for battery in army.force.idle:
            yield f"The {side}’s {lack_of_shots(battery, rules)}."
        for body in army.bodies:
            if body.engines and (told := _too_few(army, body, enemy)):
                yield f"The {side}’s {told}"


def idle_batteries(batteries: Iterable[Battery], treasury: int, rules: WarRules) -> list[Battery]:
    """Ruling: a battery takes part only if the treasury holds its reserve of shots."""
    return [each for each in batteries if shot_reserve(each, rules) > treasury]


def remarks_on_shots(batteries: Iterable[Battery], treasury: int, rules: WarRules) -> list[str]:
    return [f"The {lack_of_shots(each, rules)}." for each in idle_batteries(batteries, treasury, rules)]


def lack_of_shots(battery: Battery, rules: WarRules) -> str:
    """Words that follow “The” or a possessive, with no full stop."""
    return (
        f"{battery.engine} battery ({battery.count:,}) will take no part unless the treasury holds "
        f"{shot_reserve(battery, rules):,}s, the price of {SHOTS_IN_RESERVE} shots an engine"
    )


def _too_few(army: Army, battery: Body, enemy: Army) -> str | None:
    largest = max(filter(enemy.exposed, enemy.bodies), key=lambda body: body.heads, default=None)
    if largest is None or (needed := int(engines_needed(np.asarray(largest.heads)))) <= battery.engines:
        return None
    return (
        f"{army.name_of(battery)} ({battery.engines:,}) is too small to harm {enemy.name_of(largest)} "
        f"({largest.heads:,}), and spends no shot on them: {needed:,} engines would be needed."
    )
