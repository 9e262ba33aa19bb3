"""Alembic runs this with the connection that ``domains.storage.migrate`` hands it."""

from typing import Literal

from alembic import context
from sqlmodel import AutoString, UTCDateTime

from domains.storage.tables import all_tables


def plain_types(_kind: str, item: object, _context: object) -> str | Literal[False]:
    """Drafts name SQLAlchemy's own types, so that no change in SQLModel alters an old migration."""
    if isinstance(item, AutoString):
        return "sa.String()"
    return "sa.DateTime(timezone=True)" if isinstance(item, UTCDateTime) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
    render_item=plain_types,
)
with context.begin_transaction():
    context.run_migrations()
