"""The table of the domains that a member may order, and who has yet to order."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.order_warnings import may_fail, warning_for
from domains.rules.realm.marches.troops_and_engines import heads_at_home
from domains.rules.realm.stances.foresight import stewards_intent
from domains.rules.realm.stewards.intent import intent_of
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.domains.views import DomainBooks, books, players_of
from domains.services.treaties.bonds import lieges_of
from domains.services.treaties.standing import owing
from domains.storage.queries.campaigns import risen_names, standing_rows
from domains.storage.queries.domains import (
    domains_by_id,
    ids_of,
    load_domains,
    name_key,
    with_ids,
)
from domains.storage.queries.orders import read_order
from domains.storage.queries.rulers import played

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
    warning: str | None
    """What the close would leave undone of its order, as things stand."""
    troops_at_home: int


class Standings(View):
    domains: Page[Standing]
    total: int
    played: int
    """How many of them a player rules."""
    active: int
    awaited: int
    """How many of the active ones a player rules."""
    ordered: int
    """How many of those have an order, or are besieged and need none."""
    warned: Counter[str]
    """How many of each player's orders have a warning, by the player's id."""


class Listed(View):
    domains: Page[Standing]
    """Those that players rule come first."""
    total: int


class BeforeClose(View):
    unordered: Listed
    troubled: Listed
    """Those that have an order, with a warning on it or an open revolt."""


class _Line(NamedTuple):
    """A domain without its holdings, which take ten times as long to read as all the rest."""

    id: str
    name_key: str
    ruler: str
    siz: int
    treasury: int
    active: bool
    besieged: bool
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
    played_ids = ids_of(seat.db, played(seat.campaign.id))
    if asked.players_only:
        found = [each for each in found if each.id in played_ids]
    found.sort(key=_sort_key(seat, asked.sort), reverse=asked.descending)
    active = [each for each in lines if each.active]
    awaited = [each for each in active if each.id in played_ids]
    rulers = players_of(seat, _warned(seat, awaited))
    return Standings(
        domains=_page(seat, found, asked),
        total=len(lines),
        played=sum(each.id in played_ids for each in lines),
        active=len(active),
        awaited=len(awaited),
        ordered=sum(bool(each.stored_order or each.besieged) for each in awaited),
        warned=Counter(player.id for players in rulers.values() for player in players),
    )


@campaign_query(Who.GM)
def review_month(seat: Seat, month: int, paging: Paging, troubled_paging: Paging) -> BeforeClose:
    """The active domains that would meet this month's close without an order, or in trouble."""
    seat.require_open(month)
    played_ids = ids_of(seat.db, played(seat.campaign.id))
    risen = set(risen_names(seat.db, seat.sight))
    active = [each for each in _lines(seat) if each.active]
    active.sort(key=lambda line: (line.id not in played_ids, line.id not in risen))
    in_trouble = risen.union(_warned(seat, active))
    unordered = [each for each in active if not each.stored_order]
    troubled = [each for each in active if each.stored_order and each.id in in_trouble]
    return BeforeClose(
        unordered=Listed(domains=_page(seat, unordered, paging), total=len(unordered)),
        troubled=Listed(domains=_page(seat, troubled, troubled_paging), total=len(troubled)),
    )


def _warned(seat: Seat, lines: Sequence[_Line]) -> list[str]:
    """The ids of those whose orders have a warning. Holdings are read only where an order may fail."""
    ordered = ((line, read_order(line.stored_order)) for line in lines if line.stored_order)
    doubtful = {line.id: line for line, order in ordered if may_fail(order, line.siz)}
    domains = domains_by_id(seat.db, list(doubtful))
    return [key for key, (_, domain) in domains.items() if _warning(seat, domain, doubtful[key])]


def _warning(seat: Seat, domain: Domain, line: _Line) -> str | None:
    if not (line.active and line.stored_order):
        return None
    return warning_for(domain, read_order(line.stored_order), seat.campaign.month, seat.rules)


def _fallback(seat: Seat, domain: Domain) -> str:
    if domain.besieged and not domain.still:
        return "Prosperity, under siege"
    if domain.holdings.stance:
        meant = stewards_intent(domain, seat.campaign.month, seat.rules)
        return f"Steward: {meant.order}" if meant else "No focus"
    if not (standing := domain.holdings.plan):
        return f"{seat.rules.realm.default_focus.title()} by default"
    if standing.plan.steward and (intent := intent_of(domain, seat.campaign.month, seat.rules)):
        return f"Steward: {intent.order}"
    return "Standing plan"


def _lines(seat: Seat) -> list[_Line]:
    return list(map(_Line._make, standing_rows(seat.db, seat.sight)))


def _sort_key(seat: Seat, column: Column) -> Callable[[_Line], int | str]:
    if column in _BY_LINE:
        return _BY_LINE[column]
    domains = load_domains(seat.db, seat.sight.ruled_domains())
    return lambda line: _BY_HOLDINGS[column](domains[line.id])


def _page(seat: Seat, found: Sequence[_Line], paging: Paging) -> Page[Standing]:
    shown = found[paging.cursor :][: paging.limit + 1]
    ids = [line.id for line in shown]
    domains, players = load_domains(seat.db, with_ids(*ids)), players_of(seat, ids)
    domains, lieges = {each.id: each for each in owing(seat, domains.values())}, lieges_of(seat, ids)
    standings = [
        Standing(
            **dict(books(seat, domains[line.id], players[line.id], lieges)),
            order=line.order,
            warning=_warning(seat, domains[line.id], line),
            troops_at_home=heads_at_home(domains[line.id]),
            fallback=_fallback(seat, domains[line.id]),
        )
        for line in shown
    ]
    return page_of(standings, paging)
