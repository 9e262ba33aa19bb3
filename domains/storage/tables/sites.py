"""Sites as the GMs wrote them, which no undo touches, and what play has done to them, which it takes back."""

from sqlalchemy import BigInteger, Index, false
from sqlmodel import Field

from domains.storage.tables.base import RecordTable
from domains.storage.tables.mapped import checks, large


class SiteRow(RecordTable, table=True):
    __tablename__ = "sites"
    __table_args__ = (Index(None, "campaign_id", "serial"), *checks(hoard="hoard >= 0"))

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    serial: int
    name: str
    kind: str
    hex: str
    state: str
    #: A GM has let every player hear of it.
    rumoured: bool = False
    #: ``Lines`` as JSON.
    garrison: str = "[]"
    garrison_shown: bool = False
    hoard: int = large(default=0)
    text: str = ""
    gm_text: str = ""
    #: What it was in the map's file, by which another import knows it after a rename or a move.
    imported_as: str = ""
    #: An import made it, and no GM has changed it since.
    as_imported: bool = Field(default=False, sa_column_kwargs={"server_default": false()})


class SiteNameRow(RecordTable, table=True):
    """A site's former name. Links by it still lead there, for those who knew the site by it."""

    __tablename__ = "site_names"

    site_id: str = Field(foreign_key="sites.id", primary_key=True)
    name_key: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    #: The players who knew it, with spaces between. None for everybody.
    knower_ids: str | None = None


class SiteChangeRow(RecordTable, table=True):
    """A GM who sets a site's state, garrison or hoard empties that cell in all its changes."""

    __tablename__ = "site_changes"
    __table_args__ = (Index(None, "campaign_id", "seq"),)

    site_id: str = Field(foreign_key="sites.id", primary_key=True)
    #: It rises with each change of the site.
    place: int = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id")
    #: The journal's latest line once it was made.
    seq: int = Field(sa_type=BigInteger)
    #: Of the states that one expedition has given a site, only the latest counts.
    expedition_id: str | None = None
    state: str | None = None
    #: For a rumour, the players who heard it, with spaces between. None for everybody.
    hearer_ids: str | None = None
    #: What a battle left of the garrison.
    garrison: str | None = None
    #: Shillings taken from the hoard, or if negative put back.
    taken: int = large(default=0)
