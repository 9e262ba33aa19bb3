"""Recurring payments between domains."""

from collections import Counter
from collections.abc import Mapping

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.treasury import payable, receivable
from domains.rules.realm.journal.clerk import Clerk


def make_payments(domains: Mapping[str, Domain], clerk: Clerk) -> dict[str, Domain]:
    """The domains that pay or are paid at this close.

    Ruling: all payments leave before any arrives, so none is paid out of another, in a chain or a ring.
    A payer that runs short pays its oldest effect first.
    """
    changed: dict[str, Domain] = {}
    arriving: Counter[str] = Counter()
    receipts: list[tuple[Domain, Domain, int, str]] = []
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
            paid = f"{effect.name}: {amount:,}s" + (f" of the {due:,}s due" if amount < due else "")
            text = f"{paid} is paid to {receiver.known_as}."
            payer = changed[key] = clerk.book(payer, -amount, "payment", text, other=receiver)
            arriving[receiver.id] += amount
            receipts.append((receiver, payer, amount, f"{paid} arrives from {payer.known_as}."))
    for receiver, payer, amount, text in receipts:
        latest = changed.get(receiver.id, receiver)
        changed[receiver.id] = clerk.book(latest, amount, "payment", text, other=payer)
    return changed


def _lapse(name: str, payer: Domain, receiver: Domain, clerk: Clerk) -> None:
    """Ruling: nothing is paid while either party is usurped, razed or retired."""
    if payer.active:
        text = f"{name}: nothing is paid, as {receiver.known_as} cannot receive it."
        clerk.note(payer, "payment", text, other=receiver)
    if receiver.active:
        text = f"{name}: nothing arrives, as {payer.known_as} cannot pay."
        clerk.note(receiver, "payment", text, other=payer)
