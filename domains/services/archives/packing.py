"""Writing a campaign's archive, from one unchanging view of the database and a batch of rows at a time."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from domains.services.archives import contents
from domains.services.archives.contents import CarriedCampaign, Manifest
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.csv_export import Download
from domains.services.core.problems import Conflict
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import reading
from domains.storage.backups import whole_file
from domains.storage.cells import as_json
from domains.storage.migrate import revisions
from domains.storage.queries import archives
from domains.storage.queries.archives import carried_columns
from domains.storage.tables.campaigns import RulebookRow

BYTES_AT_ONCE = 2**18


def download_archive(caller: Caller, campaign_id: str) -> Download:
    """It is written to a temporary file first, so that a slow download holds no connection."""
    with ExitStack() as stack:
        file = stack.enter_context(TemporaryFile())
        name = write_archive(caller, campaign_id, file)
        stack.pop_all()
    return Download(name, _chunks(file), "application/zip")


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(BYTES_AT_ONCE):
            yield chunk


def save_archive(caller: Caller, campaign_id: str, target: Path) -> None:
    if target.exists():
        raise Conflict(f"{target} already exists. Choose another name.")
    with whole_file(target) as partial, partial.open("wb") as file:
        write_archive(caller, campaign_id, file)


def write_archive(caller: Caller, campaign_id: str, file: IO[bytes]) -> str:
    """Returns a name for the file."""
    with slow_work(caller), reading(caller, campaign_id) as seat:
        seat.require_gm()
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            sums = [f"{_add(archive, name, chunks)}  {name}\n" for name, chunks in _files(seat)]
            archive.writestr(contents.SUMS, "".join(sums))
        return f"{seat.campaign.name} month {seat.campaign.month}.zip"


def _add(archive: ZipFile, name: str, chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as part:
        for chunk in chunks:
            part.write(chunk)
            digest.update(chunk)
    return digest.hexdigest()


def _files(seat: Seat) -> Iterator[tuple[str, Iterable[bytes]]]:
    manifest = Manifest(
        format=contents.FORMAT,
        release=version("margrave"),
        revision=revisions()[0],
        written_at=seat.now,
        written_by=seat.member.id,
        campaign=CarriedCampaign.model_validate(seat.campaign),
        rulebooks=sorted(archives.rulebooks_named(seat.db, seat.campaign)),
        tables=carried_columns(),
    )
    yield contents.MANIFEST, [manifest.model_dump_json(indent=2).encode()]
    for key in manifest.rulebooks:
        yield contents.rulebook_file(key), [seat.db.get_one(RulebookRow, key).body.encode()]
    for table in carried_columns():
        yield contents.table_file(table), _rows(seat, table)


def _rows(seat: Seat, table: str) -> Iterator[bytes]:
    for batch in archives.carried_rows(seat.db, seat.campaign.id, table):
        rows: Iterable[Iterable[object]] = batch
        if table in contents.SECRET_SEED:
            cells = (dict(zip(carried_columns()[table], row, strict=True)) for row in batch)
            rows = [contents.without_secrets(table, row).values() for row in cells]
        if table == "gm_rolls":
            # Those of the open month stay behind with their seed.
            month = carried_columns()[table].index("month")
            rows = [row for row in batch if row[month] < seat.campaign.month]
        yield b"".join(as_json(tuple(row)) + b"\n" for row in rows)
