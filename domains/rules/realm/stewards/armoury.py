"""Kinds of troops: how they fare against rebels, which the real resolver fills in, and how to arm them."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache

from domains.rules.base.refusal import Illegal
from domains.rules.battle.attacks import HOPELESS_ODDS, MOST_NUMBERS
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.estimates import chances_of_winning
from domains.rules.battle.profiles import Profile, unit_profile
from domains.rules.battle.rules import WarRules, hit_points, kit_price
from domains.rules.battle.troops import MOST_KIT, Kit, Tier, Traits, Unit
from domains.rules.characters.systems.itdr.kit import KitTable
from domains.rules.realm.army.units import idle_shields, refit_price
from domains.rules.realm.revolts import rebel_unit

REBELS = 6_000
#: The fewest heads, against so many rebels, for each bonus that numbers give.
FEWER = (REBELS // HOPELESS_ODDS, *(REBELS // times + 1 for times in range(MOST_NUMBERS, 1, -1)))
MORE = tuple(REBELS * times for times in range(1, MOST_NUMBERS + 1))
HEADS = FEWER + MORE
_NUMBERS = tuple(heads / REBELS for heads in HEADS)
#: Only a small chance needs many trials.
FEW_TRIALS, MANY_TRIALS, SMALL = 100, 2_000, 0.15
#: Past a chance this rare, trials tell little. Each further step in numbers leaves about this share.
RARE, TAIL = 0.01, 0.15
MOST_KINDS = 4_096


class Fighters:
    """Troops of one profile, who fight as one."""

    def __init__(self, unit: Unit, wound: int, rules: WarRules) -> None:
        self._unit, self._wound, self._rules = unit, wound, rules
        #: By the step in numbers.
        self._chances: dict[int, float] = {0: 1}
        self._begun = False

    def chance_to_lose(self, heads_a_rebel: float) -> float:
        """Alone against a revolt. Their numbers count as the step of ``HEADS`` below."""
        step = bisect_right(_NUMBERS, heads_a_rebel)
        return self._chances.get(step) or self._at(step)

    def _at(self, step: int) -> float:
        known = self._chances
        if not self._begun:
            rough = self._fought(HEADS[: len(FEWER) + 2], FEW_TRIALS)
            known.update({number: each for number, each in enumerate(rough, 1) if each >= SMALL})
            self._begun = True
        if step not in known:
            most, chance = self._at(step - 1), 0.0
            if most >= RARE:
                (chance,) = self._fought([HEADS[step - 1]], MANY_TRIALS)
            known[step] = min(chance, most) if chance else min(most * TAIL, 1 / MANY_TRIALS)
        return known[step]

    def _fought(self, counts: Iterable[int], trials: int) -> list[float]:
        rebels, wounds = Force((rebel_unit(REBELS),)), {self._unit.id: self._wound}
        battles = [Battle(rebels, Force((replace(self._unit, count=heads),), wounds)) for heads in counts]
        return chances_of_winning(battles, self._rules, trials)


class TroopType:
    """A tier with its kit."""

    def __init__(self, unit: Unit, wound: int, armoury: "Armoury") -> None:
        self.unit, self._wound, self._armoury = unit, wound, armoury
        self.fighters = armoury.fighters(unit, wound)
        self.hp, self.price = hit_points(unit, armoury.rules), kit_price(unit.kit, armoury.rules)

    @cached_property
    def refits(self) -> tuple[tuple["TroopType", int], ...]:
        """For each grade of kit: what they become, and the price a head. Monsters are left as they are."""
        armoury, found = self._armoury, [(self, 0)]
        for grade in armoury.grades[1:]:
            kit = None if self.unit.traits else _improved(self.unit.kit, grade, armoury.rules)
            better = self if kit is None else armoury.kind(replace(self.unit, kit=kit), self._wound)
            if better.fighters is found[-1][0].fighters or better is self:
                found.append(found[-1])
            else:
                found.append((better, refit_price(self.unit, better.unit.kit, armoury.rules)))
        return tuple(found)

    @cached_property
    def at_best(self) -> Fighters:
        return self.refits[-1][0].fighters


class Armoury:
    """It is filled in as it is asked, and no figure depends on what was asked before."""

    def __init__(self, rules: WarRules) -> None:
        self.rules = rules
        #: The kits that a steward buys, from none to the best.
        self.grades = _grades(rules)
        self._kinds: dict[tuple[Tier, Kit, Traits | None, int], TroopType] = {}
        self._fighters: dict[tuple[Profile, int], Fighters] = {}

    def kind(self, unit: Unit, wound: int = 0) -> TroopType:
        key = unit.tier, unit.kit, unit.traits, wound
        return self._kinds.get(key) or self._kinds.setdefault(
            key, TroopType(replace(unit, id="troops", count=1), wound, self)
        )

    def fighters(self, unit: Unit, wound: int) -> Fighters:
        key = unit_profile(unit, self.rules), wound
        return self._fighters.setdefault(key, Fighters(unit, wound, self.rules))

    @cached_property
    def recruits(self) -> dict[Tier, TroopType]:
        return {tier: self.kind(Unit("levy", "Levy", tier, 1)) for tier in Tier}

    @property
    def overgrown(self) -> bool:
        return len(self._kinds) > MOST_KINDS


def armoury_for(rules: WarRules) -> Armoury:
    """All campaigns with the same tables of war share one."""
    tables = rules.model_dump_json()
    if _armoury(tables).overgrown:
        _armoury.cache_clear()
    return _armoury(tables)


@lru_cache(maxsize=8)
def _armoury(tables: str) -> Armoury:
    return Armoury(WarRules.model_validate_json(tables))


def _grades(rules: WarRules) -> tuple[Kit, ...]:
    """Ruling: the cheapest weapon and missile; then armour; a shield, with a weapon to suit; and a mount."""
    table, prices = rules.kit, rules.kit.prices

    def cheapest(names: Iterable[str]) -> Kit:
        # Of those that cost alike, a levy takes the one that it would be expected to carry.
        return tuple(sorted(names, key=lambda name: (prices[name], name not in ("club", "spear")))[:1])

    club, bow = cheapest(table.melee), cheapest(table.missiles)
    suit = cheapest(name for name, each in table.armour.items() if each.takes_shield)
    spear = cheapest(name for name, each in table.melee.items() if each.light_die)
    foot = spear + bow + suit + cheapest(table.shields)
    return tuple(dict.fromkeys([(), club + bow, club + bow + suit, foot, foot + cheapest(table.mounts)]))


def _improved(kit: Kit, grade: Kit, rules: WarRules) -> Kit | None:
    """Ruling: a thing is laid down only for a dearer one of its sort. None if the result does not fit."""
    prices, made = rules.kit.prices, list(kit)
    for item in grade:
        own = [each for each in made if each in _sort_of(item, rules.kit)]
        if all(prices[each] < prices[item] for each in own):
            made = [each for each in made if each not in own] + [item]
    try:
        idle = {shield for shield, _ in idle_shields(made, rules) if shield not in kit}
        kit_price(fitting := tuple(each for each in made if each not in idle), rules)
    except Illegal:
        return None
    return fitting if len(fitting) <= MOST_KIT else None


def _sort_of(item: str, table: KitTable) -> Mapping[str, object]:
    return next(group for group in table.groups if item in group)
