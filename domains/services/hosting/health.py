"""What ``/healthz`` tells anybody who asks."""

import threading
import time
from typing import Literal

from domains.services.backups.failures import backup_failures
from domains.services.core.schemas import View
from domains.services.core.server import Server
from domains.storage.database import OperationalError
from domains.storage.health import require_whole

#: A check that takes longer is not made for every call: its verdict stands for ``REST`` times the excess.
QUICK_SECONDS, REST = 0.1, 100
LONGEST_REST_SECONDS = 600


class Health(View):
    status: Literal["ok"] = "ok"
    backup_failing: bool
    """The latest attempt at a backup failed. The host's list of campaigns says why."""


class HealthCheck:
    """Checks the whole database for one caller at a time. The others get the latest verdict."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._checking = threading.Lock()
        self._next_check = 0.0
        self._damage: BaseException | None = None

    def health(self) -> Health:
        """Raises one of ``OUTAGES`` unless the database can be reached and is whole."""
        if time.monotonic() >= self._next_check and self._checking.acquire(blocking=False):
            try:
                self._check()
            finally:
                self._checking.release()
        if damage := self._damage:
            raise OperationalError(None, None, damage)
        return Health(backup_failing=bool(backup_failures(self._server)))

    def _check(self) -> None:
        # A wait for a database that is away must not count as the check's own time.
        self._server.database.ping()
        began = time.monotonic()
        try:
            require_whole(self._server.database)
            self._damage = None
        except OperationalError as error:
            self._damage = error.orig
        ended = time.monotonic()
        if self._server.database.sqlite:
            self._next_check = ended + min(REST * (ended - began - QUICK_SECONDS), LONGEST_REST_SECONDS)
