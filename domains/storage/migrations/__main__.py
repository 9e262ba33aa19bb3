"""Draft the migration that takes the newest revision to the tables as they are now written."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

from domains.storage.database import Database
from domains.storage.migrate import alembic_config, migrate, revisions

with TemporaryDirectory() as folder:
    database = Database(f"sqlite:///{folder}/draft.db")
    migrate(database, Path(folder))
    with database.engine.connect() as connection:
        command.revision(alembic_config(connection), sys.argv[1], True, rev_id=f"{len(revisions()) + 1:04}")
    database.close()
