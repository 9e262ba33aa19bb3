"""The replies that are kept for requests with an ``Idempotency-Key``."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlmodel import Session

from domains.storage.bulk import Rows, rows_among, stored_time, upsert_rows
from domains.storage.tables.accounts import ReplyRow
from domains.storage.tables.base import table_of

KEPT_FOR = timedelta(days=7)
REPLIES = table_of(ReplyRow)

_COLUMNS = ("key", "request", "body", "campaign_id", "at")


def kept_replies(db: Session, keys: list[str]) -> dict[str, tuple[str, str]]:
    return {key: (asked, body) for key, asked, body in rows_among(db, REPLIES, _COLUMNS[:3], ("key",), keys)}


def store_replies(db: Session, rows: Rows, now: datetime) -> None:
    time = stored_time(db, now)
    upsert_rows(db, REPLIES, _COLUMNS, [(*row, time) for row in rows])


def forget_old_replies(db: Session, now: datetime) -> None:
    old = select(REPLIES.c.key).where(REPLIES.c.at < now - KEPT_FOR).with_for_update(skip_locked=True)
    db.connection().execute(delete(REPLIES).where(REPLIES.c.key.in_(old)))
