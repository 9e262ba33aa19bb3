"""A database that cannot be used just now. Anyone may know the kind of cause, and only the host the rest."""

import logging
import time
from functools import lru_cache

from domains.storage.health import MALFORMED
from domains.storage.health import OUTAGES as OUTAGES

_DISK, _LOCKED = "its disk is full or failing", "other work has it locked"
_DAMAGED = "it is damaged, and the host must restore a backup"
#: By PostgreSQL's code, or else by SQLite's message up to any colon.
_CAUSES = {
    **dict.fromkeys(("53100", "58030", "database or disk is full", "disk I/O error"), _DISK),
    **dict.fromkeys(("55P03", "40P01", "database is locked"), _LOCKED),
    **dict.fromkeys(
        ("XX001", "XX002", "42P01", MALFORMED, "file is not a database", "no such table"), _DAMAGED
    ),
}

log = logging.getLogger("margrave")


def report_outage(error: Exception) -> str:
    """Log the driver's words, which name hosts and files. Returns a sentence that anyone may read."""
    cause = getattr(error, "orig", error)
    _log_once(" ".join(str(cause).split()), minute=time.monotonic() // 60)
    code = getattr(cause, "sqlstate", None) or str(cause).partition(":")[0]
    return f"The database cannot be used just now: {_CAUSES.get(code, 'it cannot be reached')}."


@lru_cache
def _log_once(details: str, minute: float) -> None:
    log.error("The database cannot be used just now: %s", details)
