"""Finding a campaign's time skips."""

from enum import StrEnum

from sqlmodel import Session, col, select

from domains.storage.tables.undo import SkipRow


class SkipState(StrEnum):
    RUNNING = "running"
    #: It closed every month that was asked for.
    FINISHED = "finished"
    #: It ended early: at trouble, at a GM's word, or at a month that could not be closed.
    STOPPED = "stopped"
    UNDONE = "undone"


def running_skip(db: Session, campaign_id: str) -> SkipRow | None:
    running = SkipRow.campaign_id == campaign_id, SkipRow.state == SkipState.RUNNING.value
    return db.exec(select(SkipRow).where(*running)).first()


def standing_skips(db: Session, campaign_id: str, from_month: int) -> list[SkipRow]:
    """The skips, running or ended but not undone, that reach this month or a later one."""
    standing = SkipRow.campaign_id == campaign_id, SkipRow.state != SkipState.UNDONE.value
    return list(db.exec(select(SkipRow).where(*standing, col(SkipRow.last_month) >= from_month)))


def skip_covering(db: Session, campaign_id: str, month: int) -> SkipRow | None:
    """The skip that closes this month. Its one ``skip`` event speaks for all of its months."""
    return next((skip for skip in standing_skips(db, campaign_id, month) if skip.first_month <= month), None)
