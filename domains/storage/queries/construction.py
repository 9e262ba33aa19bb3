"""The structures that a GM has added to the catalogue."""

from sqlmodel import Session, select

from domains.storage.tables.construction import OwnStructureRow


def own_structures(db: Session, campaign_id: str) -> list[OwnStructureRow]:
    rows = db.exec(select(OwnStructureRow).where(OwnStructureRow.campaign_id == campaign_id))
    return sorted(rows, key=lambda row: row.name.casefold())
