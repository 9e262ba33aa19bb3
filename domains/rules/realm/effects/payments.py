"""Recurring payments between domains: those of lasting effects, and tribute."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.economy.treasury import payable, receivable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.journal.wording.effects import payment_lapsed, payment_made
from domains.rules.realm.journal.wording.sieges import kept_out
from domains.rules.realm.journal.wording.treaties import paid_in_private
from domains.rules.realm.treaties.terms import Owed
from domains.rules.realm.world import World


class _Due(NamedTuple):
    name: str
    to: str
    amount: int
    first_month: int
    tribute: Owed | None = None

    @property
    def secret(self) -> bool:
        return self.tribute is not None and self.tribute.secret


def make_payments(world: World, clerk: Clerk) -> World:
    """Ruling: all payments leave before any arrives, so none is paid out of another, in a chain or a ring."""
    domains = world.domains
    changed: dict[str, Domain] = {}
    arriving: Counter[str] = Counter()
    receipts: list[tuple[_Due, Domain, int]] = []
    # By id, so that the order of domains does not even decide who fills a treasury that is nearly full.
    for key in sorted(key for key, it in domains.items() if _may_owe(it.holdings)):
        payer = domains[key]
        for due in _dues(payer, clerk.month):
            if due.to not in domains:
                continue
            receiver = domains[due.to]
            if not (payer.active and receiver.active) or receiver.besieged:
                _lapse(due, payer, receiver, clerk)
                continue
            amount = receivable(payable(due.amount, payer.treasury), receiver.treasury + arriving[due.to])
            told = payment_made(due.name, amount, due.amount, receiver.mention, incoming=False)
            payer = changed[key] = book_payment(payer, -amount, told, receiver, due.secret, clerk)
            arriving[receiver.id] += amount
            receipts.append((due, payer, amount))
            if due.tribute:
                clerk.tributes.setdefault(key, []).append(replace(due.tribute, amount=amount))
        if payer.holdings.tributes:
            changed[key] = payer.with_holdings(tributes=())
    for due, payer, amount in receipts:
        told = payment_made(due.name, amount, due.amount, payer.mention, incoming=True)
        receiver = changed.get(due.to, domains[due.to])
        changed[due.to] = book_payment(receiver, amount, told, payer, due.secret, clerk)
    return world.with_domains(changed.values())


def _may_owe(held: Holdings) -> bool:
    return bool(held.tributes or (held.effects and any(each.payment for each in held.effects)))


def _dues(payer: Domain, month: int) -> Iterator[_Due]:
    """The oldest first, and of one month the effects.

    Ruling: what an army imposed comes before all, or an older tribute to a friend would leave it nothing.
    """
    effects = (
        _Due(it.name, it.payment.to, it.amount, it.first_month)
        for it in payer.holdings.effects
        if it.payment and it.in_force(month)
    )
    imposed: list[_Due] = []
    agreed: list[_Due] = []
    for it in payer.holdings.tributes:
        if it.amount and it.in_force(month):
            due = _Due(
                "Secret tribute" if it.secret else "Tribute", it.payee_id, it.amount, it.first_month, it
            )
            (imposed if it.imposed else agreed).append(due)
    yield from imposed
    yield from merge(effects, agreed, key=attrgetter("first_month"))


def book_payment(
    domain: Domain, amount: int, told: Told, other: Domain, secret: bool, clerk: Clerk
) -> Domain:
    """Of a secret one the ledger has only the sum, and the rest is for the rulers."""
    if not secret:
        return clerk.book(domain, amount, told, other=other)
    clerk.note(domain, told, Audience.RULERS, other=other)
    return clerk.book(domain, amount, paid_in_private(abs(amount), amount > 0)) if amount else domain


def _lapse(due: _Due, payer: Domain, receiver: Domain, clerk: Clerk) -> None:
    """Ruling: nothing is paid while either party is usurped, razed or retired, or to the besieged."""
    audience = Audience.RULERS if due.secret else None
    if payer.active:
        clerk.note(
            payer, payment_lapsed(due.name, receiver.mention, incoming=False), audience, other=receiver
        )
    if receiver.active and payer.active:
        clerk.note(receiver, kept_out(due.name, payer.mention), audience, other=payer)
    elif receiver.active:
        clerk.note(receiver, payment_lapsed(due.name, payer.mention, incoming=True), audience, other=payer)
