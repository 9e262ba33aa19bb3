"""Checking and storing orders. A batch of them shares one transaction, and so one wait for the disk.

That transaction waits for no campaign. Orders for one that is held go on to wait by themselves.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from pydantic import TypeAdapter

from domains.rules.base.legible import require_legible
from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import check_order
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.clerk import Event
from domains.rules.realm.journal.wording import orders
from domains.services.core.idempotency import Replies
from domains.services.core.identity import identify, identify_all, member_of
from domains.services.core.problems import NotFound, Problem
from domains.services.core.seat import NO_SUCH_DOMAIN, Seat
from domains.services.core.server import Caller, Server
from domains.services.core.transactions import refuse_borrowed_view
from domains.services.orders.given import OrderView, require_order_shown
from domains.storage.bulk import stored_time
from domains.storage.database import Session
from domains.storage.queries.domains import domains_by_id
from domains.storage.queries.journal import write_lines
from domains.storage.queries.locks import lock_free_campaigns, wait_for_lock
from domains.storage.queries.orders import store_orders, write_order
from domains.storage.tables.campaigns import CampaignRow

LARGEST_BATCH = 500
_RECEIPT = TypeAdapter(OrderView)

#: An order's receipt, or its refusal.
Result = OrderView | Exception


@dataclass(frozen=True, slots=True)
class Submission:
    caller: Caller
    domain_id: str
    month: int
    order: Order


class Held(Exception):
    """The order must wait for its campaign."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id


def place_order(caller: Caller, domain_id: str, month: int, order: Order) -> OrderView:
    (result,) = place_orders(caller.server, [Submission(caller, domain_id, month, order)])
    if isinstance(result, Exception):
        raise result
    return result


def place_orders(server: Server, batch: Sequence[Submission]) -> list[Result]:
    """A close holds the same lock, so an order is in it or is refused."""
    return [
        place_in_turn(server, result.campaign_id, [sent])[0] if isinstance(result, Held) else result
        for sent, result in zip(batch, place_at_once(server, (), batch), strict=True)
    ]


def place_at_once(server: Server, awaited: Collection[str], batch: Sequence[Submission]) -> list[Result]:
    """No order overtakes those that already wait for a campaign in ``awaited``."""
    with server.database.writing() as db:
        free = lock_free_campaigns(db, list({sent.domain_id for sent in batch}), but=awaited)
        return _Batch(server, db, free).place(batch)


def place_in_turn(server: Server, campaign_id: str, batch: Sequence[Submission]) -> list[Result]:
    with wait_for_lock(server.database, campaign_id) as db:
        return _Batch(server, db, [db.get_one(CampaignRow, campaign_id)]).place(batch)


class _Batch:
    """One transaction's orders, for the campaigns that it has locked."""

    def __init__(self, server: Server, db: Session, locked: Iterable[CampaignRow]) -> None:
        self._server, self._db, self._now = server, db, server.clock()
        self._time = stored_time(db, self._now)
        self._campaigns = {row.id: row for row in locked}
        self._rows: dict[str, tuple[object, ...]] = {}
        self._events: defaultdict[str, list[tuple[str, Event]]] = defaultdict(list)

    def place(self, batch: Sequence[Submission]) -> list[Result]:
        server, db = self._server, self._db
        # Only a levy is checked against what the domain holds.
        levying = {sent.domain_id for sent in batch if sent.order.work is Focus.CONSCRIPTION}
        domains = domains_by_id(db, list({sent.domain_id for sent in batch}), whole=levying)
        known = identify_all(server, db, {sent.caller.digest for sent in batch if sent.caller.digest})
        replies = Replies(db, (sent.caller for sent in batch))
        results: list[Result] = []
        for sent in batch:
            try:
                identity = identify(sent.caller, db, known)
                refuse_borrowed_view(sent.caller)
                if sent.domain_id not in domains:
                    raise NotFound(NO_SUCH_DOMAIN)
                campaign_id, domain = domains[sent.domain_id]
                member = member_of(sent.caller, identity, campaign_id, NO_SUCH_DOMAIN)
                if campaign_id not in self._campaigns:
                    raise Held(campaign_id)
                seat = Seat(server, db, self._campaigns[campaign_id], member, sent.caller.shown)
                seat.require_ruler(domain)
                asked = "order", domain.id, sent.month, sent.order
                take = partial(self._take, seat, domain, sent)
                results.append(replies.once(sent.caller, campaign_id, asked, _RECEIPT, take))
            except (Problem, Illegal, Held) as refusal:
                results.append(refusal)

        store_orders(db, list(self._rows.values()))
        for campaign_id, lines in self._events.items():
            campaign = self._campaigns[campaign_id]
            write_lines(db, campaign, campaign.month, self._now, lines)
        replies.store(self._now)
        db.commit()
        return results

    def _take(self, seat: Seat, domain: Domain, sent: Submission) -> OrderView:
        order, member, campaign_id = sent.order, seat.member, seat.campaign.id
        seat.require_open(sent.month)
        seat.require_in_play()
        seat.require_unlocked()
        if order.levy:
            _require_legible_names(order)
        check_order(domain, order, seat.rules)
        if domain.id in self._rows:
            # The order that this one was shown is compared with the one just taken.
            store_orders(self._db, [self._rows.pop(domain.id)])
        require_order_shown(seat, domain, order)
        seat.shown.require_all_checked()
        self._rows[domain.id] = domain.id, campaign_id, write_order(order), member.id, member.name, self._time
        told = orders.given(member.name, order.focus, order.extra_focus)
        self._events[campaign_id].append((member.name, Event.of(domain.id, told)))
        return OrderView.of(order, domain.id, sent.month, member.name, self._now, warning=None)


def _require_legible_names(order: Order) -> None:
    try:
        require_legible(order.levy)
    except ValueError as fault:
        raise Illegal(f"The name of a unit {fault}.") from None
