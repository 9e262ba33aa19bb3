"""Who owes tribute to whom, and what raiders can seize of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import tax, tax_in, tax_in_force
from domains.rules.realm.economy.treasury import payable
from domains.rules.realm.effects.payments import book_payment
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording.treaties import seized, withheld
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sieges.state import Siege
from domains.rules.realm.treaties.state import Treaty
from domains.rules.realm.treaties.telling import Teller
from domains.rules.realm.treaties.terms import Owed
from domains.rules.realm.world import World


def owed_by_payer(treaties: Iterable[Treaty]) -> dict[str, tuple[Owed, ...]]:
    """Those that a surrender imposed, and then the others, each in the order of the treaties."""
    found = defaultdict[str, list[Owed]](list)
    for it in sorted(treaties, key=lambda each: each.binding_to is None):
        if (paid := it.terms.tribute) and it.first_month is not None:
            months, payee = (it.first_month, it.last_month), it.party(paid.payer.other)
            owed = Owed(
                payee, paid.amount, paid.percent, *months, it.secret, bool(it.binding_to or it.bought_to)
            )
            found[it.party(paid.payer)].append(owed)
    return {key: tuple(each) for key, each in found.items()}


def tribute_due(domain: Domain, month: int, rules: Rulebook) -> int:
    """All that it owes at that month's close, if it enters the month as it stands."""
    months_tax, _ = tax_in(domain, month, rules)
    return sum(each.due(months_tax) for each in domain.holdings.tributes if each.in_force(month))


def is_withheld(treaty: Treaty, sieges: Mapping[str, Siege]) -> bool:
    """Ruling: the besieged send no money, so a tribute that they promise waits, but for the besieger's.

    One that a surrender imposed is older than the siege, even if that began at the same close.
    """
    paid = None if treaty.binding_to else treaty.terms.tribute
    if not (paid and treaty.first_month and (siege := sieges.get(treaty.party(paid.payer)))):
        return False
    return treaty.first_month > siege.began and siege.besieger_id not in treaty.parties


def assess_tribute(world: World, clerk: Clerk) -> World:
    due = []
    for treaty in world.treaties:
        if is_withheld(treaty, world.sieges):
            Teller(treaty, world.domains, clerk).parties(withheld)
        else:
            due.append(treaty)
    payers = [assessed(world.domains[key], debts, clerk) for key, debts in owed_by_payer(due).items()]
    return world.with_domains(payers) if payers else world


def assessed(payer: Domain, debts: Iterable[Owed], clerk: Clerk) -> Domain:
    """Ruling: a share is of what Taxation would bring before the focus, which may change the SIZ."""
    months_tax, _ = tax_in_force(payer, clerk)
    sums = (replace(it, amount=it.due(months_tax), percent=0) if it.percent else it for it in debts)
    return payer.with_holdings(tributes=tuple(sums))


def seize_tribute(domains: dict[str, Domain], target_id: str, clerk: Clerk) -> None:
    """Ruling: raiders who find too little in the treasury stop this close's tribute on the road.

    It leaves in the same close as the tax comes in, so it would otherwise hide what no gift can.
    """
    if domains[target_id].holdings.raided == clerk.month:
        return
    for paid in clerk.tributes.get(target_id, ()):
        target, payee = domains[target_id], domains[paid.payee_id]
        lacking = max(tax(target, clerk.rules) - target.treasury, 0)
        if amount := payable(min(lacking, paid.amount), payee.treasury):
            lost, back = seized(amount, target.mention, False), seized(amount, payee.mention, True)
            domains[payee.id] = book_payment(payee, -amount, lost, target, paid.secret, clerk)
            domains[target_id] = book_payment(target, amount, back, payee, paid.secret, clerk)
