"""Reading marches. A march is known to its rulers and the GMs, and to those whom it would aid or join."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from domains.rules.base.namesakes import told_apart
from domains.rules.battle.remarks import remarks_on_shots
from domains.rules.realm.allies.armies import Armies, Marching
from domains.rules.realm.battles.clash import column
from domains.rules.realm.domain import UNKNOWN_DOMAIN, Domain
from domains.rules.realm.map.known import KnownHexes
from domains.rules.realm.marches.availability import battle_of
from domains.rules.realm.marches.least_force import least_heads
from domains.rules.realm.marches.orders import awaits_an_answer
from domains.rules.realm.marches.state import Aim, Engines, March, MarchStage
from domains.rules.realm.marches.troops_and_engines import heads_of, units_of
from domains.rules.realm.sieges.terms import SiegeOrder
from domains.services.allies.forces import armies_at
from domains.services.allies.views import AlliedView, allied_view
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.domains.views import players_of
from domains.services.map.known import known_hexes
from domains.services.marches.ways import Whereabouts, whereabouts
from domains.services.sites.known import known_sites
from domains.storage.queries.allies import joining
from domains.storage.queries.domains import load_domains, of_campaign, with_ids
from domains.storage.queries.marches import marching_on
from domains.storage.queries.matching import any_matching
from domains.storage.tables.marches import MarchRow


class Marcher(View):
    id: str
    name: str
    label: str
    """The name, with a number such as `#2` if another of the domain's units has it too."""
    count: int


class MarchView(Whereabouts):
    id: str
    domain_id: str | None
    """Its home. Null if that is hidden from you."""
    domain: str
    target_id: str | None
    """Null if the target is hidden from you, or is a site."""
    site_id: str | None
    target: str
    aim: Aim
    stage: MarchStage
    awaits: Literal["gm", "ruler", "leader"] | None
    """Whose answer it needs next, before it can set out: the GM's, the target's ruler's or its leader's."""
    travel: int
    """Months each way."""
    due: int | None
    """Once it has set out: the month at whose close it reaches its target, or its home."""
    arrives: int | None
    """Until it turns home or stays: the month at whose close it reaches its target, if nothing delays it."""
    battle_id: str | None
    """The unfinished battle at the table in which its troops fight. Only for those whose march it is."""
    target_books: bool
    """You may read the target's books or garrison, and so have odds against its real defenders."""
    yours: bool
    """You may call it off. Otherwise it aids or joins a domain of yours. Aid's troops show once they stay."""
    units: list[Marcher]
    """Its units, and then its characters."""
    engines: list[Engines]
    remarks: list[str]
    """Why any of its engines would take no part, or it could lay no siege."""
    siege: SiegeOrder | None = Field(default=None, exclude_if=lambda it: it is None)
    """Only for a march to besiege: whether it is supplied, its terms, and any tribute."""
    allied: AlliedView | None = Field(default=None, exclude_if=lambda it: it is None)
    """Only for aid that stays, a march that joins another, and one that is joined."""


@campaign_query(Who.MEMBER)
def list_campaign_marches(seat: Seat, paging: Paging) -> Page[MarchView]:
    """Those that wait for an answer come first."""
    known = [each for each in marching(seat) if knows_of(seat, *each)]
    known.sort(key=lambda each: not awaits_an_answer(each[1], seat.rules))
    return _page(seat, known, paging)


@domain_query(Who.RULER)
def list_marches(seat: Seat, domain: Domain, paging: Paging) -> Page[MarchView]:
    coming = [each for each in coming_to(seat, domain) if knows_of(seat, *each)]
    return _page(seat, [*((domain, march) for march in domain.holdings.marches), *coming], paging)


@domain_query(Who.MEMBER)
def allied_marches(seat: Seat, domain: Domain) -> list[MarchView]:
    """For its rulers: its troops that stand with allies, and allies' that stand with it."""
    if not seat.sight.rules_over(domain):
        return []
    own = (
        (domain, it) for it in domain.holdings.marches if it.allied and it.stage is not MarchStage.RETURNING
    )
    return march_views(
        seat, [*own, *(each for each in coming_to(seat, domain) if each[1].ally_id == domain.id)]
    )


@campaign_query(Who.GM)
def any_march(seat: Seat) -> bool:
    return any_matching(seat.db, MarchRow, campaign_id=seat.campaign.id)


def coming_to(seat: Seat, domain: Domain) -> list[Marching]:
    """Those that are bound for it, or join its marches."""
    concerned = marching_on(domain.id) | joining(domain.id)
    return [
        (home, march)
        for home in load_domains(seat.db, of_campaign(seat.campaign.id), concerned).values()
        for march in home.holdings.marches
        if domain.id in (march.target_id, march.leader_id) and march.stage is not MarchStage.RETURNING
    ]


