"""A campaign's lock on PostgreSQL. Those who wait for one must leave the connections to everybody else.

On SQLite a writer holds the whole database, so each campaign is found free.
"""

import threading
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar
from weakref import WeakValueDictionary

from sqlalchemy import bindparam, func
from sqlmodel import Session, col, select

from domains.storage.database import Database, acquired, locked_out
from domains.storage.queries.domains import DOMAINS
from domains.storage.tables.campaigns import CampaignRow

#: The writers of one process who may wait for one campaign. A further one is refused at once.
LONGEST_LINE = 200
_POLL_SECONDS = 0.1
_THEIR_CAMPAIGNS = select(DOMAINS.c.campaign_id).where(DOMAINS.c.id.in_(bindparam("ids", expanding=True)))
_LOCK = select(CampaignRow).where(col(CampaignRow.id).in_(_THEIR_CAMPAIGNS)).with_for_update(skip_locked=True)


class _Line:
    """Those who wait for one campaign. Only the first asks the database. It is forgotten when it is empty."""

    _all: ClassVar[WeakValueDictionary[tuple[Database, str], "_Line"]] = WeakValueDictionary()
    _lock = threading.Lock()

    def __init__(self) -> None:
        self.places = threading.Semaphore(LONGEST_LINE)
        self.front = threading.Lock()

    @classmethod
    def of(cls, database: Database, campaign_id: str) -> "_Line":
        with cls._lock:
            return cls._all.setdefault((database, campaign_id), cls())


def lock_if_free(db: Session, campaign_id: str) -> CampaignRow | None:
    return db.get(CampaignRow, campaign_id, with_for_update={"skip_locked": True})


def lock_free_campaigns(db: Session, domain_ids: list[str], but: Collection[str]) -> Sequence[CampaignRow]:
    """Those of these domains' campaigns that nobody holds."""
    lock = _LOCK.where(col(CampaignRow.id).not_in(but)) if but else _LOCK
    return db.exec(lock, params={"ids": domain_ids}).all()


@contextmanager
def wait_for_lock(database: Database, campaign_id: str) -> Iterator[Session]:
    """A writer's session that has locked the campaign, which must exist."""
    line, give_up = _Line.of(database, campaign_id), time.monotonic() + database.patience
    with acquired(line.places, 0), acquired(line.front, database.patience):
        while time.monotonic() < give_up:
            with database.writing() as db:
                if _lock(database, db, campaign_id):
                    yield db
                    return
            time.sleep(_POLL_SECONDS)
    raise locked_out()


def _lock(database: Database, db: Session, campaign_id: str) -> CampaignRow | None:
    """Waiting in the database is fairer than asking again and again, but ties up a connection."""
    if not database.waiting_connections.acquire(blocking=False):
        return lock_if_free(db, campaign_id)
    try:
        return db.get_one(CampaignRow, campaign_id, with_for_update=True)
    finally:
        database.waiting_connections.release()


def is_free(database: Database, campaign_id: str) -> bool:
    """Whether nobody holds it just now. A job that goes through campaigns leaves a held one for later."""
    if database.sqlite:
        return True
    query = select(CampaignRow.id).where(CampaignRow.id == campaign_id).with_for_update(skip_locked=True)
    # Outside a transaction the lock ends with the statement, even if this process freezes.
    with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        return connection.scalar(query) is not None


def take_turn(db: Session, lock: int) -> None:
    """Wait for the transactions that have named this number, and hold it until this one ends."""
    if db.get_bind().dialect.name != "sqlite":
        db.connection().execute(select(func.pg_advisory_xact_lock(lock)))
