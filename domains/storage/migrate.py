"""Bringing a database up to this release, after a backup.

Alembic is imported only when there is something to migrate, which spares every command a tenth of a second.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, func, inspect, select, text

from domains.storage.backups import back_up, backup_suffix
from domains.storage.database import Database, StorageProblem

if TYPE_CHECKING:
    from alembic.config import Config

SCRIPTS = Path(__file__).with_name("migrations")
#: Names the PostgreSQL lock under which processes that start together take turns to migrate.
_MIGRATION_LOCK = 0x4D617267


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Every revision of this release, the newest first. Each script's name begins with its revision."""
    return sorted((script.name[:4] for script in SCRIPTS.glob("versions/[0-9]*.py")), reverse=True)


def revision_of(database: Database) -> str | None:
    with database.engine.connect() as connection:
        return _revision(connection)


def _revision(connection: Connection) -> str | None:
    stamped = inspect(connection).has_table("alembic_version")
    return connection.scalar(text("SELECT version_num FROM alembic_version")) if stamped else None


def is_current(database: Database) -> bool:
    return revision_of(database) == revisions()[0]


def migrate(database: Database, backups: Path | None, revision: str = "head") -> Path | None:
    """Migrate in one transaction. Returns the backup that was taken first, if there was anything to keep."""
    known = revisions()
    current = _require_known(revision_of(database), known)
    database.keep_a_log()
    if current == known[0]:
        return None
    from alembic import command

    with _alone(database) as connection:
        current = _require_known(_revision(connection), known)
        backup = None
        if backups and current not in (None, known[0]):
            stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S}"
            backup = backups / f"before-upgrade-from-{current}-{stamp}{backup_suffix(database)}"
            back_up(database, backup)
        try:
            command.upgrade(alembic_config(connection), revision)
        except Exception:
            # Nothing has changed, and a service that is restarted for ever would fill the disk with copies.
            if backup:
                backup.unlink()
            raise
        connection.commit()
    return backup


def _require_known(current: str | None, known: list[str]) -> str | None:
    if current is not None and current not in known:
        raise StorageProblem(
            f"This database was written by a newer Margrave (format {current}; this release reads up to "
            f"{known[0]}). It is untouched. Upgrade Margrave to open it."
        )
    return current


@contextmanager
def _alone(database: Database) -> Iterator[Connection]:
    with database.engine.execution_options(writes=True).connect() as connection:
        if database.sqlite:
            # Altering a table on SQLite drops and remakes it, which foreign keys would refuse or cascade.
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
            connection.detach()
            connection.begin()
        else:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield connection
