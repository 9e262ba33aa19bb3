"""What pages show at a glance: the table of domains, the state of the orders, and names to choose from."""

from collections.abc import Callable, Collection
from typing import Literal

from sqlalchemy import ColumnElement, func, select

from domains.rules.realm.domain import Domain
from domains.rules.realm.orders import Order
from domains.services.domain_views import DomainBooks, DomainView, books, domain_view, players_of
from domains.services.identity import RULERS
from domains.services.members import MemberView, current_members, find_member, member_view
from domains.services.seat import Seat
from domains.services.shapes import Page, Paging, View, page_of
from domains.services.transactions import Who, campaign_query
from domains.services.waking import awaited_players
from domains.storage.domains import ACTIVE, DOMAINS, load_domains, name_key
from domains.storage.orders import ORDERS, load_orders

Column = Literal["name", "siz", "treasury", "troops", "order", "revolts"]

_SORT_KEYS: dict[Column, Callable[[Domain, Order | None], int | str]] = {
    "name": lambda domain, _: name_key(domain.name),
    "siz": lambda domain, _: domain.siz,
    "treasury": lambda domain, _: domain.treasury,
    "troops": lambda domain, _: domain.troops,
    "order": lambda domain, order: str(order or "") if domain.active else "~",
    "revolts": lambda domain, _: sum(revolt.rebels for revolt in domain.holdings.revolts),
}
_KINDS_OF_KIT = {
    "Weapon": "melee",
    "Missiles": "missiles",
    "Armour": "armour",
    "Shield": "shields",
    "Mount": "mounts",
}


class Sorting(Paging):
    sort: Column = "name"
    descending: bool = False
    find: str = ""
    """Only domains with this in their own or their ruler's name."""


class Standing(DomainBooks):
    order: str | None
    fallback: str
    """What decides its focus if it has no order."""


class Roster(View):
    domains: Page[Standing]
    total: int
    active: int
    ordered: int
    in_revolt: dict[str, str]
    """The names of the domains whose revolts wait for the GM, by id."""


class Ruler(MemberView):
    owing: int
    """How many of their active domains have no order."""


class Unordered(View):
    domains: Page[Standing]
    """Those that players rule come first."""
    total: int


class MonthTerms(View):
    """The rules that a ruler needs beside the order form."""

    default_focus: str
    revolts_wait_for_gm: bool
    kit: dict[str, dict[str, int]]
    """Prices a head, by kind of kit and name."""


@campaign_query(Who.MEMBER)
def domain_of_campaign(seat: Seat, domain_id: str) -> DomainView:
    return domain_view(seat, seat.domain(domain_id))


@campaign_query(Who.GM)
def member_of_campaign(seat: Seat, member_id: str) -> MemberView:
    return member_view(seat, find_member(seat, member_id))


@campaign_query(Who.MEMBER)
def roster(seat: Seat, asked: Sorting) -> Roster:
    """The domains that the caller may order. Troops and revolts are in no column, so it sorts here."""
    domains = load_domains(seat.db, seat.sight.ruled_domains()).values()
    orders, key = load_orders(seat.db, seat.campaign.id), _SORT_KEYS[asked.sort]
    wanted = name_key(asked.find.strip())
    found = [each for each in domains if wanted in name_key(each.name) or wanted in name_key(each.ruler)]
    found.sort(key=lambda domain: key(domain, orders.get(domain.id)), reverse=asked.descending)
    active = [domain for domain in domains if domain.active]
    by_hand = seat.rules.realm.revolts == "gm"
    return Roster(
        domains=_standings(seat, found, orders, asked),
        total=len(domains),
        active=len(active),
        ordered=sum(domain.id in orders for domain in active),
        in_revolt={each.id: each.name for each in active if by_hand and each.holdings.revolts},
    )


@campaign_query(Who.GM)
def unordered(seat: Seat, month: int, paging: Paging) -> Unordered:
    """The active domains that would meet this month's close without an order."""
    seat.require_open(month)
    ordered = select(ORDERS.c.domain_id).where(ORDERS.c.campaign_id == seat.campaign.id)
    domains = load_domains(seat.db, seat.sight.ruled_domains(), ACTIVE, DOMAINS.c.id.not_in(ordered))
    played = set(seat.db.scalars(select(RULERS.c.domain_id).where(RULERS.c.campaign_id == seat.campaign.id)))
    found = sorted(domains.values(), key=lambda domain: domain.id not in played)
    return Unordered(domains=_standings(seat, found, {}, paging), total=len(found))


def _standings(seat: Seat, found: list[Domain], orders: dict[str, Order], paging: Paging) -> Page[Standing]:
    shown = found[paging.cursor :][: paging.limit + 1]
    players, default = players_of(seat, [domain.id for domain in shown]), seat.rules.realm.default_focus
    standings = [
        Standing(
            **dict(books(seat, domain, players[domain.id])),
            order=str(orders[domain.id]) if domain.id in orders else None,
            fallback="Standing plan" if domain.holdings.plan else f"{default.title()} by default",
        )
        for domain in shown
    ]
    return page_of(standings, paging)


@campaign_query(Who.MEMBER)
def own_readiness(seat: Seat) -> bool:
    return seat.member.id is not None and member_view(seat, find_member(seat, seat.member.id)).ready


@campaign_query(Who.GM)
def readiness(seat: Seat) -> list[Ruler]:
    """The players whom an early close waits for."""
    query = (
        awaited_players(seat.campaign.id)
        .with_only_columns(RULERS.c.member_id, func.count() - func.count(ORDERS.c.domain_id))
        .outerjoin(ORDERS, ORDERS.c.domain_id == DOMAINS.c.id)
        .group_by(RULERS.c.member_id)
    )
    owing = dict(seat.db.connection().execute(query).all())
    rulers = (row for row in current_members(seat) if row.id in owing)
    return [Ruler(**dict(member_view(seat, row)), owing=owing[row.id]) for row in rulers]


@campaign_query(Who.MEMBER)
def domain_names(seat: Seat) -> dict[str, str]:
    """The active domains that the caller can see, by id."""
    return _names(seat, ACTIVE)


@campaign_query(Who.MEMBER)
def names_of(seat: Seat, domain_ids: Collection[str]) -> dict[str, str]:
    """Those of these domains that the caller can see, whatever their status."""
    return _names(seat, DOMAINS.c.id.in_(domain_ids))


def _names(seat: Seat, which: ColumnElement[bool]) -> dict[str, str]:
    query = select(DOMAINS.c.id, DOMAINS.c.name).where(seat.sight.seen_domains(), which)
    return dict(seat.db.connection().execute(query.order_by(DOMAINS.c.name_key)).all())


@campaign_query(Who.MEMBER)
def month_terms(seat: Seat) -> MonthTerms:
    realm = seat.rules.realm
    table = seat.rules.war.kit
    prices = table.prices
    kit = {
        kind: {name: prices[name] for name in getattr(table, field)} for kind, field in _KINDS_OF_KIT.items()
    }
    return MonthTerms(default_focus=realm.default_focus, revolts_wait_for_gm=realm.revolts == "gm", kit=kit)
