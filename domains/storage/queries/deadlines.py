"""Which campaigns are due, and when Margrave was running."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import and_, delete, func, or_, update
from sqlmodel import Session, col, select

from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import OPEN_MONTH, CampaignRow, MonthRow
from domains.storage.tables.deadlines import UptimeRow
from domains.storage.tables.journal import LineRow

UPTIME_KEPT_FOR = timedelta(days=30)
_CAMPAIGN, _UPTIME = table_of(CampaignRow).c, table_of(UptimeRow).c


def count_due(db: Session, now: datetime) -> int:
    return db.exec(select(func.count()).where(_CAMPAIGN.wake_at <= now)).one()


def claim_longest_due(db: Session, now: datetime) -> CampaignRow | None:
    """A campaign that another worker holds is theirs. One that is merely busy is met again next round."""
    oldest = select(CampaignRow).where(_CAMPAIGN.wake_at <= now).order_by(_CAMPAIGN.wake_at).limit(1)
    return db.exec(oldest.with_for_update(skip_locked=True)).first()


def note_failed_close(db: Session, campaign_id: str, month: int, why: str, again_at: datetime) -> None:
    """Unless that month has closed meanwhile."""
    still_open = update(CampaignRow).filter_by(id=campaign_id, month=month)
    db.connection().execute(still_open.values(last_error=why, wake_at=again_at))


def any_deadline_in(db: Session, after: datetime, until: datetime) -> bool:
    between = _CAMPAIGN.wake_at > after, _CAMPAIGN.wake_at <= until, _CAMPAIGN.wake_at == _CAMPAIGN.deadline
    return db.exec(select(CampaignRow.id).where(*between).limit(1)).first() is not None


def deadline_told_at(db: Session, campaign: CampaignRow) -> datetime:
    """Every change of a deadline is announced."""
    query = select(LineRow.at).filter_by(campaign_id=campaign.id, month=campaign.month)
    query = query.where(col(LineRow.kind).in_(("month", "schedule")))
    return db.exec(query.order_by(col(LineRow.seq).desc()).limit(1)).first() or campaign.created_at


def dated_after(db: Session, far: datetime) -> tuple[Sequence[str], Sequence[str]]:
    """The ids of the campaigns, and of the stretches of uptime, that a clock past this time has dated."""
    jumped = select(UptimeRow.id).where(_UPTIME.began_at > far)
    # The jump ahead looked like a downtime, so a deadline may have been moved to just after it.
    ahead = or_(col(MonthRow.opened_at) > far, and_(_CAMPAIGN.deadline > far, jumped.exists()))
    campaigns = select(CampaignRow.id).join(MonthRow, OPEN_MONTH).where(ahead)
    return db.exec(campaigns).all(), db.exec(jumped).all()


def latest_uptime(db: Session) -> UptimeRow | None:
    return db.exec(select(UptimeRow).order_by(_UPTIME.seen_at.desc()).limit(1)).first()


def downtimes(db: Session, after: datetime, until: datetime) -> list[tuple[datetime, datetime]]:
    """The start and end of each that ended between these times, in order."""
    rows = db.exec(select(UptimeRow).where(_UPTIME.began_at.between(after, until)).order_by(_UPTIME.began_at))
    return [(row.down_since, row.began_at) for row in rows if row.down_since]


def forget_old_uptime(db: Session) -> None:
    if latest := latest_uptime(db):
        old = _UPTIME.seen_at < latest.seen_at - UPTIME_KEPT_FOR
        db.connection().execute(delete(UptimeRow).where(old))
