"""A test that uses a database runs on SQLite, and on PostgreSQL too if MARGRAVE_TEST_POSTGRES names one."""

import gc
import os
import secrets
import shutil

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, make_url

from api.cli import collect_garbage_less_often
from domains.services.core.server import Server, token_digest
from domains.services.hosting import outages
from domains.storage.database import Database
from domains.storage.migrate import migrate
from domains.storage.tables import all_tables
from seeds.events import stock_events
from seeds.rulebook import standard_rulebook
from tests.support.cast import HOST_TOKEN, Clock, Table, Web
from tests.support.characters import Characters
from tests.support.slow import is_slow
from tests.support.statements import share_statements

pytest_plugins = [
    "tests.support.bot",
    "tests.support.browser",
    "tests.support.discord_stand_in.fixtures",
    "tests.support.pages",
    "tests.support.second_server",
]

POSTGRES = os.environ.get("MARGRAVE_TEST_POSTGRES")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
collect_garbage_less_often()


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Also run the tests that are marked slow.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """It comes before the choice by ``-m``."""
    for item in items:
        if is_slow(item.path.relative_to(config.rootpath / "tests").as_posix()):
            item.add_marker(pytest.mark.slow)
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if item.get_closest_marker("postgres") and not POSTGRES:
            item.add_marker(pytest.mark.skip(reason="MARGRAVE_TEST_POSTGRES is not set"))
        elif item.get_closest_marker("slow") and not config.getoption("slow"):
            item.add_marker(pytest.mark.skip(reason="--slow is not given"))


def pytest_collection_finish():
    """The modules and tests live to the end, so no search for garbage need look at them."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    if os.environ.get("MARGRAVE_TEST_NO_SKIPS") and terminalreporter.stats.get("skipped"):
        terminalreporter.write_line("Tests were skipped, and MARGRAVE_TEST_NO_SKIPS forbids that.", red=True)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("MARGRAVE_TEST_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def no_outage_logged_yet():
    """An outage is logged once a minute, so an earlier test's would silence this one's."""
    outages._log_once.cache_clear()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def new_postgres_database():
    """Makes empty databases, and drops them at the end."""
    made = []

    def run(statement):
        url = make_url(POSTGRES).set(drivername="postgresql+psycopg")
        engine = create_engine(url, isolation_level="AUTOCOMMIT")
        with engine.connect() as connection:
            connection.exec_driver_sql(statement)
        engine.dispose()

    def make():
        made.append(f"margrave_test_{secrets.token_hex(6)}")
        run(f"CREATE DATABASE {made[-1]}")
        return make_url(POSTGRES).set(database=made[-1]).render_as_string(hide_password=False)

    yield make
    for name in made:
        run(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def empty_url(backend, tmp_path, new_postgres_database):
    """The address of a database with no tables, for tests that start or migrate a server themselves."""
    return f"sqlite:///{tmp_path / 'empty.db'}" if backend == "sqlite" else new_postgres_database()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template")
    database = Database(f"sqlite:///{folder / 'margrave.db'}")
    migrate(database, folder)
    database.close()
    return folder / "margrave.db"


@pytest.fixture(scope="session")
def migrated_postgres(new_postgres_database, tmp_path_factory):
    database = Database(new_postgres_database())
    migrate(database, tmp_path_factory.mktemp("backups"))
    yield database
    database.close()


@pytest.fixture
def database(backend, request, tmp_path):
    if backend == "sqlite":
        file = shutil.copy(request.getfixturevalue("migrated_file"), tmp_path / "margrave.db")
        database = Database(f"sqlite:///{file}")
        share_statements(database.engine)
        yield database
        database.close()
    else:
        database = request.getfixturevalue("migrated_postgres")
        with database.engine.begin() as connection:
            for table in reversed(all_tables().sorted_tables):
                connection.execute(table.delete())
        yield database


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def server(database, clock, tmp_path):
    return Server(
        database,
        standard_rulebook(),
        tmp_path / "backups",
        clock,
        token_digest(HOST_TOKEN),
        stock_events=stock_events,
    )


@pytest.fixture(scope="session")
def shared_web():
    web = Web()
    yield web
    web.close()


@pytest.fixture
def web(shared_web, server):
    shared_web.serve(server)
    return shared_web


@pytest.fixture
def table(web):
    return Table(web)


@pytest.fixture
def characters(table):
    return Characters(table)
