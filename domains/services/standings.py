"""The table of the domains that a member may order, and who has yet to order."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import select

from domains.rules.realm.domain import Domain
from domains.services.domain_views import DomainBooks, books, players_of
from domains.services.identity import RULERS
from domains.services.seat import Seat
from domains.services.shapes import Page, Paging, View, page_of
from domains.services.transactions import Who, campaign_query
from domains.storage.bulk import plain_rows
from domains.storage.domains import ACTIVE, DOMAINS, IN_REVOLT, load_domains, name_key
from domains.storage.orders import ORDERS, read_order

Column = Literal["name", "siz", "treasury", "troops", "order", "revolts"]


class Sorting(Paging):
    sort: Column = "name"
    descending: bool = False
    find: str = ""
    """Only domains with this in their own or their ruler's name."""
    players_only: bool = False
    """Only domains that a player rules."""


class Standing(DomainBooks):
    order: str | None
    fallback: str
    """What decides its focus if it has no order."""


class Standings(View):
    domains: Page[Standing]
    total: int
    played: int
    """How many of them a player rules."""
    active: int
    awaited: int
    """How many of the active ones a player rules."""
    ordered: int
    """How many of those have an order."""
    in_revolt: dict[str, str]
    """The names of the domains whose revolts wait for the GM, by id."""


class Unordered(View):
    domains: Page[Standing]
    """Those that players rule come first."""
    total: int


class _Line(NamedTuple):
    """A domain without its holdings, which take ten times as long to read as all the rest."""

    id: str
    name_key: str
    ruler: str
    siz: int
    treasury: int
    active: bool
    stored_order: str | None

    @property
    def order(self) -> str | None:
        return str(read_order(self.stored_order)) if self.stored_order else None


_BY_LINE: dict[Column, Callable[[_Line], int | str]] = {
    "name": lambda line: line.name_key,
    "siz": lambda line: line.siz,
    "treasury": lambda line: line.treasury,
    "order": lambda line: (line.order or "") if line.active else "~",
}
_BY_HOLDINGS: dict[Column, Callable[[Domain], int]] = {
    "troops": lambda domain: domain.troops,
    "revolts": lambda domain: sum(revolt.rebels for revolt in domain.holdings.revolts),
}


@campaign_query(Who.MEMBER)
def list_standings(seat: Seat, asked: Sorting) -> Standings:
    lines, wanted = _lines(seat), name_key(asked.find.strip())
    found = [each for each in lines if wanted in each.name_key or wanted in name_key(each.ruler)]
    played = _played(seat)
    if asked.players_only:
        found = [each for each in found if each.id in played]
    found.sort(key=_sort_key(seat, asked.sort), reverse=asked.descending)
    active = [each for each in lines if each.active]
    awaited = [each for each in active if each.id in played]
    by_hand = seat.rules.realm.revolts == "gm"
    risen = load_domains(seat.db, seat.sight.ruled_domains(), ACTIVE, IN_REVOLT) if by_hand else {}
    return Standings(
        domains=_page(seat, found, asked),
        total=len(lines),
        played=sum(each.id in played for each in lines),
        active=len(active),
        awaited=len(awaited),
        ordered=sum(each.stored_order is not None for each in awaited),
        in_revolt={each.id: each.name for each in risen.values()},
    )


@campaign_query(Who.GM)
def list_unordered(seat: Seat, month: int, paging: Paging) -> Unordered:
    """The active domains that would meet this month's close without an order."""
    seat.require_open(month)
    played = _played(seat)
    found = [each for each in _lines(seat) if each.active and not each.stored_order]
    found.sort(key=lambda line: line.id not in played)
    return Unordered(domains=_page(seat, found, paging), total=len(found))


def _played(seat: Seat) -> set[str]:
    return set(seat.db.scalars(select(RULERS.c.domain_id).where(RULERS.c.campaign_id == seat.campaign.id)))


def _lines(seat: Seat) -> list[_Line]:
    query = (
        select(*DOMAINS.c["id", "name_key", "ruler", "siz", "treasury"], ACTIVE, ORDERS.c.body)
        .outerjoin_from(DOMAINS, ORDERS, ORDERS.c.domain_id == DOMAINS.c.id)
        .where(seat.sight.ruled_domains())
        .order_by(DOMAINS.c.name_key)
    )
    return list(map(_Line._make, plain_rows(seat.db, query)))


def _sort_key(seat: Seat, column: Column) -> Callable[[_Line], int | str]:
    if column in _BY_LINE:
        return _BY_LINE[column]
    domains = load_domains(seat.db, seat.sight.ruled_domains())
    return lambda line: _BY_HOLDINGS[column](domains[line.id])


def _page(seat: Seat, found: Sequence[_Line], paging: Paging) -> Page[Standing]:
    shown = found[paging.cursor :][: paging.limit + 1]
    ids, default = [line.id for line in shown], seat.rules.realm.default_focus
    domains, players = load_domains(seat.db, DOMAINS.c.id.in_(ids)), players_of(seat, ids)
    standings = [
        Standing(
            **dict(books(seat, domains[line.id], players[line.id])),
            order=line.order,
            fallback="Standing plan" if domains[line.id].holdings.plan else f"{default.title()} by default",
        )
        for line in shown
    ]
    return page_of(standings, paging)
