"""Every release opens the databases of those before it, whole.

Never write these files again. If a test fails, the change needs a migration, or a default for the old rows.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

from domains.rules.dice.published import PublishedDice, discrepancies
from domains.storage.database import Database
from domains.storage.migrate import migrate, revisions
from tests.support.cast import Client
from tests.upgrades.midcourse import recorded_table
from tests.upgrades.record_database import CASES, assert_reads, recording, token_of


def rows_by_table(file):
    with closing(sqlite3.connect(file)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in names}


@pytest.fixture(params=sorted(CASES.glob("database-*.db")), ids=lambda file: file.stem)
def old_file(request):
    return request.param


@pytest.fixture
def database(old_file, tmp_path):
    file = shutil.copy(old_file, tmp_path / "margrave.db")
    before, database = rows_by_table(file), Database(f"sqlite:///{file}")
    assert all(before.values())
    backup = migrate(database, tmp_path / "backups")
    assert (backup is None) == old_file.stem.endswith(revisions()[0])
    assert rows_by_table(file).items() >= before.items()
    yield database
    database.close()


@pytest.fixture
def recorded(old_file):
    return recording(old_file.stem.removeprefix("database-"))


@pytest.fixture
def table(web, recorded, clock):
    """The recorded campaign, in place of a new one."""
    clock.advance(days=3)
    return recorded_table(web, recorded)


def test_the_newest_schema_has_a_recorded_database():
    assert (CASES / f"database-{revisions()[0]}.db").exists(), "Run python -m tests.upgrades.record_database"


def test_everything_reads_as_it_did(table, recorded):
    for role, readings in recorded["readings"].items():
        assert_reads(Client(table.web, token_of(role)), readings)
    table.assert_ledgers_balance()
    for month in range(1, table.month):
        assert (
            discrepancies(PublishedDice.model_validate(table.gm.get(f"{table.path}/months/{month}/dice")))
            == []
        )
    for kind, readable in (("encounters", ""), ("characters", "/log"), ("battles", "/report")):
        for each in table.gm.get(f"{table.path}/{kind}")["items"]:
            table.gm.get(f"{table.path}/{kind}/{each['id']}{readable}")


def test_a_month_closes_and_the_old_closes_are_undone(table, recorded):
    month, undo = table.month, {"reason": "A slip", "confirm": True}
    table.close()
    table.assert_ledgers_balance()
    keep = next(each for each in table.gm.csv(f"{table.path}/history.csv")[::-1] if each["domain"] == "Keep")
    assert (keep["month"], keep["focus"]) == (str(month), "taxation")
    for closed in (month, month - 1):
        table.gm.post(f"{table.path}/months/{closed}/undo", undo)
    assert_reads(table.gm, recorded["before_the_latest_close"])
    for closed in range(month - 2, 0, -1):
        table.gm.post(f"{table.path}/months/{closed}/undo", undo)
        table.assert_ledgers_balance()
    assert table.close()["closed"] == 1
