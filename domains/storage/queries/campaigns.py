"""Lists of campaigns, and of the domains in a campaign's table."""

from collections.abc import Collection, Sequence

from sqlalchemy import select
from sqlmodel import Session, col

from domains.storage.bulk import Rows, plain_rows
from domains.storage.queries.domains import ACTIVE, BESIEGED, DOMAINS, IN_REVOLT, names_by_id
from domains.storage.queries.orders import ORDERS
from domains.storage.queries.sight import Sight
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.campaigns import CampaignRow


def load_campaigns(
    db: Session, ids: Collection[str] | None = None, offset: int = 0, limit: int | None = None
) -> Sequence[CampaignRow]:
    """The oldest first. Without ids, all of them."""
    query = select(CampaignRow).order_by(col(CampaignRow.created_at), col(CampaignRow.id))
    if ids is not None:
        query = query.where(col(CampaignRow.id).in_(ids))
    return db.scalars(query.offset(offset).limit(limit)).all()


def members_of_all(db: Session) -> Sequence[MemberRow]:
    return db.scalars(select(MemberRow).filter_by(removed=False).order_by(col(MemberRow.name))).all()


def risen_names(db: Session, sight: Sight) -> dict[str, str]:
    """By id, the active domains in revolt that the member may order."""
    return names_by_id(db, sight.ruled_domains(), ACTIVE, IN_REVOLT)


def standing_rows(db: Session, sight: Sight) -> Rows:
    """The domains that the member may order, by name, each with its stored order."""
    figures = *DOMAINS.c["id", "name_key", "ruler", "siz", "treasury"], ACTIVE, BESIEGED, ORDERS.c.body
    query = select(*figures).outerjoin_from(DOMAINS, ORDERS).where(sight.ruled_domains())
    return plain_rows(db, query.order_by(DOMAINS.c.name_key))
