"""Opening a database that is new, old, or from a later release."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from domains.storage.backups import StorageProblem, back_up
from domains.storage.database import Database
from domains.storage.migrate import alembic_config, migrate, revisions
from domains.storage.tables import all_tables


@pytest.fixture
def empty(empty_url):
    database = Database(empty_url)
    yield database
    database.close()


def test_the_migrations_form_one_line_and_make_the_tables_as_written(empty, tmp_path):
    assert revisions() == [f"{number:04}" for number in range(len(revisions()), 0, -1)]
    scripts = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert [script.revision for script in scripts] == revisions()
    assert migrate(empty, tmp_path / "backups") is None
    with empty.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []
    assert migrate(empty, tmp_path / "backups") is None
    assert not (tmp_path / "backups").exists()


def test_no_migration_runs_without_its_backup(empty, tmp_path):
    migrate(empty, tmp_path, "0001")
    before = inspect(empty.engine).get_table_names()
    (tmp_path / "backups").write_text("a file where the folder should be", encoding="utf-8")
    with pytest.raises(StorageProblem, match="Could not back up"):
        migrate(empty, tmp_path / "backups")
    assert inspect(empty.engine).get_table_names() == before


def test_a_database_from_a_newer_release_is_refused_untouched(empty, tmp_path):
    migrate(empty, tmp_path)
    with empty.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageProblem, match="newer Margrave"):
        migrate(empty, tmp_path)
    with empty.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == "9999"


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_backup_from_a_newer_release_keeps_every_byte_and_an_own_one_gets_a_log(empty, tmp_path):
    migrate(empty, tmp_path)
    back_up(empty, tmp_path / "own.db")
    with empty.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    back_up(empty, tmp_path / "newer.db")
    own, newer = (Database(f"sqlite:///{tmp_path / name}") for name in ("own.db", "newer.db"))
    before = newer.file.read_bytes()
    with pytest.raises(StorageProblem, match="newer Margrave"):
        migrate(newer, tmp_path)
    newer.close()
    assert newer.file.read_bytes() == before
    migrate(own, tmp_path)
    with own.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    own.close()
