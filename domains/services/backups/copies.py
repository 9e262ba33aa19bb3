"""The host's copies of the whole database: by hand, and every day."""

import glob
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from domains.services.backups.failures import Occasion, attempting
from domains.services.core.documents import DamagedDocument, require_readable
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.server import Server
from domains.storage.backups import back_up, backup_suffix, campaigns_in
from domains.storage.database import Database, StorageProblem
from domains.storage.migrate import is_current, revision_of

_ANY_DAY = "????-??-??"

log = logging.getLogger("margrave")


def take_backup(server: Server, target: Path | None = None, *, checked: bool = True) -> Path:
    """The target is a new file, or a folder to put one in. By default it is the folder of backups."""
    file = server.database.file
    if file and not file.exists():
        raise NotFound(f"There is no database at {server.database}, so there is nothing to back up.")
    if target is None or target.is_dir():
        target = unused_name(server, target or server.backups, "backup")
    elif target.exists():
        raise Conflict(f"{target} already exists. Choose another name.")
    damaged = unused_name(server, target.parent, "damaged")
    with attempting(server, Occasion.COMMAND), _keeping_the_damaged(server, damaged):
        back_up(server.database, target, _require_worth_keeping if checked else None)
    return target


def back_up_daily(server: Server) -> Path | None:
    """A worker's job: take today's backup if there is none. Old ones go only once a new one is sound."""
    try:
        with attempting(server, Occasion.DAILY):
            return _take_todays(server) if server.daily_backups else None
    except (StorageProblem, OSError) as problem:
        log.error("The daily backup failed. %s", problem)
        return None


def _take_todays(server: Server) -> Path | None:
    """Copies that hold a damaged document push out only each other."""
    database = server.database
    stem, ending = database.file.stem if database.file else database.url.database, backup_suffix(database)
    today, damaged = (
        server.backups / f"{stem}-{kind}-{server.clock():%Y-%m-%d}{ending}" for kind in ("daily", "damaged")
    )
    if today.exists():
        return None
    try:
        with _keeping_the_damaged(server, damaged):
            back_up(database, today, _require_worth_keeping)
    finally:
        for newest in filter(Path.exists, (today, damaged)):
            _delete_older(newest, server.daily_backups)
    return today


def _delete_older(newest: Path, kept: int) -> None:
    alike = glob.escape(newest.stem[: -len(_ANY_DAY)]) + _ANY_DAY + newest.suffix
    held = campaigns_in(newest)
    for old in sorted(set(newest.parent.glob(alike)) - {newest}, reverse=True)[kept - 1 :]:
        # No campaign is ever deleted. If one is missing, the database was lost or replaced.
        if campaigns_in(old) <= held:
            old.unlink(missing_ok=True)


@contextmanager
def _keeping_the_damaged(server: Server, copy: Path) -> Iterator[None]:
    """A damaged document fails the backup, so that the host hears of it, but all the rest is still saved."""
    try:
        yield
    except StorageProblem as problem:
        if not isinstance(damage := problem.__cause__, DamagedDocument):
            raise
        back_up(server.database, copy)
        raise StorageProblem(
            f"In {server.database}, {damage}. A copy with the damage, which "
            f"`margrave restore --no-check` takes, is kept at {copy}"
        ) from problem


def _require_worth_keeping(database: Database) -> None:
    if revision_of(database) is None:
        raise StorageProblem("it is empty, or is not Margrave's")
    if is_current(database):
        require_readable(database)


def unused_name(server: Server, folder: Path, purpose: str) -> Path:
    stem, suffix = f"{purpose}-{server.clock():%Y%m%d-%H%M%S}", backup_suffix(server.database)
    names = (folder / f"{stem}{f'-{number}' if number else ''}{suffix}" for number in count())
    return next(name for name in names if not name.exists())
