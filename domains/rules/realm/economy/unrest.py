"""The unrest roll."""

from dataclasses import replace

from domains.rules.realm.domain import Domain, Revolt
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.effects.terms import modified_roll
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.rulebook import portion


def roll_unrest(domain: Domain, order: Order, clerk: Clerk) -> Domain:
    """Ruling: the roll is against SIZ after the focus, and rebels are counted before SIZ drops."""
    if not order.rolls_unrest:
        return domain
    tally = clerk.tallies[domain.id]
    roll = tally.unrest_roll = clerk.roll(domain, "unrest", 20)
    total, causes = modified_roll(roll, domain.holdings.effects, "unrest_roll", clerk.month)
    if total >= domain.siz:
        clerk.note(
            domain, "unrest", f"Unrest: rolled {roll}{causes}, not below SIZ {domain.siz}. All is calm."
        )
        return domain
    if domain.siz == 0:
        clerk.note(domain, "unrest", f"Unrest: rolled {roll}{causes}, but SIZ 0 has nobody to revolt.")
        return domain
    rebels = tally.rebels = portion(clerk.populace(domain), clerk.rules.realm.revolt_share)
    clerk.note(
        domain,
        "unrest",
        f"Unrest: rolled {roll}{causes}, below SIZ {domain.siz}. {rebels:,} people revolt. "
        f"SIZ drops to {domain.siz - 1}.",
    )
    risen = (Revolt(clerk.new_id(domain, "revolt"), clerk.month, rebels),) if rebels else ()
    if risen and clerk.rules.realm.revolts == "gm":
        clerk.note(domain, "decision", f"The revolt in {domain.name} waits for the GM.", Audience.GM)
    holdings = replace(domain.holdings, revolts=domain.holdings.revolts + risen)
    return replace(domain, siz=domain.siz - 1, holdings=holdings)
