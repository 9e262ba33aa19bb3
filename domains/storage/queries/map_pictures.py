"""A picture's row without its file, which may be 20 MB."""

from typing import NamedTuple

from sqlalchemy import select, update
from sqlmodel import Session

from domains.storage.queries.matching import delete_matching
from domains.storage.tables.base import table_of
from domains.storage.tables.map_pictures import PictureRow

PICTURES = table_of(PictureRow)


class StoredPicture(NamedTuple):
    in_use: bool
    fingerprint: str
    width: int
    height: int
    pins: str
    turn: int


def load_pictures(db: Session, campaign_id: str) -> dict[bool, StoredPicture]:
    """By whether it is in use."""
    query = select(*PICTURES.c[StoredPicture._fields]).filter_by(campaign_id=campaign_id)
    return {row.in_use: StoredPicture(*row) for row in db.connection().execute(query)}


def load_picture_file(db: Session, campaign_id: str, picture: StoredPicture) -> bytes:
    query = select(PICTURES.c.file).filter_by(campaign_id=campaign_id, in_use=picture.in_use)
    return bytes(db.connection().execute(query).scalar_one())


def put_to_use(db: Session, campaign_id: str, picture: StoredPicture, pins: str) -> None:
    if not picture.in_use:
        delete_matching(db, PictureRow, campaign_id=campaign_id, in_use=True)
    change = update(PICTURES).filter_by(campaign_id=campaign_id, in_use=picture.in_use)
    db.connection().execute(change.values(in_use=True, pins=pins))
