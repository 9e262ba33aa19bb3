"""All that is known of domains' months to come, for work outside the transaction. No seed is read."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from domains.rules.realm.army.stragglers import come_home
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.chances import QuietClerk
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.sieges.foresight import with_its_sieges
from domains.rules.realm.stances.foresight import under_its_stance
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_query
from domains.services.treaties.standing import owing, tribute_to
from domains.storage.queries.effects import load_effects, load_receivers
from domains.storage.queries.orders import load_orders, read_order
from domains.storage.queries.rulebooks import load_rulebook
from domains.storage.tables.domains import OrderRow


class Ahead(NamedTuple):
    outlook: Outlook
    #: The open month's order.
    given: Order | None


@domain_query(Who.RULER)
def look_ahead(seat: Seat, domain: Domain) -> Ahead:
    row = seat.db.get(OrderRow, domain.id)
    (outlook,) = _outlooks(seat, [domain])
    return Ahead(outlook, read_order(row.body) if row else None)


def look_ahead_for(seat: Seat, domains: Sequence[Domain]) -> list[Ahead]:
    """For domains that the member rules, with as many queries for thousands as for one."""
    orders = load_orders(seat.db, ("campaign_id", [seat.campaign.id]))
    return [Ahead(each, orders.get(each.domain.id)) for each in _outlooks(seat, domains)]


def _outlooks(seat: Seat, domains: Sequence[Domain]) -> list[Outlook]:
    paid = load_receivers(seat.db, seat.campaign.id, (e for each in domains for e in each.holdings.effects))
    payable = {key for key, each in paid.items() if each.active and not each.besieged}
    incoming: defaultdict[str, list[Effect]] = defaultdict(list)
    for payer, each in load_effects(seat.db, seat.campaign.id, domains[0].id if len(domains) == 1 else None):
        if each.payment and payer.active:
            incoming[each.payment.to].append(each)
    tribute = tribute_to(seat, domains)
    next_rules = load_rulebook(seat.db, seat.campaign.next_rulebook_id)
    outlooks = (
        Outlook(
            come_home(_with_lasting_revolts(domain), QuietClerk(seat.campaign.month, seat.rules)),
            seat.campaign.month,
            seat.rules,
            next_rules,
            paying=tuple(e for e in domain.holdings.effects if e.payment and e.payment.to in payable),
            receiving=(*incoming[domain.id], *tribute.get(domain.id, ())),
            gets_tribute=domain.id in tribute,
        )
        for domain in owing(seat, domains)
    )
    return [with_its_sieges(under_its_stance(each)) for each in outlooks]


def _with_lasting_revolts(domain: Domain) -> Domain:
    """Rebels who disperse cannot take the domain, so they are no part of the chance of losing it."""
    lasting = tuple(each for each in domain.holdings.revolts if not each.disperse)
    return domain if lasting == domain.holdings.revolts else domain.with_holdings(revolts=lasting)
