"""An order with each grade of kit that a steward might buy for it: the price, and the chance of losing."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from domains.rules.battle.troops import Tier
from domains.rules.realm.army.upkeep import upkeep_for
from domains.rules.realm.construction.buildings import with_incomes
from domains.rules.realm.construction.timeline import Almanac, due_at_close
from domains.rules.realm.domain import Domain
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stewards.danger import Danger
from domains.rules.realm.stewards.doctrine import Doctrine
from domains.rules.realm.stewards.guard import Levy, chance_to_lose, joined
from domains.rules.realm.stewards.policy import Policy
from domains.rules.realm.stewards.prospects import Prospect

#: A levy costs a SIZ however small it is.
LEAST_SHARE = 0.25
#: A tier of no more than this share of the other counts for little, and is raised only in need.
HANDFUL = 0.1


class Option(NamedTuple):
    prospect: Prospect
    #: Of kit, for the army and any levy, and its price.
    grade: int
    price: int
    levy: Levy
    #: The chance of falling to the open revolt, and to the next.
    now: float
    later: float


class Options:
    def __init__(self, domain: Domain, month: int, doctrine: Doctrine, policy: Policy) -> None:
        self.domain, self.doctrine, self.policy = domain, doctrine, policy
        self.danger, rules = Danger(domain, month, doctrine), doctrine.rules
        self.paid = bool(rules.realm.upkeep_per_head)
        self.upkeep = upkeep_for(domain.troops, rules) if self.paid else 0
        #: Ruling: money that the close owes to others is spent only against an open revolt.
        self.dues = self.danger.owed + self.upkeep + _builders_due(domain, month, rules)
        #: The grade of kit that an open revolt calls for.
        self.floor = 0

    def of(self, prospect: Prospect, budget: float, *, hopeful: bool = False) -> Iterator[Option]:
        """From the least kit to the most that it can afford. A ``hopeful`` one arms further for a revolt."""
        danger, treasury, bought = self.danger, self.domain.treasury, -1
        unarmed = self._levy(prospect, 0, in_need=hopeful or bool(danger.rebels)) if prospect.levy else ()
        for grade in range(self.floor, len(self.doctrine.armoury.grades)):
            troops, price = danger.later[grade]
            levy = unarmed
            if unarmed:
                kind, heads = unarmed[0][0].refits[grade][0], unarmed[0][1]
                levy, price = [(kind, heads), *unarmed[1:]], price + kind.price * heads
            if price + prospect.cost > (budget if grade > self.floor else treasury):
                return
            if price == bought:
                continue
            bought, left = price, treasury - price - prospect.cost + prospect.income
            falls, now, later = 0.0, 1.0, 1.0
            if self.paid:
                now, later = danger.paid_shares(left, sum(n for _, n in levy), self._next_tax(prospect))
            if danger.rebels:
                falls = chance_to_lose(joined(danger.now[grade][0], levy), danger.rebels, now)
            if not (prospect.risings or danger.waiting):
                rises = 0.0
            elif hopeful:
                rises = self.when_armed_in_time(prospect, grade, levy, left - self.dues, later)
            else:
                rises = danger.of_rising(prospect, joined(troops, levy), later)
            yield Option(prospect, grade, price, levy, falls, rises)

    def unarmed(self, prospect: Prospect) -> Option:
        """For an order that stirs up no revolt, when none is open."""
        return Option(prospect, 0, 0, self._levy(prospect, 0, in_need=False) if prospect.levy else (), 0, 0)

    def when_armed_in_time(
        self, prospect: Prospect, grade: int, levy: Levy, left: int, share: float
    ) -> float:
        """The chance of losing, with the best kit that is affordable from this grade on."""
        guard = self.danger.later
        most = guard[grade][1] + max(left, 0)
        while grade + 1 < len(self.doctrine.armoury.grades) and guard[grade + 1][1] <= most:
            grade += 1
        return self.danger.of_rising(prospect, joined(guard[grade][0], levy), share, wary=False)

    def when_levied_in_time(self, prospect: Prospect, money: int) -> float:
        """The same, if only a levy at the SIZ below meets the revolt, with this much for its kit."""
        grades, below = range(len(self.doctrine.armoury.grades)), self.danger.prospects[self.domain.siz - 1]
        levies = [self._levy(levy, grade, in_need=True) for levy in below.levies[:1] for grade in grades]
        affordable = [joined([], each) for each in levies if each[0][0].price * each[0][1] <= money]
        return min(self.danger.of_rising(prospect, each, wary=False) for each in [[], *affordable])

    def _levy(self, prospect: Prospect, grade: int, *, in_need: bool) -> Levy:
        """Ruling: it raises all it can, or under upkeep what it lacks. Only the larger tier is armed."""
        recruits, share = self.doctrine.armoury.recruits, self.share_to_raise(prospect)
        (tier, most), *others = prospect.levy
        levy = [(recruits[tier].refits[grade][0], ceil(share * most))]
        for tier, heads in others:
            if in_need or heads > HANDFUL * most:
                levy.append((recruits[tier], ceil(share * heads)))
        return levy

    def share_to_raise(self, levy: Prospect) -> float:
        domain, doctrine = self.domain, self.doctrine
        if not self.paid:
            return 1
        grade, price, heads_a_rebel = doctrine.establishment
        rebels = max(self.policy.most_rebels(domain.siz, 1), self.danger.rebels)
        if rebels * heads_a_rebel * price > domain.treasury:
            heads_a_rebel = doctrine.establishment_at(min(grade, 1)).heads_a_rebel
        usual = doctrine.armoury.recruits[Tier.CONSCRIPT].refits[grade][0].fighters
        held = sum(heads for fighters, heads in self.danger.later[grade][0] if fighters is usual)
        return min(max((rebels * heads_a_rebel - held) / levy.levy[0][1], LEAST_SHARE), 1)

    def _next_tax(self, prospect: Prospect) -> int:
        """What could pay the troops after a revolt."""
        taxation = self.danger.prospects[min(prospect.ends)[0]].taxation
        return taxation.income if taxation else 0


def _builders_due(domain: Domain, month: int, rules: Rulebook) -> int:
    """Ruling: a steward does not save up for a project whose price the treasury is short of."""
    works, calendar = domain.holdings.works, rules.calendar
    if not (works.projects or works.structures):
        return 0
    due = 0
    if works.projects:
        due = due_at_close(works.projects, Almanac(month, calendar.days_in(month), calendar))
    upkeep = sum(
        each.terms.upkeep - each.terms.income for each in with_incomes(works, rules.realm).structures
    )
    return max(upkeep, 0) + (due if due <= domain.treasury else 0)
