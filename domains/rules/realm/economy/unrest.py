"""The unrest roll."""

from domains.rules.realm.construction.buildings import effects_on
from domains.rules.realm.domain import Domain, Revolt
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.effects.terms import modifier
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import economy
from domains.rules.realm.rulebook import portion


def roll_unrest(domain: Domain, order: Order, clerk: Clerk) -> Domain:
    """Ruling: the roll is against SIZ after the focus, and rebels are counted before SIZ drops."""
    if not order.rolls_unrest:
        return domain
    tally = clerk.tallies[domain.id]
    roll = tally.unrest_roll = clerk.roll(domain, "unrest", 20)
    change, causes = modifier(effects_on(domain, clerk.rules.realm), "unrest_roll", clerk.month)
    if roll + change >= domain.siz or domain.siz == 0:
        clerk.note(domain, economy.unrest_rolled(roll, causes, domain.siz))
        return domain
    rebels = tally.rebels = portion(clerk.populace(domain), clerk.rules.realm.revolt_share)
    clerk.note(domain, economy.unrest_rolled(roll, causes, domain.siz, rebels))
    risen = (Revolt(clerk.new_id(domain, "revolt"), clerk.month, rebels),) if rebels else ()
    if risen and clerk.rules.realm.revolts == "gm":
        clerk.note(domain, economy.revolt_left_to_gm(domain.name))
    return domain.changed(siz=domain.siz - 1).with_holdings(revolts=domain.holdings.revolts + risen)
