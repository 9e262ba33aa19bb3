"""The three kinds of table. Undo and archives go by kind, so they need no list of tables."""

import secrets

from sqlalchemy import Table
from sqlmodel import SQLModel

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    "pk": "pk_%(table_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
}


class StateTable(SQLModel):
    """The game as it stands. Undo puts it back, and archives carry it. It has a ``campaign_id``."""


class RecordTable(SQLModel):
    """What happened, and who took part. Archives carry it. It has a ``campaign_id``."""


class ServerTable(SQLModel):
    """Secrets, and the server's own bookkeeping. No archive carries it as it is."""


def table_of(model: type[SQLModel]) -> Table:
    """The Core table, for statements over many rows."""
    return SQLModel.metadata.tables[str(model.__tablename__)]


def new_id(kind: str) -> str:
    """A random id. It starts with a letter so that no spreadsheet reads it as a number."""
    return kind[0] + secrets.token_hex(8)
