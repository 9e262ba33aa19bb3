"""Reading stances."""

from collections.abc import Iterable, Sequence

from domains.rules.base.wording import plural
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.marches.troops_and_engines import heads_of
from domains.rules.realm.stances.foresight import stewards_intent
from domains.rules.realm.stances.host import host_of
from domains.rules.realm.stances.state import ABOUT, Stance
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.services.core.csv_export import Download, csv_chunks, in_chunks
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.storage.queries.domains import domains_by_id, load_domains, of_campaign
from domains.storage.queries.matching import any_matching
from domains.storage.queries.stances import HAS_STANCE
from domains.storage.tables.stances import StanceRow


class StanceView(View):
    domain_id: str
    domain: str
    status: Status
    stance: Stance | None
    foes: dict[str, str]
    """Their names, by id."""
    friends: dict[str, str]
    liege_id: str | None
    """The domain that conquered this one, and leaves it alone."""
    liege: str | None
    host: int | None
    """The heads that it could spare for a march today. Null for one that never marches."""
    text: str
    """What it does as things stand, in plain words."""


def names_in(seat: Seat, domains: Iterable[Domain]) -> dict[str, str]:
    """Of the domains that their stances name, by id, in order of name."""
    stances = [it for domain in domains if (it := domain.holdings.stance)]
    ids = {key for it in stances for key in (*it.foes, *it.friends, it.liege_id) if key}
    found = domains_by_id(seat.db, list(ids), whole=set()).values()
    return {it.id: it.name for campaign_id, it in found if campaign_id == seat.campaign.id}


def stance_views(seat: Seat, domains: Sequence[Domain]) -> list[StanceView]:
    names, doctrine, views = names_in(seat, domains), doctrine_for(seat.rules), []

    def named(ids: Sequence[str]) -> dict[str, str]:
        return dict(sorted(((key, names[key]) for key in ids if key in names), key=lambda it: it[1]))

    for domain in domains:
        stance = domain.holdings.stance
        host = heads_of(host_of(domain, doctrine).units) if stance and stance.aim and domain.active else None
        liege_id = stance.liege_id if stance else None
        views.append(
            StanceView(
                domain_id=domain.id,
                domain=domain.name,
                status=domain.status,
                stance=stance.kind if stance else None,
                foes=named(stance.foes if stance else ()),
                friends=named(stance.friends if stance else ()),
                liege_id=liege_id,
                liege=names.get(liege_id or ""),
                host=host,
                text=_doing(seat, domain, host),
            )
        )
    return views


def _doing(seat: Seat, domain: Domain, host: int | None) -> str:
    if not (stance := domain.holdings.stance):
        return "It follows its plan, or the default focus."
    if not domain.active:
        return f"It is {domain.status}, so its stance rests."
    if host is None:
        return ABOUT[stance.kind]
    if seat.rules.realm.wars == "off":
        return "Wars are off in this campaign, so it has a steward and never marches."
    if not host:
        return "It needs all its troops against a revolt, and marches once its steward has raised more."
    return f"It can spare {host:,} of its {plural(domain.troops, 'troop')} for a march."


def focus_by_stance(seat: Seat, domain: Domain) -> str | None:
    """What its stance makes of a month with no order."""
    if not (seat.member.gm and domain.holdings.stance and domain.active):
        return None
    intent = stewards_intent(domain, seat.campaign.month, seat.rules)
    return intent.text if intent else "It is still, and has no focus."


@domain_query(Who.GM)
def get_stance(seat: Seat, domain: Domain) -> StanceView:
    return stance_views(seat, [domain])[0]


@campaign_query(Who.GM)
def any_stance(seat: Seat) -> bool:
    return any_matching(seat.db, StanceRow, campaign_id=seat.campaign.id)


@campaign_query(Who.GM)
def list_stances(seat: Seat, paging: Paging) -> Page[StanceView]:
    where = of_campaign(seat.campaign.id), HAS_STANCE
    found = load_domains(seat.db, *where, offset=paging.cursor, limit=paging.limit + 1)
    return page_of(stance_views(seat, list(found.values())), paging)


@campaign_query(Who.GM)
def export_stances(seat: Seat) -> Download:
    views = stance_views(
        seat, list(load_domains(seat.db, of_campaign(seat.campaign.id), HAS_STANCE).values())
    )
    columns = "domain", "stance", "foes", "friends", "liege", "host", "status", "domain_id"
    cells = (
        dict(it) | {"foes": "; ".join(it.foes.values()), "friends": "; ".join(it.friends.values())}
        for it in views
    )
    rows = in_chunks([each[name] for name in columns] for each in cells)
    users_text = "domain", "foes", "friends", "liege"
    return Download(f"{seat.campaign.name} stances.csv", csv_chunks(columns, users_text, rows))
