"""The GM's own picture of the map. Like the map, it is in no snapshot."""

from sqlmodel import Field

from domains.storage.tables.base import RecordTable


class PictureRow(RecordTable, table=True):
    """A campaign has at most two: the one in use, and an upload that waits for its grid."""

    __tablename__ = "map_pictures"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    in_use: bool = Field(primary_key=True)
    #: Of ``file`` and ``turn``. No player is shown it.
    fingerprint: str
    #: In pixels, when it is upright.
    width: int
    height: int
    #: JSON: the two marked hexes. Empty while it waits.
    pins: str
    #: EXIF's orientation.
    turn: int
    #: As it was uploaded, but for its metadata. It comes last, so that SQLite reads the rest without it.
    file: bytes
