"""Margrave in a process that is there to be killed. It is forked with the app built, so it starts at once."""

import itertools
import multiprocessing
import os
import signal
from contextlib import contextmanager
from functools import cache

import uvicorn
from sqlalchemy import event

from api.app import create_app, serve_from
from domains.services.core.server import Server, token_digest
from domains.storage.database import Database
from domains.storage.migrate import migrate
from seeds.events import stock_events
from seeds.rulebook import standard_rulebook
from tests.support.cast import HOST_TOKEN
from tests.support.live import wait_for

#: In place of a fatal write: the process is killed just before it commits for the second time.
SECOND_COMMIT = "second commit"


@cache
def forks():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.faults.preload"])
    return context


@cache
def built_app():
    app = create_app(Server(None, standard_rulebook(), None))
    app.openapi()
    return app


def is_write(statement):
    return statement.split(maxsplit=1)[0].upper() in ("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER", "DROP")


def _opened(url, fatal_write):
    """If a write is fatal, the process is killed just after making it, and so before it can commit."""
    os.environ["PGAPPNAME"] = "victim"
    database, writes, commits = Database(url), itertools.count(1), itertools.count(1)

    @event.listens_for(database.engine, "after_cursor_execute")
    def count(connection, _cursor, statement, *_):
        if is_write(statement):
            connection.info["written"] = True
            if next(writes) == fatal_write:
                signal.raise_signal(signal.SIGKILL)

    @event.listens_for(database.engine, "commit")
    def count_commit(connection):
        if connection.info.pop("written", False) and next(commits) == 2 and fatal_write == SECOND_COMMIT:
            signal.raise_signal(signal.SIGKILL)

    return database


def wait_until_gone(database):
    """PostgreSQL may still be making the last commit of a process that is dead."""

    def gone():
        with database.engine.connect() as connection:
            return not connection.exec_driver_sql(
                "SELECT count(*) FROM pg_stat_activity "
                "WHERE datname = current_database() AND application_name = 'victim'"
            ).scalar()

    if not database.sqlite:
        wait_for(gone)


def serve(url, backups, listener, fatal_write):
    database = _opened(url, fatal_write)
    migrate(database, backups)
    serve_from(
        built_app(),
        Server(
            database,
            standard_rulebook(),
            backups,
            host_digest=token_digest(HOST_TOKEN),
            stock_events=stock_events,
        ),
    )
    uvicorn.Server(uvicorn.Config(built_app(), log_level="critical")).run([listener])


def upgrade(url, backups, started, fatal_write):
    database = _opened(url, fatal_write)
    started.set()
    migrate(database, backups)


@contextmanager
def running(work, *arguments):
    process = forks().Process(target=work, args=arguments, daemon=True)
    process.start()
    try:
        yield process
    finally:
        process.kill()
        process.join()
