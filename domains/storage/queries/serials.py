"""A text that people write gets a new serial number each time, by which search finds what is new."""

from sqlalchemy import func, select
from sqlmodel import Session, SQLModel

from domains.storage.tables.base import table_of


def next_serial(db: Session, model: type[SQLModel], campaign_id: str) -> int:
    """The campaign must be locked. The number counts others' secrets, so no player is shown it."""
    row = table_of(model).c
    return (db.scalar(select(func.max(row.serial)).where(row.campaign_id == campaign_id)) or 0) + 1
