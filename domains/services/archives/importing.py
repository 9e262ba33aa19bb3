"""The host adds the campaign in an archive to this server, wholly or not at all."""

from dataclasses import replace
from functools import partial
from typing import IO

from domains.rules.base import limits
from domains.rules.characters.encounter import EncounterStatus
from domains.rules.dice.sources import commitment
from domains.rules.realm.battles.record import RECORD, missing_transcripts
from domains.rules.realm.journal.wording import archives as wording
from domains.services.archives.checking import Inspection
from domains.services.archives.contents import has_secret_seed, table_file, unsound
from domains.services.archives.ids import new_ids, rename
from domains.services.archives.unpacking import Archive, sound
from domains.services.campaigns import founding, settings
from domains.services.campaigns.founding import FoundedCampaign
from domains.services.campaigns.settings import CampaignView
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.documents import check_world
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.server import Caller
from domains.services.months.gm_dice import redraw_gm_seed
from domains.services.skips.running import end_skip
from domains.storage.cells import Cells
from domains.storage.database import IntegrityError, Session
from domains.storage.queries import archives
from domains.storage.queries.archives import carried_columns
from domains.storage.queries.battles import as_json
from domains.storage.queries.locks import take_turn
from domains.storage.queries.matching import count_matching
from domains.storage.queries.members import Member
from domains.storage.queries.rulebooks import load_rulebook, store_rulebooks
from domains.storage.queries.skips import running_skip
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.battles import OpenBattleRow
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.characters import EncounterRow

#: Names the PostgreSQL lock under which imports take turns, so that each sees the ids of the one before.
_IMPORT_LOCK = 0x4D617269


def require_importer(caller: Caller) -> None:
    """Refuses all but the host, so that another's file need not even be received."""
    with caller.server.database.reading() as db:
        founding.require_host(caller, db)


def import_campaign(
    caller: Caller, file: IO[bytes], most_unpacked: int | None = limits.UNPACKED_BYTES
) -> FoundedCampaign:
    require_importer(caller)
    with slow_work(caller):
        archive = Archive(file, most_unpacked)
        add = partial(_add, caller, archive, Inspection(archive))
        return founding.add_campaign(caller, ("import", archive.fingerprint), add)


def _add(
    caller: Caller, archive: Archive, found: Inspection, db: Session, person_id: str | None
) -> CampaignView:
    manifest = archive.manifest
    take_turn(db, _IMPORT_LOCK)
    new = new_ids(db, found.ids)
    store_rulebooks(db, list(archive.rulebooks()))
    campaign = CampaignRow(**manifest.campaign.model_dump(), paused=True)
    campaign.id = new.get(campaign.id, campaign.id)
    db.add(campaign)
    db.flush()
    for table in carried_columns():
        for rows in archive.rows(table):
            if table == "battles":
                with sound(table_file(table)):
                    _transcribe_battles(db, rows)
            if new:
                rename(table, rows, new)
            try:
                archives.insert_carried(db, table, [_settled(table, row, campaign.id) for row in rows])
            except IntegrityError:
                cause = f"{table_file(table)} holds the same thing twice, or one that cannot be"
                raise unsound(cause) from None
    with sound("its domains"):
        check_world(db, campaign.id)

    gm_id = next((each for each in found.gms if each == manifest.written_by), found.gms[0])
    gm = db.get_one(MemberRow, new.get(gm_id, gm_id))
    gm.person_id = person_id
    seat = Seat(caller.server, db, campaign, Member(gm.id, gm.name, gm=True))
    if skip := running_skip(db, campaign.id):
        end_skip(seat, skip, "The archive was written while it ran.")
    redraw_gm_seed(seat)
    _announce(seat, renamed=bool(new))
    seat.write_journal()
    return settings.campaign_view(seat)


def _settled(table: str, row: Cells, campaign_id: str) -> Cells:
    row["campaign_id"] = campaign_id
    if has_secret_seed(table, row):
        row["seed"] = fresh_seed().hex()
    if table == "open_battles":
        # Its rounds are replayed from the seed, so under a new one they would be other rounds.
        row["body"] = as_json(replace(RECORD.validate_json(row["body"]), rounds=(), spent=()))
    return row


def _announce(seat: Seat, *, renamed: bool) -> None:
    campaign = seat.campaign
    seed = bytes.fromhex(seat.month_row.seed)
    seat.clerk.note(None, wording.imported(campaign.month, commitment(seed), renamed))
    if count_matching(seat.db, OpenBattleRow, campaign_id=campaign.id):
        seat.clerk.note(None, wording.battles_restarted())
    if count_matching(seat.db, EncounterRow, campaign_id=campaign.id, status=EncounterStatus.FIGHTING.value):
        seat.clerk.note(None, wording.encounters_reseeded())


def _transcribe_battles(db: Session, rows: list[Cells]) -> None:
    """An older archive's battles lack their transcripts, and no default can give them."""
    lacking = [row for row in rows if not row["transcript"]]
    for key in {row["rulebook_id"] for row in lacking}:
        alike = [row for row in lacking if row["rulebook_id"] == key]
        fought = [(row["body"], row["seed"]) for row in alike]
        transcripts = missing_transcripts(fought, load_rulebook(db, key).war)
        for row, transcript in zip(alike, transcripts, strict=True):
            row["transcript"] = transcript
