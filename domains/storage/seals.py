"""A checksum inside a SQLite backup, which shows a changed byte wherever the file is copied.

It fills the two fields of the header that SQLite leaves to applications. One holds the CRC-32 of the pages.
The other holds that of the header's start, which changes whenever SQLite writes to the file, so a backup
that a host has edited or played on counts as unsealed and not as damaged.
"""

import sqlite3
import zlib
from pathlib import Path
from typing import BinaryIO

#: The places of ``user_version`` and ``application_id``.
_PAGES_AT, _START_AT = 60, 68
_HEADER_BYTES = 100


def seal(backup: Path) -> None:
    with backup.open("r+b") as file:
        header = file.read(_HEADER_BYTES)
        for place, checksum in ((_PAGES_AT, _of_pages(file)), (_START_AT, _of_start(header))):
            file.seek(place)
            file.write(checksum)


def require_unbroken_seal(backup: Path) -> None:
    with backup.open("rb") as file:
        header = file.read(_HEADER_BYTES)
        sealed = header.startswith(_of_start(header), _START_AT)
        if sealed and not header.startswith(_of_pages(file), _PAGES_AT):
            raise sqlite3.DatabaseError("it does not match its checksum, so it has been damaged")


def _of_start(header: bytes) -> bytes:
    return zlib.crc32(header[:_PAGES_AT]).to_bytes(4)


def _of_pages(file: BinaryIO) -> bytes:
    checksum = 0
    while chunk := file.read(2**20):
        checksum = zlib.crc32(chunk, checksum)
    return checksum.to_bytes(4)
