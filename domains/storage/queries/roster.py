"""What an imported roster is checked against."""

from sqlmodel import Session, select

from domains.storage.queries.domains import DOMAINS, of_campaign


def taken_names(db: Session, campaign_id: str) -> dict[str, str]:
    """The names of the campaign's domains, by their keys."""
    return dict(db.exec(select(DOMAINS.c.name_key, DOMAINS.c.name).where(of_campaign(campaign_id))).all())
