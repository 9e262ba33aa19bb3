"""A second server, to carry a campaign to."""

import shutil
from dataclasses import replace

import pytest

from domains.storage.database import Database
from domains.storage.migrate import migrate


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def elsewhere(request, server, tmp_path, migrated_file, new_postgres_database):
    """A second server, with nothing in it."""
    if request.param == "sqlite":
        database = Database(f"sqlite:///{shutil.copy(migrated_file, tmp_path / 'elsewhere.db')}")
    else:
        database = Database(new_postgres_database())
        migrate(database, tmp_path)
    yield replace(server, database=database)
    database.close()
