"""Taking in orders. Those that arrive together share one transaction, and so one wait for the disk."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from domains.rules.realm.clerk import Audience, Event
from domains.rules.realm.focus import check_order
from domains.rules.realm.orders import Order
from domains.rules.refusal import Illegal
from domains.services.identity import identify, identify_all, member_of
from domains.services.orders import OrderView, order_view, require_order_shown
from domains.services.problems import NotFound, Problem
from domains.services.seat import NO_SUCH_DOMAIN, Seat
from domains.services.server import Caller, Server
from domains.services.transactions import refuse_borrowed_view
from domains.storage.bulk import stored_time, upsert_rows
from domains.storage.domains import DOMAINS, domains_by_id
from domains.storage.journal import write_lines
from domains.storage.orders import ORDERS, write_order
from domains.storage.tables.campaigns import CampaignRow

LARGEST_BATCH = 500

_COLUMNS = ("domain_id", "campaign_id", "body", "member_id", "given_by", "given_at")
_THEIR_CAMPAIGNS = select(DOMAINS.c.campaign_id).where(DOMAINS.c.id.in_(bindparam("ids", expanding=True)))
# Always in order of id, so that two batches never wait for each other.
_LOCK = (
    select(CampaignRow)
    .where(col(CampaignRow.id).in_(_THEIR_CAMPAIGNS))
    .order_by(col(CampaignRow.id))
    .with_for_update()
)


@dataclass(frozen=True, slots=True)
class Submission:
    caller: Caller
    domain_id: str
    month: int
    order: Order


def place_order(caller: Caller, domain_id: str, month: int, order: Order) -> OrderView:
    (result,) = place_orders(caller.server, [Submission(caller, domain_id, month, order)])
    if isinstance(result, Exception):
        raise result
    return result


def place_orders(server: Server, batch: Sequence[Submission]) -> list[OrderView | Exception]:
    """Each order's receipt or refusal. A close holds the same lock, so an order is in it or is refused."""
    with server.database.writing() as db:
        results = _place(server, db, batch)
        db.commit()
    return results


def _place(server: Server, db: Session, batch: Sequence[Submission]) -> list[OrderView | Exception]:
    ids = list({sent.domain_id for sent in batch})
    campaigns = {row.id: row for row in db.exec(_LOCK, params={"ids": ids})}
    domains = domains_by_id(db, ids)
    known = identify_all(server, db, {sent.caller.digest for sent in batch if sent.caller.digest})
    now = server.clock()
    time = stored_time(db, now)

    results: list[OrderView | Exception] = []
    rows: dict[str, tuple[object, ...]] = {}
    events: defaultdict[str, list[tuple[str, Event]]] = defaultdict(list)
    for sent in batch:
        try:
            identity = identify(sent.caller, db, known)
            refuse_borrowed_view(sent.caller)
            campaign_id, domain = domains.get(sent.domain_id, ("", None))
            if domain is None or campaign_id not in campaigns:
                raise NotFound(NO_SUCH_DOMAIN)
            member = member_of(sent.caller, identity, campaign_id, NO_SUCH_DOMAIN)
            seat = Seat(server, db, campaigns[campaign_id], member, sent.caller.shown)
            seat.require_ruler(domain)
            seat.require_open(sent.month)
            seat.require_in_play()
            seat.require_unlocked()
            check_order(domain, sent.order, seat.rules)
            if domain.id in rows:
                # The order that this one was shown is compared with the one just taken.
                upsert_rows(db, ORDERS, _COLUMNS, [rows.pop(domain.id)])
            require_order_shown(seat, domain, sent.order)
            seat.shown.require_all_checked()
        except (Problem, Illegal) as refusal:
            results.append(refusal)
            continue
        rows[domain.id] = (domain.id, campaign_id, write_order(sent.order), member.id, member.name, time)
        text = f"{member.name} orders {sent.order}."
        events[campaign_id].append((member.name, Event(domain.id, "order", text, Audience.RULERS)))
        results.append(order_view(domain.id, sent.month, sent.order, member.name, now))

    upsert_rows(db, ORDERS, _COLUMNS, list(rows.values()))
    for campaign_id, lines in events.items():
        write_lines(db, campaigns[campaign_id], campaigns[campaign_id].month, now, lines)
    return results


class OrderDesk:
    """Gathers the orders that arrive while the last batch is being written."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._waiting: list[tuple[Submission, asyncio.Future[OrderView]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def place(self, sent: Submission) -> OrderView:
        """Returns once the order is on disk."""
        receipt: asyncio.Future[OrderView] = asyncio.get_running_loop().create_future()
        self._waiting.append((sent, receipt))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return await receipt

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            try:
                results = await asyncio.to_thread(place_orders, self._server, [sent for sent, _ in batch])
            except Exception as failure:
                results = [failure] * len(batch)
            for (_, receipt), result in zip(batch, results, strict=True):
                if receipt.cancelled():
                    continue
                if isinstance(result, Exception):
                    receipt.set_exception(result)
                else:
                    receipt.set_result(result)
