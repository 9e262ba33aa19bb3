"""Slow work and downloads are rationed, so that one token cannot starve the others."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar
from weakref import WeakValueDictionary

from domains.services.core.csv_export import Download
from domains.services.core.problems import Busy
from domains.services.core.server import Caller
from domains.storage.queries.locks import LONGEST_LINE

AT_ONCE_PER_TOKEN = 2
#: As many as a browser sends at once. Each call in line holds one of the server's threads.
IN_LINE_PER_TOKEN = 6
DOWNLOADS_PER_TOKEN = 6
PATIENCE_SECONDS = 10
#: A writer who waits for a campaign holds a thread. On PostgreSQL the pool bounds the work instead.
THREADS_ON_POSTGRES = 10 * LONGEST_LINE


class _Ration:
    """One token's. It is forgotten when no call holds it."""

    _all: ClassVar[WeakValueDictionary[str, "_Ration"]] = WeakValueDictionary()
    _lock = threading.Lock()

    def __init__(self) -> None:
        self.running = threading.Semaphore(AT_ONCE_PER_TOKEN)
        self.in_line = threading.Semaphore(IN_LINE_PER_TOKEN)
        self.downloads = threading.Semaphore(DOWNLOADS_PER_TOKEN)
        self.making_a_download = threading.Lock()

    @classmethod
    def of(cls, caller: Caller) -> "_Ration":
        """The operator has no token, and gets a whole ration for each call."""
        with cls._lock:
            return cls._all.setdefault(caller.digest, cls()) if caller.digest else cls()


@contextmanager
def slow_work(caller: Caller) -> Iterator[None]:
    """It may wait for its turn, so enter it outside any transaction."""
    caller.server.database.end_view()
    ration = _Ration.of(caller)
    refusal = f"A token may have {AT_ONCE_PER_TOKEN} slow calls running at once. Wait for one to end."
    with _one_of(ration.in_line, refusal), _one_of(ration.running, refusal, PATIENCE_SECONDS):
        yield


@contextmanager
def downloading(caller: Caller, export: Callable[[], Download]) -> Iterator[Download]:
    """A token's downloads take turns to make a chunk, so all of them together cost as much as one."""
    ration = _Ration.of(caller)
    refusal = f"A token may have {DOWNLOADS_PER_TOKEN} downloads open at once. Wait for one to end."

    def next_chunk() -> bytes | None:
        with ration.making_a_download:
            return next(download.chunks, None)

    with _one_of(ration.downloads, refusal):
        with ration.making_a_download:
            download = export()
        yield replace(download, chunks=iter(next_chunk, None))


@contextmanager
def _one_of(places: threading.Semaphore, refusal: str, patience: float = 0) -> Iterator[None]:
    if not places.acquire(timeout=patience):
        raise Busy(refusal)
    try:
        yield
    finally:
        places.release()
