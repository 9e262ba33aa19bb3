"""Dated outcomes and clocks, between closes. A close reads them with the rest of the world."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import select
from sqlmodel import Session

from domains.rules.realm.events.clocks import Clock
from domains.rules.realm.outcomes.state import Among, Scheduled
from domains.rules.realm.stances.state import Stance
from domains.rules.realm.world import World
from domains.storage.bulk import rows_among
from domains.storage.queries.domains import ACTIVE, DOMAINS, of_campaign
from domains.storage.queries.rulers import has_ruler
from domains.storage.tables.base import table_of
from domains.storage.tables.clocks import ClockRow
from domains.storage.tables.mapped import Parts, SharedTable
from domains.storage.tables.outcomes import ScheduledRow
from domains.storage.tables.stances import StanceRow


def load_scheduled(db: Session, campaign_id: str, ids: Sequence[str] | None = None) -> tuple[Scheduled, ...]:
    return _load(db, ScheduledRow, campaign_id, ids).scheduled


def load_clocks(db: Session, campaign_id: str, ids: Sequence[str] | None = None) -> Mapping[str, Clock]:
    return _load(db, ClockRow, campaign_id, ids).clocks


def names_of_clocks(db: Session, campaign_id: str) -> dict[str, str]:
    """By id, in order of name."""
    rows = rows_among(db, table_of(ClockRow), ("id", "name"), ("campaign_id",), [campaign_id])
    return dict(sorted(rows, key=lambda row: row[1].casefold()))


def shown_dials(db: Session, campaign_id: str) -> Sequence[Any]:
    """Oldest first, with only the columns that a player may read."""
    clock = table_of(ClockRow).c
    query = select(*clock["id", "name", "segments", "filled", "ended"]).filter_by(campaign_id=campaign_id)
    return db.connection().execute(query.where(clock.shown).order_by(clock.number)).all()


def _load(db: Session, model: type[SharedTable], campaign_id: str, ids: Sequence[str] | None) -> World:
    """With no ids, all the campaign's."""
    table, parts = table_of(model), Parts()
    key, values = ("campaign_id", [campaign_id]) if ids is None else ("id", ids)
    rows = rows_among(db, table, tuple(table.c.keys()), (key,), values) if values else ()
    model.read([row[1:] for row in rows if row[0] == campaign_id], parts)
    return World({}, **parts)


def first_among(db: Session, campaign_id: str, among: Among) -> tuple[str, ...]:
    """The id of the group's first domain by name, if it has any."""
    still = table_of(StanceRow).select().filter_by(domain_id=DOMAINS.c.id, stance=Stance.STILL.value).exists()
    query = select(DOMAINS.c.id).where(of_campaign(campaign_id), ACTIVE, ~still)
    if among is Among.PLAYERS:
        query = query.where(has_ruler(campaign_id))
    return tuple(db.scalars(query.order_by(DOMAINS.c.name_key).limit(1)))
