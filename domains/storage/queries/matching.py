"""The rows of any table that have these cells: ``Session.get`` for columns other than the key."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from sqlalchemy import Executable, Table, bindparam, delete, func, literal
from sqlmodel import Session, SQLModel, select

from domains.storage.tables.base import table_of

Row = TypeVar("Row", bound=SQLModel)


def all_matching(db: Session, model: type[Row], **cells: object) -> Sequence[Row]:
    return db.exec(select(model).filter_by(**cells)).all()


def first_matching(db: Session, model: type[Row], **cells: object) -> Row | None:
    """The first in order of key."""
    return db.exec(select(model).filter_by(**cells).order_by(*table_of(model).primary_key).limit(1)).first()


def any_matching(db: Session, model: type[SQLModel], **cells: str | int) -> bool:
    """Every page asks several times for its menu, so the statement is built only once."""
    db.flush()
    return db.connection().scalar(_any(table_of(model), *cells), cells) is not None


@cache
def _any(table: Table, *names: str) -> Executable:
    return select(literal(1)).where(*(table.c[name] == bindparam(name) for name in names)).limit(1)


def count_matching(db: Session, model: type[SQLModel], **cells: object) -> int:
    return db.exec(select(func.count()).select_from(model).filter_by(**cells)).one()


def delete_matching(db: Session, model: type[SQLModel], **cells: object) -> None:
    db.connection().execute(delete(model).filter_by(**cells))
