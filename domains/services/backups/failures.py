"""Telling the host that backups fail. The process that takes them may not be the one that serves."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum

from domains.services.core.server import Server
from domains.storage.database import DatabaseError, StorageProblem
from domains.storage.health import require_whole
from domains.storage.migrate import is_current
from domains.storage.queries.matching import all_matching, delete_matching
from domains.storage.tables.backups import BackupFailureRow


class Occasion(StrEnum):
    DAILY = "daily"
    #: ``margrave backup``, which cron may run with nobody watching.
    COMMAND = "command"


def backup_failures(server: Server) -> list[BackupFailureRow]:
    """For each occasion, its latest attempt if that failed."""
    with server.database.reading() as db:
        stored = {row.id: row for row in all_matching(db, BackupFailureRow)}
    return list((stored | server.unstored_failures).values())


@contextmanager
def attempting(server: Server, occasion: Occasion) -> Iterator[None]:
    """A failure inside stands until an attempt on the same occasion succeeds."""
    try:
        yield
    except (StorageProblem, OSError) as problem:
        _remember(server, BackupFailureRow(id=occasion.value, at=server.clock(), cause=str(problem)))
        raise
    _forget(server, occasion)


def _remember(server: Server, failure: BackupFailureRow) -> None:
    """What stops a backup, such as a full disk, may stop this too. A damaged database is left as it is."""
    server.unstored_failures[failure.id] = failure
    with suppress(DatabaseError, StorageProblem):
        require_whole(server.database)
        if is_current(server.database):
            with server.database.writing() as db:
                db.merge(failure)
                db.commit()
            del server.unstored_failures[failure.id]


def _forget(server: Server, occasion: Occasion) -> None:
    server.unstored_failures.pop(occasion, None)
    # The backup is made, even if the database cannot be written or is still of an earlier release.
    with suppress(DatabaseError):
        if any(failure.id == occasion for failure in backup_failures(server)):
            with server.database.writing() as db:
                delete_matching(db, BackupFailureRow, id=occasion.value)
                db.commit()
