"""What comes in and goes out after the focus, for thousands of treasuries at once.

The sums and their order are the close's own. Its steps are not, since they book each sum for one domain, and
would take minutes over the millions of treasuries in a long forecast.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache

import numpy as np

from domains.rules.base import limits
from domains.rules.realm.army.upkeep import heads_paid_by, upkeep_for
from domains.rules.realm.economy.order_of_dues import OrderOfDues
from domains.rules.realm.economy.treasury import payable, receivable
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.forecast.builders import TODAY, Builders
from domains.rules.realm.forecast.monthly_figures import Counts
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.rulebook import MAX_SIZ
from domains.rules.realm.treaties.tribute import tribute_due


@dataclass(frozen=True, slots=True)
class Settled:
    treasury: Counts
    #: Those who have not deserted.
    troops: Counts
    income: Counts
    spending: Counts
    #: What the builders leave.
    sites: Counts


class Dues:
    """Payments between domains, the troops' upkeep, the income and upkeep of structures, and builders."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.builders = Builders(outlook)
        self.troops_are_paid = any(each.realm.upkeep_per_head for each in (outlook.rules, outlook.next_rules))
        site = self.builders.sites[TODAY]
        structures = site.income or self.builders.income_now or site.upkeep or self.builders.at_work
        self.pays = bool(outlook.paying or outlook.receiving or outlook.domain.holdings.tributes)
        self.arise = bool(self.troops_are_paid or self.pays or structures)
        self._tribute = cache(self._tribute_by_siz)
        # A simulation asks about the same few numbers month after month.
        self._upkeep = cache(lambda month, heads: upkeep_for(heads, outlook.rules_in(month)))
        self._staying = cache(lambda month, held: heads_paid_by(held, outlook.rules_in(month)))

    def era(self, month: int) -> Hashable:
        """Months of one era have the same dues."""
        outlook, site = self.outlook, self.builders.on_time(month)
        days = self.builders.days_in(month) if site != self.builders.on_time(month + 1) else 0
        payments = _total(outlook.paying, month), _total(outlook.receiving, month)
        tribute = self._tribute(month).tobytes() if outlook.domain.holdings.tributes else None
        return month == outlook.month, payments, tribute, site, days

    def _tribute_by_siz(self, month: int) -> Counts:
        domain, rules = self.outlook.domain, self.outlook.rules_in(month)
        sized = (domain.changed(siz=siz, treasury=0) for siz in range(MAX_SIZ + 1))
        return np.array([min(tribute_due(each, month, rules), limits.MONEY) for each in sized], np.int64)

    def most_income(self, month: int) -> int:
        site = self.builders.sites[self.builders.on_time(month)]
        return _total(self.outlook.receiving, month) + max(site.income, self.builders.income_now)

    def payments(self, treasury: Counts, month: int, siz: Counts | int) -> tuple[Counts, Counts]:
        """What leaves and what arrives. The close fixes both at once, so paying makes no room for more."""
        tribute = self._tribute(month)[siz] if self.outlook.domain.holdings.tributes else 0
        leaving = payable(_total(self.outlook.paying, month) + tribute, treasury)
        return leaving, receivable(_total(self.outlook.receiving, month), treasury)

    def settle(
        self,
        treasury: Counts,
        troops: Counts | int,
        month: int,
        siz: Counts | int,
        sites: Counts | None = None,
    ) -> Settled:
        """``treasury`` is what the focus leaves, and ``siz`` what it found.

        Without ``sites``, no work has stalled before.
        """
        sites = np.broadcast_to(self.builders.on_time(month), treasury.shape) if sites is None else sites
        books = _Books(treasury, np.broadcast_to(troops, treasury.shape), sites)
        if self.arise:
            leaving, arriving = self.payments(books.held, month, siz)
            books.pay(leaving)
            books.receive(arriving)
            income, upkeep = self.builders.structures(sites, month)
            for step in OrderOfDues[Callable[[], None]](
                troops_upkeep=lambda: self._pay_troops(books, month),
                training=lambda: None,  # A forecast says that it leaves training out.
                structures_income=lambda: books.receive(income),
                structures_upkeep=lambda: books.pay(upkeep),
                builders=lambda: self._pay_builders(books, month),
            ):
                step()
        return Settled(books.held, books.troops, books.income, books.spending, books.sites)

    def _pay_troops(self, books: "_Books", month: int) -> None:
        if not self.outlook.rules_in(month).realm.upkeep_per_head:
            return
        rules_of = min(month, self.outlook.month + 1)
        owed, troops = _for_each(self._upkeep, rules_of, books.troops), books.troops.copy()
        short = owed > books.held
        troops[short] = _for_each(self._staying, rules_of, books.held[short])
        owed[short] = _for_each(self._upkeep, rules_of, troops[short])
        books.troops = troops
        books.pay(owed)

    def _pay_builders(self, books: "_Books", month: int) -> None:
        if self.builders.at_work:
            bills, books.sites = self.builders.work(books.sites, books.held, month)
            books.pay(bills)


class _Books:
    def __init__(self, treasury: Counts, troops: Counts, sites: Counts) -> None:
        self.troops, self.sites = troops, sites
        self.held = np.minimum(treasury, limits.MONEY)
        self.income, self.spending = np.zeros_like(treasury), np.zeros_like(treasury)

    def pay(self, due: Counts | int) -> None:
        paid = payable(due, self.held)
        self.held, self.spending = self.held - paid, self.spending + paid

    def receive(self, amount: Counts | int) -> None:
        taken = receivable(amount, self.held)
        self.held, self.income = self.held + taken, self.income + taken


def _for_each(rule: Callable[[int, int], int], month: int, values: Counts) -> Counts:
    distinct, places = np.unique(values, return_inverse=True)
    return np.array([rule(month, each) for each in distinct.tolist()], np.int64)[places].reshape(values.shape)


def _total(effects: tuple[Effect, ...], month: int) -> int:
    total = sum(each.payment.amount for each in effects if each.payment and each.in_force(month))
    return min(total, limits.MONEY)
