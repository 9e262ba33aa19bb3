"""What comes in and goes out after the focus, for thousands of treasuries at once.

The close books each sum for one domain, which is far too slow for that many. Every sum here comes from the
close's own rules. Only their order is written again, and a property test holds the two together.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from domains.rules import limits
from domains.rules.realm.army.upkeep import heads_paid_by, upkeep_for
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.foresight.outlook import Outlook
from domains.rules.realm.treasury import payable, receivable

Counts = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Settled:
    treasury: Counts
    #: Those who have not deserted.
    troops: Counts
    income: Counts
    spending: Counts


class Dues:
    """Payments between domains, the troops' upkeep, and the income and upkeep of finished structures."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        terms = [each.terms for each in outlook.domain.holdings.works.structures]
        self._structure_income = min(sum(each.income for each in terms), limits.MONEY)
        self._structure_upkeep = min(sum(each.upkeep for each in terms), limits.MONEY)
        self.troops_are_paid = any(each.realm.upkeep_per_head for each in (outlook.rules, outlook.next_rules))
        structures = self._structure_income or self._structure_upkeep
        self.arise = bool(self.troops_are_paid or outlook.paying or outlook.receiving or structures)
        # A simulation asks about the same few numbers month after month.
        self._upkeep = cache(lambda month, heads: upkeep_for(heads, outlook.rules_in(month)))
        self._staying = cache(lambda month, held: heads_paid_by(held, outlook.rules_in(month)))

    def era(self, month: int) -> Hashable:
        """Months of one era have the same dues."""
        outlook = self.outlook
        return month == outlook.month, _total(outlook.paying, month), _total(outlook.receiving, month)

    def most_income(self, month: int) -> int:
        return _total(self.outlook.receiving, month) + self._structure_income

    def settle(self, treasury: Counts, troops: Counts | int, month: int) -> Settled:
        """``treasury`` is what the focus leaves."""
        outlook, purse = self.outlook, _Purse(treasury)
        troops = np.broadcast_to(troops, treasury.shape)
        if not self.arise:
            return Settled(purse.held, troops, purse.income, purse.spending)
        # The close fixes every payment at once, so paying makes no room for what arrives.
        arriving = receivable(_total(outlook.receiving, month), purse.held)
        purse.pay(_total(outlook.paying, month))
        purse.receive(arriving)
        if outlook.rules_in(month).realm.upkeep_per_head:
            rules_of = min(month, outlook.month + 1)
            owed, troops = _for_each(self._upkeep, rules_of, troops), troops.copy()
            short = owed > purse.held
            troops[short] = _for_each(self._staying, rules_of, purse.held[short])
            owed[short] = _for_each(self._upkeep, rules_of, troops[short])
            purse.pay(owed)
        purse.receive(self._structure_income)
        purse.pay(self._structure_upkeep)
        return Settled(purse.held, troops, purse.income, purse.spending)


class _Purse:
    def __init__(self, treasury: Counts) -> None:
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
