"""All that stewards know of a rulebook. It is worked out as it is asked for, and shared by every domain."""

from functools import cached_property, partial
from math import ceil
from typing import NamedTuple

from domains.rules.battle.troops import Tier
from domains.rules.realm.calendar import Calendar
from domains.rules.realm.construction.buildings import effects_on
from domains.rules.realm.domain import Domain
from domains.rules.realm.effects.terms import modifiers
from domains.rules.realm.plans import Steward
from domains.rules.realm.rulebook import RealmRules, Rulebook
from domains.rules.realm.stewards.armoury import MORE, REBELS, Armoury, armoury_for
from domains.rules.realm.stewards.guard import LEFT, chance_to_lose
from domains.rules.realm.stewards.policy import Policy
from domains.rules.realm.stewards.prospects import UNMODIFIED, Known, Modifiers, Prospects

#: The chance of losing the domain that a steward takes in a month without a second thought.
SAFE = 0.00015
#: The same for one fight. About one month in three brings a revolt.
SAFE_FIGHT = 3.3 * SAFE
#: An effect that still counts after so many months is planned for as if it never ended.
LASTING = 12
#: A levy costs a SIZ and a month, which is about this many months' tax.
LEVY_MONTHS = 2
#: The months over which the price of raising and arming troops is spread.
SERVICE = 60
#: Troops are paid in calm months too, so a month that needs them bears this many months' upkeep.
IDLE_PAY = {Steward.WEALTH: 1.8, Steward.GROWTH: 3.6}
#: However dear troops are to raise, those that a domain has are worth using.
MOST_WEAR = 0.25
MOST_KEPT = 64


class Establishment(NamedTuple):
    """Conscripts who are safe against a revolt."""

    grade: int
    #: The price of the kit, a head.
    price: int
    heads_a_rebel: float


class Doctrine:
    def __init__(self, rules: Rulebook, armoury: Armoury) -> None:
        self.rules, self.armoury = rules, armoury
        self._known: Known = {}
        self.plain = Prospects(rules, UNMODIFIED, self._known)
        self._modified: dict[Modifiers, Prospects] = {}
        self._policies: dict[tuple[Steward, Modifiers], Policy] = {}
        self._establishments: dict[int, Establishment] = {}

    def prospects(self, domain: Domain, month: int) -> Prospects:
        if not (effects := effects_on(domain, self.rules.realm)):
            return self.plain
        if (key := modifiers(effects, month)) == UNMODIFIED:
            return self.plain
        if key not in self._modified:
            self._modified[key] = Prospects(self.rules, key, self._known)
        return self._modified[key]

    def policy(self, goal: Steward, domain: Domain, month: int) -> Policy:
        lasting = self.prospects(domain, month + LASTING)
        key = goal, lasting.modifiers
        if key not in self._policies:
            self._policies[key] = Policy(goal, lasting, partial(self._keep, goal))
        return self._policies[key]

    def establishment_at(self, grade: int) -> Establishment:
        if grade not in self._establishments:
            kind, price = self.armoury.recruits[Tier.CONSCRIPT].refits[grade]
            counts = sorted([*MORE, *(ceil(each / LEFT) for each in MORE)])
            safe = (
                n for n in counts if chance_to_lose([(kind.fighters, n)], REBELS, wary=True) <= SAFE_FIGHT
            )
            self._establishments[grade] = Establishment(grade, price, next(safe, counts[-1]) / REBELS)
        return self._establishments[grade]

    @cached_property
    def establishment(self) -> Establishment:
        """The cheapest. Ruling: it has weapons unless they are dear, since they count against raiders too."""
        unarmed = self._levy_price + self.rules.realm.upkeep_per_head * SERVICE
        prices = [price for _, price in self.armoury.recruits[Tier.CONSCRIPT].refits]
        best = self.establishment_at(int(len(prices) > 1 and 2 * prices[1] <= unarmed))
        for grade in range(best.grade + 1, len(prices)):
            most = best.heads_a_rebel * (unarmed + best.price) / (unarmed + prices[grade])
            # Nobody is safe without twice the rebels' numbers, so a dear grade need not be tried in battle.
            if most > 2 and self.establishment_at(grade).heads_a_rebel < most:
                best = self.establishment_at(grade)
        return best

    @property
    def overgrown(self) -> bool:
        return len(self._modified) > MOST_KEPT**2

    @property
    def _levy_price(self) -> float:
        """A head."""
        realm = self.rules.realm
        return LEVY_MONTHS * realm.tax_per_head / max(realm.conscript_share + realm.soldier_share, 0.001)

    def _keep(self, goal: Steward, rebels: int) -> tuple[float, float]:
        if not rebels:
            return 0, 0
        realm, heads = self.rules.realm, rebels * self.establishment.heads_a_rebel
        upkeep = heads * realm.upkeep_per_head * IDLE_PAY[goal]
        wear = heads * (self._levy_price + self.establishment.price) / SERVICE
        return upkeep, upkeep + min(wear, MOST_WEAR * realm.tax_per_head * rebels / realm.revolt_share)


_known: dict[tuple[RealmRules, Calendar, Armoury], Doctrine] = {}


def doctrine_for(rules: Rulebook) -> Doctrine:
    """Stewards read only these parts of a rulebook. Ask once for many domains: comparing them is slow."""
    key = rules.realm, rules.calendar, armoury_for(rules.war)
    found = _known.get(key)
    if found is None or found.overgrown:
        if len(_known) >= MOST_KEPT:
            _known.clear()
        found = _known[key] = Doctrine(rules, key[2])
    return found
