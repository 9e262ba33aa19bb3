"""What waits for a GM, and since when."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, and_, func, select
from sqlmodel import Session

from domains.rules.characters.encounter import EncounterStatus
from domains.storage.bulk import Rows, plain_rows
from domains.storage.queries.domains import ACTIVE, BESIEGED, DOMAINS, HAS_PLAN, having, of_campaign
from domains.storage.queries.encounters import OPEN
from domains.storage.queries.journal import JOURNAL, LOG_ENTRIES
from domains.storage.queries.lines import Found
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.queries.orders import ORDERS
from domains.storage.queries.rulers import played
from domains.storage.queries.sight import among
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import MonthRow
from domains.storage.tables.marches import MarchRow
from domains.storage.tables.revolts import RevoltRow

_LINE, _MONTH, _REVOLT = JOURNAL.c, table_of(MonthRow).c, table_of(RevoltRow).c


def marching_unanswered(campaign_id: str) -> ColumnElement[bool]:
    """A condition on the table of domains."""
    return of_campaign(campaign_id) & having(MarchRow, agreed=False, stage="ordered")


def open_revolts(db: Session, campaign_id: str, players_only: bool) -> Sequence[Found]:
    """Each with its domain's id and name, and with the close at which it ``rose``, unless that is to come."""
    rose = _MONTH.closed_at.label("rose")
    query = select(_REVOLT.id, _REVOLT.rebels, _REVOLT.domain_id, DOMAINS.c.name, rose).where(
        of_campaign(campaign_id),
        ACTIVE,
        _REVOLT.domain_id == DOMAINS.c.id,
        and_(_MONTH.campaign_id == campaign_id, _MONTH.month == _REVOLT.month),
    )
    theirs = played(campaign_id)
    query = query.where(theirs) if players_only else query
    return db.connection().execute(query.order_by(theirs.desc(), DOMAINS.c.name_key, _REVOLT.place)).all()


def unordered_rulers(db: Session, campaign_id: str) -> Rows:
    """Of each active domain with no order: its id, name and plan, with each player's name and readiness."""
    query = select(DOMAINS.c.id, DOMAINS.c.name, HAS_PLAN, MEMBERS.c.name, MEMBERS.c.ready_month)
    query = query.select_from(RULERS.join(DOMAINS).join(MEMBERS))
    query = query.outerjoin(ORDERS, ORDERS.c.domain_id == DOMAINS.c.id)
    query = query.where(
        RULERS.c.campaign_id == campaign_id, ~MEMBERS.c.gm, ACTIVE, ~BESIEGED, ORDERS.c.domain_id.is_(None)
    )
    return plain_rows(db, query.order_by(DOMAINS.c.name_key, MEMBERS.c.name))


def ended_encounters(db: Session, campaign_id: str) -> Sequence[Found]:
    query = select(*OPEN.c["id", "name", "month"]).filter_by(
        campaign_id=campaign_id, status=EncounterStatus.OVER.value
    )
    return db.connection().execute(query.order_by(OPEN.c.place)).all()


def last_written(
    db: Session, campaign_id: str, event_type: str, from_month: int, domain_ids: set[str] | None
) -> Sequence[Found]:
    """The latest time of each such line, by its domains and text. With None, of the lines about no domain."""
    if domain_ids is None:
        about = and_(_LINE.campaign_id == campaign_id, _LINE.domain_id.is_(None))
    else:
        about = among(_LINE.domain_id, domain_ids)
    keys, at = _LINE["domain_id", "other_id", "text"], func.max(_LINE.at).label("at")
    query = select(*keys, at).where(about, _LINE.month >= from_month, _LINE.type == event_type, ~_LINE.undone)
    return db.connection().execute(query.group_by(*keys).order_by(at)).all()


def first_logged(db: Session, character_ids: Collection[str]) -> dict[str, datetime]:
    """When each of these characters was made."""
    entry = LOG_ENTRIES.c
    query = select(entry.character_id, func.min(_LINE.at)).group_by(entry.character_id)
    query = query.where(_LINE.campaign_id == entry.campaign_id, _LINE.seq == entry.seq)
    return dict(db.connection().execute(query.where(among(entry.character_id, set(character_ids)))).all())
