"""Connections and transactions, alike on SQLite and PostgreSQL."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, ExceptionContext, create_engine, event, make_url
from sqlalchemy.exc import DatabaseError as DatabaseError
from sqlalchemy.exc import IntegrityError as IntegrityError
from sqlalchemy.exc import OperationalError as OperationalError
from sqlmodel import Session as Session

from domains.storage.sqlite_files import FULL_SYNC, connect, file_uri

#: How long a writer waits for a lock before it gives up.
BUSY_SECONDS = 60
#: Of a process's 15 connections to PostgreSQL, how many may wait there for a campaign's lock.
WAITING_CONNECTIONS = 5
#: SQLite's log is copied into the file once it has grown past this.
LOG_BYTES = 4_000_000
#: A writer holds up to so many, of 4 kB each. With fewer, a large close writes an index many times over.
CHANGED_PAGES = 8_000

log = logging.getLogger("margrave")


class StorageProblem(Exception):
    """The database cannot be used as asked. The message tells the host why."""


def locked_out() -> OperationalError:
    return OperationalError(None, None, sqlite3.OperationalError("database is locked"))


@contextmanager
def acquired(lock: "threading.Lock | threading.Semaphore", seconds: float) -> Iterator[None]:
    """Waiting in vain for a turn at the database is an outage, like waiting in vain for its own lock."""
    if not lock.acquire(timeout=seconds):
        raise locked_out()
    try:
        yield
    finally:
        lock.release()


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = make_url(url)
        self.sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.sqlite else _postgres_engine(self.url)
        event.listen(self.engine, "handle_error", _damage_as_outage)
        self._log = Path(f"{self.file.resolve()}-wal") if self.file else None
        #: Set when the process is asked to stop. Long work then ends after its present transaction.
        self.closing = threading.Event()
        # SQLite's writers poll for its lock with growing sleeps. Queueing here hands it over at once.
        self._turn = threading.Lock()
        self.patience: float = BUSY_SECONDS
        self.waiting_connections = threading.Semaphore(WAITING_CONNECTIONS)
        self._shared = ContextVar[Session | None]("shared view", default=None)
        self._writer = self.engine.execution_options(writes=True)
        self._reader = (
            self.engine if self.sqlite else self.engine.execution_options(isolation_level="REPEATABLE READ")
        )

    def __str__(self) -> str:
        """Where it is, without any password."""
        return str(self.file.resolve() if self.file else self.url.set(query={}))

    @property
    def file(self) -> Path | None:
        return Path(self.url.database) if self.sqlite and self.url.database else None

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One unchanging view of the database. It takes no lock and waits for none."""
        shared = self._shared.get()
        with nullcontext(shared) if shared else _session(self._reader) as session:
            yield session

    @contextmanager
    def one_view(self) -> Iterator[None]:
        """Every read of this thread shares one transaction, and whatever is kept in its ``info``."""
        with _session(self._reader) as session:
            outer = self._shared.set(session)
            try:
                yield
            finally:
                self._shared.reset(outer)

    def end_view(self) -> None:
        """Give back the shared view's connection before a wait. The next read begins another view."""
        if shared := self._shared.get():
            shared.reset()
            shared.info.clear()

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A session for the caller to commit. On PostgreSQL the caller also locks what it changes."""
        with acquired(self._turn, self.patience) if self.sqlite else nullcontext():
            with _session(self._writer) as session:
                yield session
            if self._log_bytes() > LOG_BYTES:
                self._copy_log(seconds=0)

    def ping(self) -> None:
        with self.reading() as session:
            session.connection().exec_driver_sql("SELECT version_num FROM alembic_version")

    def keep_a_log(self) -> None:
        """Let SQLite's readers go on during a write. It is marked in the file, so it changes the file."""
        if self.sqlite:
            self._pragma("journal_mode=WAL")

    def checkpoint(self, seconds: float) -> None:
        """Copy SQLite's log into the file, which closing does only for the last connection of all."""
        if self._log_bytes():
            with suppress(OperationalError), acquired(self._turn, seconds):
                self._copy_log(seconds)

    def _copy_log(self, seconds: float) -> None:
        """Before 3.51.3, a checkpoint that races a writer can corrupt the file, so writers are kept out.

        If one keeps the lock for these seconds, or the disk is full, the log stays and nothing is lost.
        """
        with suppress(sqlite3.Error, OperationalError), closing(self.engine.raw_connection()) as holder:
            execute = holder.cursor().execute
            execute(f"PRAGMA busy_timeout={round(seconds * 1000)}")
            try:
                execute("BEGIN IMMEDIATE")
            finally:
                execute(f"PRAGMA busy_timeout={round(BUSY_SECONDS * 1000)}")
            self._pragma("wal_checkpoint(PASSIVE)")

    def _log_bytes(self) -> int:
        try:
            return self._log.stat().st_size if self._log else 0
        except FileNotFoundError:
            return 0

    def _pragma(self, pragma: str) -> None:
        with self.engine.connect() as connection:
            # These cannot run in the transaction that every connection begins.
            connection.exec_driver_sql("ROLLBACK")
            connection.exec_driver_sql(f"PRAGMA {pragma}").close()

    def close(self) -> None:
        self.engine.dispose()


def _session(engine: Engine) -> Session:
    """Once closed it refuses to be used, since it would take a connection that nobody gives back."""
    return Session(engine, expire_on_commit=False, close_resets_only=False)


def _damage_as_outage(context: ExceptionContext) -> None:
    """The drivers class damage with the mistakes of a program, though it is the host who can mend it."""
    error = context.original_exception
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")):
        raise OperationalError(None, None, error)


def _no_room_to_share(file: Path) -> bool:
    """Even to read, SQLite makes a ``-shm`` file, through which processes share a database."""
    try:
        with connect(file, mode="rw", timeout=0) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode in (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)
    return False


def _sqlite_engine(url: URL) -> Engine:
    file = Path(url.database or "").resolve()
    if _no_room_to_share(file):
        log.warning("The disk is full, so no other process can open the database until this one ends.")
        url = url.set(database=file_uri(file), query={"uri": "true", "vfs": "unix-excl"})
    # Without a cap on connections, no request ever waits for the pool.
    engine = create_engine(
        url,
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        max_overflow=-1,
        # Any other connection forgets its pages when this one writes.
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute(FULL_SYNC)
        # SQLite's own checkpoints run outside the writer's lock, so ``Database.writing`` makes them instead.
        log_rules = "wal_autocheckpoint=0", f"journal_size_limit={LOG_BYTES}"
        for pragma in ("synchronous=FULL", "foreign_keys=ON", f"cache_spill={CHANGED_PAGES}", *log_rules):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer that took the lock only at its first write would act on stale reads.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _postgres_engine(url: URL) -> Engine:
    defaults = {
        "connect_timeout": 10,
        # Without these, a server that vanishes from the network is waited for for hours.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 30_000,
    }
    # The host's options come last, so they win.
    own_options = url.normalized_query.get("options", [os.environ.get("PGOPTIONS", "")])
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={
            **{name: value for name, value in defaults.items() if name not in url.query},
            "options": " ".join([f"-c lock_timeout={round(BUSY_SECONDS * 1000)}", *own_options]),
            "client_encoding": "utf8",
        },
        pool_pre_ping=True,
        pool_size=5,
        max_overflow=10,
        pool_timeout=BUSY_SECONDS,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def require_utf8(connection: Any, _record: object) -> None:
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            raise StorageProblem(
                f"The database must use UTF-8, and this one uses {encoding}. "
                "Make one with `createdb --encoding=UTF8 --locale=C --template=template0`."
            )

    return engine