def marching(seat: Seat, target_id: str | None = None) -> list[Marching]:
    """Every march of the domains that have one to this target, or to any."""
    homes = load_domains(seat.db, of_campaign(seat.campaign.id), marching_on(target_id)).values()
    return [(home, march) for home in homes for march in home.holdings.marches]


def bound_for(seat: Seat, target: Domain) -> list[Marching]:
    return [
        (home, march)
        for home, march in marching(seat, target.id)
        if march.target_id == target.id and march.stage is not MarchStage.RETURNING
    ]


def knows_of(seat: Seat, home: Domain, march: March) -> bool:
    helps = march.helped_id in seat.member.ruled and march.stage is not MarchStage.RETURNING
    return helps or seat.sight.rules_over(home)


def _page(seat: Seat, marches: Sequence[Marching], paging: Paging) -> Page[MarchView]:
    return page_of(march_views(seat, marches[paging.cursor :][: paging.limit + 1]), paging)


def march_views(seat: Seat, marches: Sequence[Marching]) -> list[MarchView]:
    if not marches:
        return []
    ids = {key for _, march in marches for key in (march.target_id, march.leader_id) if key}
    targets, players = load_domains(seat.db, with_ids(*ids)), players_of(seat, ids)
    sites = known_sites(seat, ids - targets.keys())
    shown = {key for key, site in sites.items() if site.garrison_shown or seat.member.gm}
    known = known_hexes(seat) if any(march.way for _, march in marches) else None
    armies = armies_at(seat, {it.target_id for _, it in marches if it.allied}, *targets.values())
    return [
        _view(
            seat,
            home,
            march,
            targets.get(march.target_id),
            armies,
            played=bool(players[march.leader_id or march.target_id]),
            shown=march.target_id in shown,
            known=known,
        )
        for home, march in marches
    ]


def _view(
    seat: Seat,
    home: Domain,
    march: March,
    target: Domain | None,
    armies: Armies,
    *,
    played: bool,
    shown: bool,
    known: KnownHexes | None,
) -> MarchView:
    sight, yours = seat.sight, seat.sight.rules_over(home)
    seen = target if target and sight.sees(target) else None
    answerer: Literal["gm", "ruler", "leader"] = "ruler" if played and not march.hostile else "gm"
    if played and march.leader_id and not march.welcomed:
        answerer = "leader"
    # Ruling: a leader knows the troops that would join it, and a host those in its garrison.
    counted = yours or march.staying or bool(march.leader_id)
    marchers = march.unit_ids if yours else [unit.id for unit in units_of(home, march)]
    return MarchView.copied_from(
        march,
        **dict(whereabouts(march, seat.campaign.month, known if yours else None)),
        domain_id=sight.id_of(home),
        domain=sight.name_of(home),
        target_id=seen.id if seen else None,
        site_id=march.target_id if march.site else None,
        target=seen.name if seen else march.site or UNKNOWN_DOMAIN,
        awaits=answerer if awaits_an_answer(march, seat.rules) else None,
        arrives=None
        if march.stage is MarchStage.RETURNING or march.staying
        else march.arrival(seat.campaign.month),
        battle_id=battle_of(home, march) if yours else None,
        target_books=shown or (target is not None and sight.reads_books(target)),
        yours=yours,
        units=_marchers(home, marchers) if counted else [],
        engines=list(march.engines) if counted else [],
        allied=allied_view(seat, armies, home, march),
        remarks=_remarks(seat, home, march, seen)
        if yours and march.stage is not MarchStage.RETURNING
        else [],
    )


def _remarks(seat: Seat, home: Domain, march: March, target: Domain | None) -> list[str]:
    remarks = remarks_on_shots(column(home, march).batteries, home.treasury, seat.rules.war)
    least = least_heads(target, seat.rules) if march.siege and target and not march.followed else 0
    if target and heads_of(units_of(home, march)) < least:
        remarks.append(f"It is too small to besiege {target.name}: that takes at least {least:,} heads.")
    return remarks


def _marchers(home: Domain, unit_ids: Iterable[str]) -> list[Marcher]:
    going, troops = set(unit_ids), home.holdings.units + home.holdings.characters
    called = told_apart((unit.id, unit.name) for unit in troops)
    return [
        Marcher(id=unit.id, name=unit.name, label=called[unit.id], count=unit.count)
        for unit in troops
        if unit.id in going
    ]
