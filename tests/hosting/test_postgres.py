"""PostgreSQL as a host sets it up: ordinary roles, and whatever encoding the machine has."""

import pytest
from sqlalchemy import make_url
from typer.testing import CliRunner

from api.cli import app
from domains.storage.backups import run_postgres_tool
from domains.storage.database import Database
from tests.faults.cluster import own_cluster
from tests.support.live import environment

pytestmark = pytest.mark.postgres


@pytest.fixture(scope="module")
def cluster():
    with own_cluster() as cluster:
        administer(cluster, "CREATE ROLE margrave LOGIN")
        yield cluster


def administer(cluster, statement):
    run_postgres_tool(Database(cluster.url), "psql", f"--command={statement}")


def new_database(cluster, encoding):
    name = f"in_{encoding.lower()}"
    options = f"OWNER margrave ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
    administer(cluster, f"CREATE DATABASE {name} {options}")
    return make_url(cluster.url).set(username="margrave", database=name)


def run(url, folder, *arguments):
    return CliRunner().invoke(app, arguments, env=environment(str(url), folder), catch_exceptions=False)


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_in_utf8_is_refused(cluster, tmp_path, encoding):
    done = run(new_database(cluster, encoding), tmp_path, "campaigns")
    assert done.exit_code == 1
    assert done.output.startswith(f"The database must use UTF-8, and this one uses {encoding}.")


def test_a_restore_is_refused_while_another_role_is_connected(cluster, tmp_path):
    url = new_database(cluster, "UTF8")
    run(url, tmp_path, "campaigns")
    backup = run(url, tmp_path, "backup").output.strip()
    other = Database(str(url.set(username="postgres")))
    other.ping()
    assert "Another program has" in run(url, tmp_path, "restore", backup).output
    other.close()
    assert "is restored" in run(url, tmp_path, "restore", backup).output
