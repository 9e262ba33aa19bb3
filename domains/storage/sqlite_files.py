"""Opening a SQLite file, alike on every system."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from typing import Literal
from urllib.parse import quote

#: On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore ``fullfsync``.
FULL_SYNC = "PRAGMA fullfsync=ON"


def file_uri(file: PurePath) -> str:
    """``Path.as_uri`` makes a host of a network path's server, and SQLite refuses any host."""
    return f"file:{quote(os.fsencode(file), safe='')}"


def connect(
    file: Path, *, mode: Literal["ro", "rw", "rwc"] = "rwc", timeout: float = 5
) -> closing[sqlite3.Connection]:
    """A connection of its own, outside the engine. Nothing is read yet, so the file may be damaged."""
    connection = sqlite3.connect(f"{file_uri(file.resolve())}?mode={mode}", timeout=timeout, uri=True)
    connection.execute(FULL_SYNC)
    return closing(connection)
