"""Opening an archive: its size, its checksums, its version, and its rows in the shape of today's tables."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import ValidationError
from pydantic_core import from_json

from domains.rules.base.mistakes import placed
from domains.rules.base.refusal import Illegal
from domains.rules.realm.rulebook import Rulebook
from domains.services.archives import contents
from domains.services.archives.contents import MANIFEST, SUMS, Manifest, Stamp, unsound
from domains.services.archives.ids import DOCUMENTS
from domains.services.core.problems import TooLarge
from domains.storage.cells import Cells, as_json
from domains.storage.migrate import revisions
from domains.storage.migrations import holdings
from domains.storage.migrations.holdings import Rows
from domains.storage.queries import archives
from domains.storage.queries.archives import carried_columns

BYTES_AT_ONCE = 1_000_000
#: The files that an import may read. Any other, such as a desktop adds to a folder, is passed over.
_READ = re.compile(r"manifest\.json|tables/.*\.jsonl|rulebooks/.*\.json", re.DOTALL)
#: What ``zipfile`` raises at a file whose bytes are wrong.
_BROKEN = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError)


@contextmanager
def sound(place: str) -> Iterator[None]:
    """Whatever fails to parse inside is the archive's fault, at this place."""
    try:
        yield
    except ValidationError as error:
        raise unsound(f"{place}: {placed(error.errors()[0])}") from None
    except (ValueError, Illegal, zlib.error) as error:
        raise unsound(f"{place}: {str(error).rstrip('.')}") from None


def _by_name(parts: list[ZipInfo]) -> dict[str, ZipInfo]:
    """Some browsers unpack a download. Zipped again, its files are in a folder."""
    manifests = [part.filename for part in parts if PurePosixPath(part.filename).name == MANIFEST]
    if len(manifests) != 1:
        raise Illegal(f"This is not a campaign's archive, which has one {MANIFEST}. It has {len(manifests)}.")
    folder = manifests[0].removesuffix(MANIFEST)
    return {part.filename.removeprefix(folder): part for part in parts if part.filename.startswith(folder)}


class Archive:
    def __init__(self, file: IO[bytes], most_unpacked: int | None) -> None:
        try:
            self._zip = ZipFile(file)
        except _BROKEN:
            raise Illegal(
                "This is not a campaign's archive, or it was cut short. "
                "Send the .zip file just as Margrave wrote it."
            ) from None
        parts = self._zip.infolist()
        # No part is ever read beyond the size that it declares.
        if most_unpacked and sum(part.file_size for part in parts) > most_unpacked:
            raise TooLarge(
                f"An uploaded archive may unpack to at most {most_unpacked // 1_000_000} MB. "
                "The host can import a larger one with `margrave import`."
            )
        self._parts = _by_name(parts)
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
            raise unsound("it was packed again in another way")
        written = self._read(MANIFEST)
        with sound(MANIFEST):
            stamp = Stamp.model_validate_json(written)
        if stamp.format > contents.FORMAT or stamp.revision not in revisions():
            raise Illegal(
                f"This archive was written by a newer Margrave (release {stamp.release}). "
                "Upgrade Margrave to import it."
            )
        self.fingerprint = self._check_sums()
        with sound(MANIFEST):
            self.manifest = Manifest.model_validate_json(written)

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self._parts:
            raise unsound(f"{name} is missing")
        try:
            with self._zip.open(self._parts[name]) as part:
                yield part
        except _BROKEN:
            raise unsound(f"{name} cannot be unpacked") from None

    def _read(self, name: str) -> bytes:
        with self._open(name) as part:
            return part.read(self._parts[name].file_size + 1)

    def _check_sums(self) -> str:
        written = self._read(SUMS)
        with sound(SUMS):
            sums = {name: digest for digest, name in re.findall(r"(?m)^(\w{64})  (\S+)", written.decode())}
        for name in sorted({*sums, *filter(_READ.fullmatch, self._parts)}):
            digest = hashlib.sha256()
            with self._open(name) as part:
                while chunk := part.read(BYTES_AT_ONCE):
                    digest.update(chunk)
            if digest.hexdigest() != sums.get(name):
                raise unsound(f"{name} does not match its checksum")
        return hashlib.sha256(written).hexdigest()

    def rulebooks(self) -> Iterator[tuple[str, str]]:
        for key in self.manifest.rulebooks:
            name = contents.rulebook_file(key)
            body = self._read(name)
            # Campaigns share rulebooks by this name, so a false one would change another's game.
            if hashlib.sha256(body).hexdigest() != key:
                raise unsound(f"{name} is not the rulebook of that name")
            with sound(name):
                Rulebook.model_validate_json(body)
            yield key, body.decode()

    def rows(self, table: str) -> Iterator[list[Cells]]:
        """In batches. A table that is newer than the archive has none, and a newer column has its default."""
        columns, name = self.manifest.tables.get(table), contents.table_file(table)
        batches = self._lines(name)
        if table in self._converted:
            columns, cells = self._converted[table]
            batches = iter([list(map(as_json, cells))])
        if columns is None:
            return
        lacking, foreign = archives.misfits(table, columns)
        if lacking:
            raise unsound(f"{name} has no column {lacking[0]}")
        if foreign:
            raise unsound(f"{name} has the column {foreign[0]}, which no archive carries")
        documents = [key for key in columns if key in DOCUMENTS and key in carried_columns()[table]]
        for lines in batches:
            written = b"[%s]" % b",".join(lines)
            with sound(name):
                rows = archives.parse_rows(table, columns, written)
                if b"\\u00" in written:
                    for row in rows:
                        _unescape(row, documents)
            yield rows

    @cached_property
    def _converted(self) -> dict[str, Rows]:
        """The tables that an older archive has in another shape."""
        if self.manifest.revision >= holdings.SINCE or "domains" not in self.manifest.tables:
            return {}
        name = contents.table_file("domains")
        with sound(name):
            rows = [from_json(line) for lines in self._lines(name) for line in lines]
            return holdings.split_holdings(self.manifest.tables["domains"], rows)

    def _lines(self, name: str) -> Iterator[list[bytes]]:
        with self._open(name) as part:
            while chunk := part.read(BYTES_AT_ONCE) + part.readline():
                yield [line for line in chunk.split(b"\n") if line.strip()]


def _unescape(row: Cells, documents: list[str]) -> None:
    """JSON can spell any letter as an escape, which would hide an id from being found."""
    if any(isinstance(cell, str) and "\x00" in cell for cell in row.values()):
        raise ValueError("a text holds the NUL character")
    row.update({key: as_json(from_json(row[key])).decode() for key in documents if row[key]})
