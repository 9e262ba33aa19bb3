"""The host's copies of the whole database: by hand, every day, and putting one back."""

import glob
import logging
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sqlmodel import col, select

from domains.rules.realm.clerk import Audience
from domains.services.problems import Conflict, NotFound
from domains.services.server import Server
from domains.services.transactions import writing
from domains.storage import restoring
from domains.storage.backups import back_up, backup_suffix
from domains.storage.database import StorageProblem
from domains.storage.migrate import migrate
from domains.storage.tables.campaigns import CampaignRow

log = logging.getLogger("margrave")


@dataclass(frozen=True, slots=True)
class Restored:
    #: The copy of what was replaced.
    kept: Path | None
    #: The names of the campaigns whose deadline has passed since the backup.
    paused: list[str]


def take_backup(server: Server, target: Path | None = None) -> Path:
    """The target is a new file, or a folder to put one in. By default it is the folder of backups."""
    file = server.database.file
    if file and not file.exists():
        raise NotFound(f"There is no database at {server.database}, so there is nothing to back up.")
    if target is None or target.is_dir():
        target = _unused_name(server, target or server.backups, "backup")
    elif target.exists():
        raise Conflict(f"{target} already exists. Choose another name.")
    back_up(server.database, target)
    return target


def back_up_daily(server: Server) -> Path | None:
    """A worker's job: take today's backup if there is none. Old ones go only once a new one is sound."""
    file = server.database.file
    if file is None or not server.daily_backups:
        return None
    today = server.backups / f"{file.stem}-daily-{server.clock():%Y-%m-%d}.db"
    if today.exists():
        return None
    try:
        back_up(server.database, today)
    except StorageProblem as problem:
        log.error("There is no backup for today. %s", problem)
        return None
    earlier = set(server.backups.glob(f"{glob.escape(file.stem)}-daily-????-??-??.db")) - {today}
    for old in sorted(earlier, reverse=True)[server.daily_backups - 1 :]:
        old.unlink(missing_ok=True)
    return today


def restore_backup(server: Server, backup: Path, *, keep_copy: bool = True) -> Restored:
    if not backup.is_file():
        raise NotFound(f"There is no file {backup}. This server keeps its backups in {server.backups}.")
    server.database.close()
    keep_as = _unused_name(server, server.backups, "before-restore") if keep_copy else None
    kept = restoring.restore(server.database, backup, keep_as)
    migrate(server.database, server.backups)
    return Restored(kept, _pause_overdue(server))


def _pause_overdue(server: Server) -> list[str]:
    """Otherwise the scheduler would close them at once, without the orders given since the backup."""
    with server.database.reading() as db:
        overdue = db.exec(select(CampaignRow).where(col(CampaignRow.deadline) <= server.clock())).all()
    for campaign in overdue:
        with writing(server.operator(), campaign.id) as seat:
            seat.campaign.paused, seat.campaign.deadline = True, None
            text = "The campaign is restored from a backup, and is paused because its deadline has passed."
            seat.clerk.note(None, "schedule", text, Audience.PUBLIC)
    return sorted(campaign.name for campaign in overdue)


def _unused_name(server: Server, folder: Path, purpose: str) -> Path:
    stem, suffix = f"{purpose}-{server.clock():%Y%m%d-%H%M%S}", backup_suffix(server.database)
    names = (folder / f"{stem}{f'-{number}' if number else ''}{suffix}" for number in count())
    return next(name for name in names if not name.exists())
