"""Who rules each domain, and who lost it to a conqueror."""

from collections.abc import Collection, Mapping, Set

from sqlalchemy import delete, func, select
from sqlmodel import Session

from domains.storage.bulk import Rows, delete_among, insert_rows, plain_rows
from domains.storage.queries.domains import LOSSES
from domains.storage.queries.members import MEMBERS, RULERS
from domains.storage.queries.orders import ORDERS
from domains.storage.queries.sight import Sight


def player_rows(db: Session, campaign_id: str, domain_ids: Collection[str] | None) -> Rows:
    """A domain's id with a ruler's id and name, by that name. Without ids, for the whole campaign."""
    which = RULERS.c.campaign_id == campaign_id if domain_ids is None else RULERS.c.domain_id.in_(domain_ids)
    query = select(RULERS.c.domain_id, MEMBERS.c.id, MEMBERS.c.name).join_from(RULERS, MEMBERS)
    return plain_rows(db, query.where(which).order_by(MEMBERS.c.name))


def played_ids(db: Session, campaign_id: str) -> set[str]:
    """The domains that a player rules."""
    return set(db.scalars(select(RULERS.c.domain_id).filter_by(campaign_id=campaign_id)))


def store_players(db: Session, campaign_id: str, players: Mapping[str, Collection[str]]) -> None:
    """These members, by domain, take the place of its rulers."""
    delete_among(db, RULERS, "domain_id", list(players))
    rows = [(campaign_id, key, member_id) for key, ids in players.items() for member_id in ids]
    insert_rows(db, RULERS, ("campaign_id", "domain_id", "member_id"), rows)


def delete_order_by(db: Session, domain_id: str, member_ids: Set[str]) -> None:
    theirs = ORDERS.c.domain_id == domain_id, ORDERS.c.member_id.in_(member_ids)
    db.connection().execute(delete(ORDERS).where(*theirs))


def last_losses(db: Session, sight: Sight) -> Rows:
    """The id of each domain that the member has lost, and the month in which they last did."""
    query = select(LOSSES.c.domain_id, func.max(LOSSES.c.month)).group_by(LOSSES.c.domain_id)
    return plain_rows(db, query.where(sight.losses()))
