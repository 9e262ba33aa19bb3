"""Reading domains."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from pydantic import Field

from domains.rules.realm.domain import Domain, Revolt, Status
from domains.rules.realm.journal.news import wall_seen
from domains.rules.realm.stances.state import Stance
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.map.known import known_hex
from domains.services.treaties.bonds import Liege, lieges_of
from domains.storage.queries.domains import load_domains
from domains.storage.queries.rulers import load_players


class DomainFace(View):
    """What every member sees of a domain."""

    id: str
    name: str
    ruler: str
    """The ruler's name in the game."""
    siz: int
    populace: int
    wall: str | None
    status: Status
    hex: str | None = Field(default=None, exclude_if=lambda it: it is None)
    """Only if it stands on the map, in a hex that you have explored."""
    liege: Liege | None = Field(default=None, exclude_if=lambda it: it is None)
    """Left out unless it has one that you know of."""


class Player(View):
    id: str
    name: str


class DomainBooks(DomainFace):
    """What a domain's rulers and the GMs see of it."""

    campaign_id: str
    treasury: int
    troops: int
    revolts: list[Revolt]
    """Revolts that are still open."""
    conscription_barred: bool
    growth_disadvantage: bool
    hidden: bool
    players: list[Player]
    """Who rules it. With nobody, the GMs do."""
    besieged: bool = Field(default=False, exclude_if=lambda it: not it)
    """Only its rulers and the GMs get it, while it is under siege."""
    known_to: list[str] | None = Field(default=None, exclude_if=lambda ids: ids is None)
    """The players to whom it is made known. Only GMs get it, of a domain that is hidden or has any."""
    stance: Stance | None = Field(default=None, exclude_if=lambda it: it is None)
    """Only GMs get it and the next two, of a domain that has a stance."""
    foes: list[str] | None = Field(default=None, exclude_if=lambda ids: ids is None)
    friends: list[str] | None = Field(default=None, exclude_if=lambda ids: ids is None)


DomainView = DomainBooks | DomainFace
Players = defaultdict[str, list[Player]]
#: As ``lieges_of`` gives them, if they have been read for many domains at once.
Lieges = Mapping[str, Liege] | None


def players_of(seat: Seat, domain_ids: Collection[str] | None = None) -> Players:
    """By domain. Without ids, for the whole campaign."""
    scope = ("campaign_id", [seat.campaign.id]) if domain_ids is None else ("domain_id", domain_ids)
    players = Players(list)
    for domain_id, names in load_players(seat.db, *scope).items():
        players[domain_id] = [Player(id=member_id, name=name) for member_id, name in names.items()]
    return players


def face(seat: Seat, domain: Domain, lieges: Lieges = None) -> DomainFace:
    return DomainFace(
        id=domain.id,
        name=domain.name,
        ruler=domain.ruler,
        siz=domain.siz,
        populace=seat.rules.realm.populace(domain.siz),
        wall=wall_seen(domain, seat.rules),
        status=domain.status,
        hex=place.name if (place := known_hex(seat, domain.hex)) else None,
        liege=(lieges_of(seat, [domain.id]) if lieges is None else lieges).get(domain.id),
    )


def books(
    seat: Seat, domain: Domain, players: list[Player] | None = None, lieges: Lieges = None
) -> DomainBooks:
    knowers, stance = domain.holdings.known_to, domain.holdings.stance if seat.member.gm else None
    return DomainBooks(
        **dict(face(seat, domain, lieges)),
        campaign_id=seat.campaign.id,
        treasury=domain.treasury,
        troops=domain.troops,
        revolts=list(domain.holdings.revolts),
        conscription_barred=domain.conscription_barred,
        growth_disadvantage=domain.growth_disadvantage,
        hidden=domain.hidden,
        besieged=domain.besieged and seat.sight.rules_over(domain),
        players=players_of(seat, [domain.id])[domain.id] if players is None else players,
        known_to=sorted(knowers) if seat.member.gm and (domain.hidden or knowers) else None,
        stance=stance.kind if stance else None,
        foes=list(stance.foes) if stance else None,
        friends=list(stance.friends) if stance else None,
    )


def domain_view(
    seat: Seat, domain: Domain, players: list[Player] | None = None, lieges: Lieges = None
) -> DomainView:
    return (
        books(seat, domain, players, lieges) if seat.sight.reads_books(domain) else face(seat, domain, lieges)
    )


get_domain = domain_query(Who.MEMBER)(domain_view)
own_books = domain_query(Who.RULER)(books)


@campaign_query(Who.MEMBER)
def list_domains(seat: Seat, paging: Paging) -> Page[DomainView]:
    # Under ``forts`` even a face needs the structures.
    whole = (
        None if seat.member.gm or seat.campaign.open_books or seat.rules.realm.forts else seat.member.ruled
    )
    seen = seat.sight.seen_domains()
    domains = load_domains(seat.db, seen, offset=paging.cursor, limit=paging.limit + 1, whole=whole)
    players, lieges = players_of(seat, domains), lieges_of(seat, domains)
    return page_of([domain_view(seat, it, players[it.id], lieges) for it in domains.values()], paging)


@campaign_query(Who.MEMBER)
def domain_of_campaign(seat: Seat, domain_id: str) -> DomainView:
    return domain_view(seat, seat.domain(domain_id))
