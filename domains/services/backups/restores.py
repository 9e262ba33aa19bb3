"""Putting a backup back. Play went on after it was taken, so its seeds may be public."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from domains.rules.dice.sources import commitment
from domains.rules.realm.journal.wording import backups as wording
from domains.services.backups.copies import unused_name
from domains.services.core.documents import naming_damage, require_readable
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.services.core.transactions import writing
from domains.services.deadlines.schedule import stop_clock
from domains.services.members.membership import clear_readiness
from domains.services.months.dice import redraw_month_seed
from domains.services.skips.running import end_skip
from domains.services.undo.reseed import redraw_battle_seeds, redraw_encounter_seeds
from domains.storage import restoring
from domains.storage.database import DatabaseError, StorageProblem
from domains.storage.migrate import migrate
from domains.storage.queries.backups import WayIn, campaign_ids, ways_in
from domains.storage.queries.skips import running_skip


@dataclass(frozen=True, slots=True)
class RestoredCampaign:
    name: str
    month: int
    new_dice: bool
    #: A line for each who has access again.
    regained: list[str]


@dataclass(frozen=True, slots=True)
class Restored:
    #: The copy of what was replaced.
    kept: Path | None
    campaigns: list[RestoredCampaign]
    #: The host's own ways in that work again, as a line if there are any.
    regained: list[str]


def restore_backup(server: Server, backup: Path, *, keep_copy: bool = True, checked: bool = True) -> Restored:
    if not backup.is_file():
        raise NotFound(f"There is no file {backup}. This server keeps its backups in {server.backups}.")
    restoring.require_restorable(server.database, backup, require_readable if checked else None)
    before = _present_ways_in(server)
    server.database.close()
    keep_as = unused_name(server, server.backups, "before-restore") if keep_copy else None
    kept = restoring.restore(server.database, backup, keep_as)
    # The backup is itself the copy from before this upgrade.
    migrate(server.database, None)
    regained, campaigns = _ways_in(server) - before, []
    with server.database.reading() as db:
        ids = campaign_ids(db)
    for campaign_id in ids:
        with writing(server.operator(), campaign_id) as seat:
            campaigns.append(_make_safe(seat, _means(regained, campaign_id)))
    if checked and not server.database.sqlite:
        _check_restored_dump(server, backup, kept)
    return Restored(kept, campaigns, wording.holders(_means(regained, None)))


def _new_dice(seat: Seat) -> str:
    """Returns their commitment. A damaged world keeps its draws, so that the restore is still made safe."""
    with suppress(StorageProblem), naming_damage("A world"):
        redraw_month_seed(seat)
    return commitment(bytes.fromhex(seat.month_row.seed))


def _check_restored_dump(server: Server, backup: Path, kept: Path | None) -> None:
    """The documents in a dump can be read only once it is restored."""
    try:
        require_readable(server.database)
    except StorageProblem as damage:
        way_back = f" What it replaced is kept at {kept}" if kept else ""
        raise StorageProblem(f"{backup} is restored, but {damage}. Restore another.{way_back}") from None


def _ways_in(server: Server) -> set[WayIn]:
    with server.database.reading() as db:
        return ways_in(db, server.clock(), stored_host_tokens=not server.host_digest)


def _means(ways: set[WayIn], campaign_id: str | None) -> dict[str, list[str]]:
    """By holder."""
    means: dict[str, list[str]] = {}
    for holder, way in sorted({(way.holder, way.means) for way in ways if way.campaign_id == campaign_id}):
        means.setdefault(holder, []).append(way)
    return means


def _present_ways_in(server: Server) -> set[WayIn]:
    """A database that is lost or cannot be read lets nobody in, so everybody then has access again."""
    file = server.database.file
    with suppress(DatabaseError):
        return _ways_in(server) if file is None or file.exists() else set()
    return set()


def _make_safe(seat: Seat, regained: dict[str, list[str]]) -> RestoredCampaign:
    campaign = seat.campaign
    stop_clock(seat)
    # A deadline that has passed, or a table that was all ready, would close the month as soon as it resumed.
    campaign.remaining = campaign.remaining or None
    clear_readiness(seat)
    if skip := running_skip(seat.db, campaign.id):
        end_skip(seat, skip, "The campaign was restored from a backup.")
    redraw_battle_seeds(seat)
    redraw_encounter_seeds(seat)
    new_commitment = None if campaign.frozen else _new_dice(seat)
    seat.clerk.note(None, wording.restored(campaign.month, new_commitment))
    if regained:
        seat.clerk.note(None, wording.access_regained(regained))
    return RestoredCampaign(campaign.name, campaign.month, not campaign.frozen, wording.holders(regained))
