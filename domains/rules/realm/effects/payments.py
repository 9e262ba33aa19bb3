"""Recurring payments between domains."""

from collections import Counter

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.treasury import payable, receivable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording.effects import payment_lapsed, payment_made
from domains.rules.realm.world import World


def make_payments(world: World, clerk: Clerk) -> World:
    """Ruling: all payments leave before any arrives, so none is paid out of another, in a chain or a ring.

    A payer that runs short pays its oldest effect first.
    """
    domains = world.domains
    changed: dict[str, Domain] = {}
    arriving: Counter[str] = Counter()
    receipts: list[tuple[Domain, Domain, int, Told]] = []
    # By id, so that the order of domains does not even decide who fills a treasury that is nearly full.
    for key in sorted(key for key, domain in domains.items() if domain.holdings.effects):
        payer = domains[key]
        for effect in payer.holdings.effects:
            if not (effect.payment and effect.in_force(clerk.month) and effect.payment.to in domains):
                continue
            due, receiver = effect.payment.amount, domains[effect.payment.to]
            if not (payer.active and receiver.active):
                _lapse(effect.name, payer, receiver, clerk)
                continue
            amount = receivable(payable(due, payer.treasury), receiver.treasury + arriving[receiver.id])
            told = payment_made(effect.name, amount, due, receiver.mention, incoming=False)
            payer = changed[key] = clerk.book(payer, -amount, told, other=receiver)
            arriving[receiver.id] += amount
            told = payment_made(effect.name, amount, due, payer.mention, incoming=True)
            receipts.append((receiver, payer, amount, told))
    for receiver, payer, amount, told in receipts:
        changed[receiver.id] = clerk.book(changed.get(receiver.id, receiver), amount, told, other=payer)
    return world.with_domains(changed.values())


def _lapse(name: str, payer: Domain, receiver: Domain, clerk: Clerk) -> None:
    """Ruling: nothing is paid while either party is usurped, razed or retired."""
    if payer.active:
        clerk.note(payer, payment_lapsed(name, receiver.mention, incoming=False), other=receiver)
    if receiver.active:
        clerk.note(receiver, payment_lapsed(name, payer.mention, incoming=True), other=payer)
