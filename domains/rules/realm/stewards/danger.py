"""A domain's chance of falling to rebels after each order, by the stewards' estimate."""

from functools import cached_property

from domains.rules.battle.troops import Unit
from domains.rules.realm.army.upkeep import upkeep_for
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.marches.troops_and_engines import at_home
from domains.rules.realm.stewards.doctrine import Doctrine
from domains.rules.realm.stewards.guard import Bodies, Guard, chance_to_lose, joined
from domains.rules.realm.stewards.prospects import Prospect
from domains.rules.realm.treaties.tribute import tribute_due


class Danger:
    """The revolts that a domain faces at this close and the next, and who will be there to meet them."""

    def __init__(self, domain: Domain, month: int, doctrine: Doctrine) -> None:
        holdings, self._armoury = domain.holdings, doctrine.armoury
        self.domain, self.rules, self.prospects = domain, doctrine.rules, doctrine.prospects(domain, month)
        #: The rebels who fight at this close, and those who will join any that rise.
        self.rebels = self.waiting = 0
        self.put_off = bool(holdings.engaged) or self.rules.realm.revolts == "gm"
        for revolt in holdings.revolts:
            if not revolt.disperse:
                self.rebels += revolt.rebels * (revolt.month < month)
                self.waiting += revolt.rebels * (self.put_off or revolt.month >= month)
        #: The payments that leave before the troops are paid.
        self.owed = sum([each.amount for each in holdings.effects if each.in_force(month)])
        if holdings.tributes:
            self.owed += tribute_due(domain, month, self.rules)
        self._later: Guard | None = None

    @property
    def later(self) -> Guard:
        """Those who stay at home. They are not mustered for a month that risks nothing."""
        if self._later is None:
            staying, marches = self.domain.holdings.units, self.domain.holdings.marches
            if marches:
                marching = {unit_id for march in marches for unit_id in march.unit_ids}
                staying = tuple(unit for unit in staying if unit.id not in marching)
            self._later = Guard(self.domain, staying, self._armoury, wounded=False)
        return self._later

    @cached_property
    def now(self) -> Guard:
        """Those who meet the open revolt."""
        holdings = self.domain.holdings
        if not (holdings.marches or holdings.wounds):
            return self.later
        return Guard(self.domain, at_home(self.domain, holdings.units), self._armoury, wounded=True)

    def paid_shares(self, treasury: int, raised: int, next_income: int = 0) -> tuple[float, float]:
        """The share of the troops that has not deserted at this close, and at the next."""
        if not self.rules.realm.upkeep_per_head:
            return 1, 1
        if not (upkeep := upkeep_for(self.domain.troops + raised, self.rules)):
            return 1, 1
        held = max(treasury - self.owed, 0)
        now = min(held / upkeep, 1)
        return now, min(max(max(held - upkeep, 0) + next_income - self.owed, 0) / upkeep, now)

    def of_rising(self, prospect: Prospect, troops: Bodies, share: float = 1, wary: bool = True) -> float:
        """That the revolt which follows this order takes the domain."""
        chance, calm = 0.0, 1.0
        for rebels, rises in prospect.risings:
            chance += rises * chance_to_lose(troops, rebels + self.waiting, share, wary)
            calm -= rises
        if self.waiting > self.rebels or (self.waiting and not self.put_off):
            chance += calm * chance_to_lose(troops, self.waiting, share, wary)
        return chance


def chance_lost_by(domain: Domain, order: Order, month: int, doctrine: Doctrine) -> float:
    """As on an order's card, if nobody buys anything more. The order must be allowed."""
    danger = Danger(domain, month, doctrine)
    prospect = danger.prospects[domain.siz].orders[Order(order.focus, order.extra_focus)]
    treasury, armoury = domain.treasury - prospect.cost + prospect.income, doctrine.armoury
    levy = [] if order.levy else [(armoury.recruits[tier], heads) for tier, heads in prospect.levy]
    for muster in order.levy:
        armed = armoury.kind(Unit("levy", "Levy", muster.tier, 1, muster.kit))
        affordable = muster.count * armed.price <= treasury
        treasury -= muster.count * armed.price * affordable
        levy.append((armed if affordable else armoury.recruits[muster.tier], muster.count))
    now, later = danger.paid_shares(treasury, sum(heads for _, heads in levy))
    falls = chance_to_lose(joined(danger.now[0][0], levy), danger.rebels, now)
    return falls + (1 - falls) * danger.of_rising(
        prospect, joined(danger.later[0][0], levy), later, wary=False
    )
