"""Stopping when asked to: soon, quietly, and with everything in the database's own file."""

import atexit
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from domains.services.core.server import Server

#: Docker kills a process ten seconds after asking it to stop.
STOP_SECONDS = 8
#: How long the last checkpoint waits for a writer.
CHECKPOINT_SECONDS = 0.5
#: Ctrl-C, a service manager, a terminal that closes, and Ctrl-Break. No system has all four.
SIGNALS = [sign for sign in signal.Signals if sign.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]

log = logging.getLogger("margrave")


@contextmanager
def stopping_at_a_signal(server: Server) -> Iterator[None]:
    """A signal sets the database's ``closing``, at which the work inside is to end."""
    for sign in SIGNALS:
        # Under nohup the process is meant to outlive its terminal.
        if sign.name != "SIGHUP" or signal.getsignal(sign) is not signal.SIG_IGN:
            signal.signal(sign, lambda *_: server.database.closing.set())
    threading.Thread(target=_cut_short, args=(server,), daemon=True).start()
    status = 1
    try:
        yield
        server.database.checkpoint(CHECKPOINT_SECONDS)
        status = 0
    finally:
        # By then the database is closed, and any failure has been told.
        atexit.register(_leave, status)


def _cut_short(server: Server) -> None:
    """A thread cannot be interrupted, and may wait a minute for a lock. Its transaction is rolled back."""
    server.database.closing.wait()
    time.sleep(STOP_SECONDS)
    try:
        log.warning("Work that was still unfinished after %s seconds is dropped.", STOP_SECONDS)
        server.database.checkpoint(CHECKPOINT_SECONDS)
    finally:
        _leave(0)


def _leave(status: int) -> None:
    """Skip the interpreter's own shutdown, which can crash under a thread that is still running."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)
