"""Finding guests, joined marches and exiles."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, or_, select
from sqlmodel import Session

from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import MarchStage
from domains.storage.bulk import plain_rows
from domains.storage.queries.domains import DOMAINS, having, load_domains
from domains.storage.queries.members import MEMBERS
from domains.storage.queries.sight import among
from domains.storage.tables.allies import ExilesRow
from domains.storage.tables.base import table_of
from domains.storage.tables.marches import MarchRow

_MARCH = table_of(MarchRow).c
_GOING = _MARCH.stage != MarchStage.RETURNING.value
_ALLIED = or_(_MARCH.stay, _MARCH.followed, _MARCH.leader_id.is_not(None))

WITH_EXILES = having(ExilesRow)


def with_allies_at(db: Session, campaign_id: str, target_ids: Collection[str]) -> dict[str, Domain]:
    """The homes of the guests, the leaders and the joiners that are bound for these domains or sites."""
    ids = set(target_ids)
    there = or_(among(_MARCH.target_id, ids), among(_MARCH.site_id, ids))
    homes = select(_MARCH.domain_id).where(_MARCH.campaign_id == campaign_id, _GOING, _ALLIED, there)
    return load_domains(db, DOMAINS.c.id.in_(homes)) if ids else {}


def bound_by_allied_marches(db: Session, campaign_id: str) -> set[str]:
    """The ids of the homes, the targets and the leaders of all of them."""
    query = select(*_MARCH["domain_id", "target_id", "leader_id"]).filter_by(campaign_id=campaign_id)
    return {key for row in plain_rows(db, query.where(_GOING, _ALLIED)) for key in row if key}


def stationed_beside(db: Session, home_ids: Collection[str]) -> set[str]:
    """The ids of the domains in which these have guests, or before which they camp with a leader."""
    there = or_(
        _MARCH.stage == MarchStage.STAYING.value,
        (_MARCH.stage == MarchStage.CAMPED.value) & _MARCH.leader_id.is_not(None),
    )
    return set(db.scalars(select(_MARCH.target_id).where(among(_MARCH.domain_id, set(home_ids)), there)))


def joining(leader_id: str) -> ColumnElement[bool]:
    """A condition on the table of domains."""
    return having(MarchRow, leader_id=leader_id)


def players_of_exiles(db: Session, domains: Iterable[Domain]) -> dict[str, dict[str, str]]:
    """By the id of each army in exile, the names of its players who are still members, by their ids."""
    wanted = {it.id: it.player_ids for each in domains for it in each.holdings.exiles if it.player_ids}
    if not wanted:
        return {}
    query = select(*MEMBERS.c["id", "name"]).where(among(MEMBERS.c.id, set().union(*wanted.values())))
    members = plain_rows(db, query.where(~MEMBERS.c.removed).order_by(MEMBERS.c.name))
    return {key: {member: name for member, name in members if member in ids} for key, ids in wanted.items()}
