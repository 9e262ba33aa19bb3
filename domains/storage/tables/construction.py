"""The structures that a campaign's GMs add to the catalogues."""

from sqlmodel import Field

from domains.storage.tables.base import StateTable


class OwnStructureRow(StateTable, table=True):
    __tablename__ = "own_structures"

    id: str = Field(primary_key=True)
    campaign_id: str = Field(foreign_key="campaigns.id", index=True)
    name: str
    crewed: bool
    #: ``Crewed`` or ``Fixed`` as JSON.
    body: str
