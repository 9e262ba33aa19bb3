"""Going back to the release before, and what a restore does to tables that it does not know."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from sqlalchemy import inspect

from domains.services.backups.copies import take_backup
from domains.services.backups.restores import restore_backup
from domains.storage import migrate as migrating
from domains.storage import migrations
from domains.storage.backups import StorageProblem
from domains.storage.migrate import migrate, revisions

NEXT = """
from alembic import op

revision, down_revision = "9999", "{}"

def upgrade():
    op.execute("CREATE TABLE omens (campaign_id VARCHAR REFERENCES campaigns (id))")
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Inside it, Margrave has one more migration."""
    scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
    (scripts / "versions/9999_omens.py").write_text(NEXT.format(revisions()[0]), encoding="utf-8")

    @contextmanager
    def installed():
        with monkeypatch.context() as patch:
            patch.setattr(migrating, "SCRIPTS", scripts)
            yield

    return installed


def execute(database, statement):
    with database.engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def test_an_upgrade_can_be_rolled_back_and_made_again(table, server, database, next_release):
    with next_release():
        before = migrate(database, server.backups)
    table.close()
    restore_backup(server, before)
    assert (table.month, inspect(database.engine).has_table("omens")) == (1, False)
    with next_release():
        migrate(database, server.backups)
    assert (table.close()["month"], inspect(database.engine).has_table("omens")) == (2, True)


def test_an_upgrade_that_fails_leaves_no_backup_to_pile_up(server, database, next_release):
    execute(database, "CREATE TABLE omens (name VARCHAR)")
    with next_release(), pytest.raises(Exception, match="already exists"):
        migrate(database, server.backups)
    assert list(server.backups.iterdir()) == []
    assert migrate(database, server.backups) is None


def test_somebody_elses_table_goes_only_into_the_copy(server, database):
    backup = take_backup(server)
    restore_backup(server, backup, keep_copy=False)
    execute(database, """CREATE TABLE "Aunt's recipes" AS SELECT 'pie' AS name""")
    with pytest.raises(StorageProblem, match="does not know: Aunt's recipes"):
        restore_backup(server, backup, keep_copy=False)
    restore_backup(server, restore_backup(server, backup).kept)
    assert execute(database, 'SELECT name FROM "Aunt\'s recipes"') == [("pie",)]
