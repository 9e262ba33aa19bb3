"""Listing sieges, and reading one with its chances and its story."""

from collections.abc import Sequence

from pydantic import Field

from domains.rules.base.fields import Id
from domains.rules.realm.allies.joining import joins_openly
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.sieges.chances import hunger_chances
from domains.rules.realm.sieges.state import Siege
from domains.services.allies.forces import armies_at
from domains.services.battles.views import BattleView, battle_views
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.journal.reading import Line, read_lines
from domains.services.sieges.arrivals import arriving_at
from domains.services.sieges.views import Found, SiegeStanding, SiegeView, siege_of, siege_views
from domains.services.treaties.standing import treaties_of
from domains.storage.queries import sieges as stored
from domains.storage.queries.battles import battles_of_march


class SiegeFilter(Paging):
    domain_id: Id | None = Field(default=None, description="Only those in which this domain is a side.")


class ChanceOfMonth(View):
    month: int
    falls: float
    """That hunger takes the place at this month's close."""
    fallen: float
    """That it has by then."""
    lifted: float
    """That hunger has sent the besieger home by then."""


class SiegeReport(SiegeView):
    by_month: list[ChanceOfMonth]
    """Exact, if both sides hold. It runs until the siege has 1 chance in 100 of lasting longer."""
    if_unpaid: list[ChanceOfMonth]
    """The same, if a supplied besieger's home were never to pay again."""
    joiners: list[str]
    """The besieger's allies in the camp. Those outside it are told only of public allies."""
    relief: list[str]
    """The domains whose accepted aid arrives at this close. Only the defender and the GMs are told."""
    story: list[Line]
    battles: list[BattleView]
    """Those that the besiegers have fought, of those that you may read, the earliest first."""


@campaign_query(Who.MEMBER)
def list_sieges(seat: Seat, asked: SiegeFilter) -> Page[SiegeView]:
    """The open ones first, and the latest first."""
    return _page(seat, asked)


def _page(seat: Seat, asked: SiegeFilter) -> Page[SiegeView]:
    key = asked.domain_id and seat.domain(asked.domain_id).id
    going_on = stored.open_sieges(seat.db, seat.sight, domain_id=key)
    found: list[Found] = [*going_on[asked.cursor :][: asked.limit + 1]]
    if room := asked.limit + 1 - len(found):
        offset = max(asked.cursor - len(going_on), 0)
        found += stored.past_sieges(seat.db, seat.sight, offset, room, domain_id=key)
    return page_of(siege_views(seat, found), asked)


@domain_query(Who.MEMBER)
def open_sieges_of(seat: Seat, domain: Domain) -> list[SiegeView]:
    """The one that it suffers, those that it lays, and for its rulers those at which it helps an ally."""
    own = seat.sight.rules_over(domain)
    if own and not (domain.besieged or domain.holdings.marches):
        return []
    found = stored.open_sieges(seat.db, seat.sight, domain_id=domain.id)
    for march in domain.holdings.marches if own else ():
        if march.stationed and march.ally_id:
            there = stored.open_sieges(seat.db, seat.sight, domain_id=march.target_id)
            found += (it for it in there if it.target_id == march.target_id and it not in found)
    return siege_views(seat, sorted(found, key=lambda it: it.target_id != domain.id))


@campaign_query(Who.MEMBER)
def knows_of_a_siege(seat: Seat) -> bool:
    return bool(seat.read_once(stored.any_siege))


def find_siege(seat: Seat, siege_id: str) -> Found:
    found = stored.open_sieges(seat.db, seat.sight, siege_id) or stored.past_sieges(
        seat.db, seat.sight, 0, 1, siege_id
    )
    if not found:
        raise NotFound("There is no such siege.")
    return found[0]


def find_open_siege(seat: Seat, siege_id: str) -> Siege:
    if isinstance(found := find_siege(seat, siege_id), Siege):
        return found
    raise Conflict(f"This siege ended in month {found.month}, so nothing was done.")


@campaign_query(Who.MEMBER)
def get_siege(seat: Seat, siege_id: str) -> SiegeReport:
    found = find_siege(seat, siege_id)
    (view,), siege, month = siege_views(seat, [found]), siege_of(found), seat.campaign.month
    now, months = view.standing, range(siege.began, (view.ended or month) + 1)
    return SiegeReport(
        **dict(view),
        by_month=_by_month(now, month, now.supplied) if now else [],
        if_unpaid=_by_month(now, month, supplied=False) if now and now.supplied else [],
        joiners=_joiners(seat, siege) if isinstance(found, Siege) else [],
        relief=_relief(seat, siege) if now and any(it.role == "defender" for it in now.sides) else [],
        story=_one_telling(read_lines(seat, stored.lines_of(siege, months[-1])), siege),
        battles=battle_views(seat, battles_of_march(seat.db, seat.sight, siege.march_id, months)),
    )


def _joiners(seat: Seat, siege: Siege) -> list[str]:
    armies, sight = armies_at(seat, [siege.target_id]), seat.sight
    homes = [home for home, march in armies.joiners(siege.besieger_id, siege.target_id) if march.camped]
    if not homes:
        return []
    leader = armies.domains[siege.besieger_id]
    if any(map(sight.rules_over, (leader, *homes))):
        return list(map(sight.name_of, homes))
    treaties = treaties_of(seat, leader.id)
    return [home.name for home in homes if sight.sees(home) and joins_openly(home, leader, treaties)]


def _relief(seat: Seat, siege: Siege) -> list[str]:
    homes = (home for home, march in arriving_at(seat, seat.domain(siege.target_id)) if not march.hostile)
    return list(map(seat.sight.name_of, homes))


def _by_month(now: SiegeStanding, first: int, supplied: bool) -> list[ChanceOfMonth]:
    return [
        ChanceOfMonth(month=month, falls=float(it.falls), fallen=float(it.fallen), lifted=float(it.lifted))
        for month, it in enumerate(
            hunger_chances(now.supplies, now.besieger_supplies, supplied).closes, first
        )
    ]


def _one_telling(lines: Sequence[Line], siege: Siege) -> list[Line]:
    """The defender's, or else the besieger's, or else what everybody heard."""
    private = [it for it in lines if it.audience != Audience.PUBLIC]
    sides = ([it for it in private if it.domain_id == key] for key in (siege.target_id, siege.besieger_id))
    return next(filter(None, sides), list(lines))
