"""A campaign's time skips, and what happened in them."""

from collections.abc import Iterable
from enum import StrEnum

from pydantic_core import from_json
from sqlalchemy import ColumnElement, select
from sqlmodel import Session, col

from domains.rules.characters.fight import Side
from domains.rules.realm.journal.events import type_of
from domains.rules.realm.journal.wording import battles, sieges
from domains.storage.bulk import plain_rows
from domains.storage.queries.domains import DOMAINS, LOSSES
from domains.storage.queries.journal import HISTORY, JOURNAL
from domains.storage.queries.matching import first_matching
from domains.storage.queries.members import RULERS
from domains.storage.tables.undo import SkipRow, SnapshotRow

_ATTACKS = type_of(battles.fought), type_of(sieges.began), type_of(sieges.hungered), type_of(sieges.ended)


class SkipState(StrEnum):
    RUNNING = "running"
    #: It closed every month that was asked for.
    FINISHED = "finished"
    #: It ended early: at trouble, at a GM's word, or at a month that could not be closed.
    STOPPED = "stopped"
    UNDONE = "undone"


def running_skip(db: Session, campaign_id: str) -> SkipRow | None:
    return first_matching(db, SkipRow, campaign_id=campaign_id, state=SkipState.RUNNING.value)


def standing_skips(db: Session, campaign_id: str, from_month: int) -> list[SkipRow]:
    """The skips, running or ended but not undone, that reach this month or a later one."""
    standing = col(SkipRow.state) != SkipState.UNDONE.value, col(SkipRow.last_month) >= from_month
    return list(db.scalars(select(SkipRow).filter_by(campaign_id=campaign_id).where(*standing)))


def skip_covering(db: Session, campaign_id: str, month: int) -> SkipRow | None:
    """The skip that closes this month. Its one ``skip`` event speaks for all of its months."""
    return next((skip for skip in standing_skips(db, campaign_id, month) if skip.first_month <= month), None)


def latest_skips(db: Session, campaign_id: str, limit: int, offset: int = 0) -> Iterable[SkipRow]:
    query = select(SkipRow).filter_by(campaign_id=campaign_id).order_by(col(SkipRow.number).desc())
    return db.scalars(query.offset(offset).limit(limit)).all()


def first_revolt(db: Session, campaign_id: str, month: int) -> tuple[str, int] | None:
    """The domain's name, and how many rose."""
    row = HISTORY.c
    query = select(DOMAINS.c.name, row.rebels).join_from(HISTORY, DOMAINS, DOMAINS.c.id == row.domain_id)
    query = query.where(row.campaign_id == campaign_id, row.month == month, row.rebels > 0)
    return db.connection().execute(query.order_by(row.place).limit(1)).first()


def attacks_on_players(db: Session, close: SnapshotRow) -> ColumnElement[bool]:
    """A condition on the journal: this close's battles and sieges in which a player's domain defended."""
    line, ours = JOURNAL.c, {"campaign_id": close.campaign_id}
    lost = select(LOSSES.c.domain_id).filter_by(**ours).where(LOSSES.c.seq > close.seq_before)
    played = line.domain_id.in_(select(RULERS.c.domain_id).filter_by(**ours)) | line.domain_id.in_(lost)
    query = select(line.seq, line.facts).filter_by(**ours).where(line.type.in_(_ATTACKS))
    rows = plain_rows(db, query.where(line.seq.between(close.seq_before + 1, close.seq_after), played))
    told = ((seq, from_json(facts)) for seq, facts in rows)
    return line.seq.in_([seq for seq, facts in told if facts.get("outcome", facts)["side"] == Side.DEFENDER])
