"""An order with each grade of kit that a steward might buy for it: the price, and the chance of losing."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from domains.rules.battle.troops import Tier
from domains.rules.realm.army.upkeep import upkeep_for
from domains.rules.realm.construction.timeline import Almanac, due_at_close
from domains.rules.realm.domain import Domain
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stewards.armoury import Kind
from domains.rules.realm.stewards.danger import Danger
from domains.rules.realm.stewards.doctrine import Doctrine
from domains.rules.realm.stewards.guard import chance_to_lose
from domains.rules.realm.stewards.policy import CONSCRIPTION, TAXATION, Policy
from domains.rules.realm.stewards.prospects import Prospect

#: A levy costs a SIZ however small it is.
LEAST_SHARE = 0.25
Levy = list[tuple[Kind, int]]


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
        self.upkeep = upkeep_for(domain.troops, rules) if rules.realm.upkeep_per_head else 0
        #: Ruling: money that the close owes to others is spent only against an open revolt.
        self.dues = self.danger.owed + self.upkeep + _builders_due(domain, month, rules)
        #: The grade of kit that an open revolt calls for.
        self.floor = 0

    def of(self, prospect: Prospect, budget: int, *, hopeful: bool = False) -> Iterator[Option]:
        """From the least kit to the most that it can afford. A ``hopeful`` one arms further if a revolt rises."""
        danger, treasury, bought = self.danger, self.domain.treasury, -1
        for grade in range(self.floor, len(self.doctrine.armoury.grades)):
            troops, price = danger.later.armed(grade)
            levy, raised, falls, now, later = [], 0, 0.0, 1.0, 1.0
            if prospect.levy:
                levy = self._levy(prospect, grade)
                price += sum(kind.price * heads for kind, heads in levy)
                raised = sum(heads for _, heads in levy)
            if price + prospect.cost > (budget if grade > self.floor else treasury):
                return
            if price == bought:
                continue
            bought, left = price, treasury - price - prospect.cost + prospect.income
            if self.doctrine.rules.realm.upkeep_per_head:
                now, later = danger.paid_shares(left, raised, self._next_tax(prospect))
            if danger.rebels:
                falls = chance_to_lose(danger.now.armed(grade)[0] + levy, danger.rebels, now)
            if hopeful:
                rises = self.when_armed_in_time(prospect, grade, levy, left - self.dues, later)
            else:
                rises = danger.of_rising(prospect, troops + levy, later)
            yield Option(prospect, grade, price, levy, falls, rises)

    def when_armed_in_time(
        self, prospect: Prospect, grade: int, levy: Levy, left: int, share: float
    ) -> float:
        armed = [self.danger.later.armed(each) for each in range(grade, len(self.doctrine.armoury.grades))]
        affordable = (troops for troops, price in armed if price - armed[0][1] <= max(left, 0))
        return min(self.danger.of_rising(prospect, troops + levy, share, wary=False) for troops in affordable)

    def when_levied_in_time(self, prospect: Prospect, money: int) -> float:
        """The chance of losing, if only a levy at the SIZ below meets the revolt, with this much for kit."""
        levy = self.danger.prospects.of(self.domain.siz - 1, CONSCRIPTION)
        grades = range(len(self.doctrine.armoury.grades)) if levy and levy.levy else ()
        levies = [self._levy(levy, grade) for grade in grades if levy]
        affordable = [each for each in levies if sum(kind.price * heads for kind, heads in each) <= money]
        return min(self.danger.of_rising(prospect, each, wary=False) for each in [[], *affordable])

    def _levy(self, prospect: Prospect, grade: int) -> Levy:
        """Ruling: it raises all it can, or under upkeep what it lacks. Only the larger part is armed."""
        recruits, allowed = self.doctrine.armoury.recruits, dict(prospect.levy)
        main = max(allowed, key=lambda tier: allowed[tier] * recruits[tier].hp)
        share = self.share_to_raise(prospect)
        return [
            (recruits[tier].refits[grade * (tier is main)][0], ceil(share * most))
            for tier, most in allowed.items()
        ]

    def share_to_raise(self, levy: Prospect) -> float:
        domain, doctrine = self.domain, self.doctrine
        if not doctrine.rules.realm.upkeep_per_head:
            return 1
        grade, price, heads_a_rebel = doctrine.establishment
        rebels = max(self.policy.most_rebels(domain.siz, 1), self.danger.rebels)
        if rebels * heads_a_rebel * price > domain.treasury:
            heads_a_rebel = doctrine.establishment_at(min(grade, 1)).heads_a_rebel
        usual = doctrine.armoury.recruits[Tier.CONSCRIPT].refits[grade][0].fighters
        held = sum(heads for kind, heads in self.danger.later.armed(grade)[0] if kind.fighters is usual)
        return min(
            max((rebels * heads_a_rebel - held) / max(heads for _, heads in levy.levy), LEAST_SHARE), 1
        )

    def _next_tax(self, prospect: Prospect) -> int:
        """What could pay the troops after a revolt."""
        taxation = self.danger.prospects.of(min(siz for siz, _ in prospect.ends), TAXATION)
        return taxation.income if taxation else 0


def _builders_due(domain: Domain, month: int, rules: Rulebook) -> int:
    """Ruling: a steward does not save up for a project whose price the treasury is short of."""
    works, calendar = domain.holdings.works, rules.calendar
    if not (works.projects or works.structures):
        return 0
    due = due_at_close(works.projects, Almanac(month, calendar.days_in(month), calendar))
    upkeep = sum(each.terms.upkeep - each.terms.income for each in works.structures)
    return max(upkeep, 0) + (due if due <= domain.treasury else 0)
