"""The map. No table here has a key into the game's state or a ``seq``, so snapshots never hold any of it."""

from sqlalchemy import Index, false
from sqlmodel import Field

from domains.storage.tables.base import RecordTable, ServerTable


class MapRow(RecordTable, table=True):
    __tablename__ = "maps"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    orientation: str
    #: JSON: the GM's own terrains.
    terrains: str
    #: Digests of the changes so far: to the land, and to anything. No player is shown either.
    edition: str
    revision: str


class PatchRow(RecordTable, table=True):
    """A square of one plane: of the land, or of what one knower knows."""

    __tablename__ = "map_patches"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    knower_id: str = Field(primary_key=True)
    plane: str = Field(primary_key=True)
    x: int = Field(primary_key=True)
    y: int = Field(primary_key=True)
    #: Little-endian numbers of 16 bits, compressed with zlib.
    cells: bytes


class HexTextRow(RecordTable, table=True):
    """One part of a ``HexText``. Each has its own serial number, since each has its own readers."""

    __tablename__ = "hex_texts"
    __table_args__ = (Index("ix_hex_texts_serial", "campaign_id", "serial"),)

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    hex: str = Field(primary_key=True)
    part: str = Field(primary_key=True)
    serial: int
    text: str
    #: All of it came from a map's file, and no GM has changed it since.
    as_imported: bool = Field(default=False, sa_column_kwargs={"server_default": false()})


class StrokeRow(ServerTable, table=True):
    """One of the latest strokes, which can still be taken back."""

    __tablename__ = "map_strokes"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    number: int
    #: Null for the host.
    member_id: str | None = None
    #: It touched what an undo can change: the fog, or a built road.
    fog: bool
    #: JSON: each patch's key, with its cells before and after.
    body: str
