"""Who rules each domain, and who lost it to a conqueror."""

from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, Select, func, select
from sqlmodel import Session

from domains.storage.bulk import Rows, delete_among, insert_rows, plain_rows
from domains.storage.queries.domains import DOMAINS, LOSSES
from domains.storage.queries.journal import HISTORY
from domains.storage.queries.members import MEMBERS, PLAYED, RULERS
from domains.storage.queries.sight import Sight, built_once
from domains.storage.tables.campaigns import CampaignRow


def load_players(db: Session, key: str, values: Collection[str]) -> dict[str, dict[str, str]]:
    """By domain, its players' names by their ids, in order of name. ``key`` is a column of the rulers."""
    query = select(RULERS.c.domain_id, MEMBERS.c.id, MEMBERS.c.name).join_from(RULERS, MEMBERS)
    rows = plain_rows(db, query.where(RULERS.c[key].in_(values)).order_by(MEMBERS.c.name)) if values else ()
    players: dict[str, dict[str, str]] = {}
    for domain_id, member_id, name in rows:
        players.setdefault(domain_id, {})[member_id] = name
    return players


def has_ruler(campaign_id: str) -> ColumnElement[bool]:
    """A condition on the table of domains: that it is given to a member, who may be a GM."""
    return DOMAINS.c.id.in_(select(RULERS.c.domain_id).filter_by(campaign_id=campaign_id))


def played(campaign_id: str) -> ColumnElement[bool]:
    """A condition on the table of domains: that a player rules it, and not only a GM."""
    return DOMAINS.c.id.in_(PLAYED.where(RULERS.c.campaign_id == campaign_id).correlate(None))


def store_players(db: Session, campaign_id: str, players: Mapping[str, Collection[str]]) -> None:
    """These members, by domain, take the place of its rulers."""
    delete_among(db, RULERS, "domain_id", list(players))
    rows = [(campaign_id, key, member_id) for key, ids in players.items() for member_id in ids]
    insert_rows(db, RULERS, ("campaign_id", "domain_id", "member_id"), rows)


def insert_loss(
    db: Session, campaign: CampaignRow, domain_id: str, losers: Collection[str], seq: int
) -> None:
    """They keep the journal up to ``seq``, and the history so far."""
    last_closed = db.scalar(select(func.max(HISTORY.c.month)).filter_by(domain_id=domain_id)) or 0
    rows = [(each, domain_id, seq, campaign.id, campaign.month, last_closed) for each in losers]
    insert_rows(db, LOSSES, ("member_id", "domain_id", "seq", "campaign_id", "month", "last_closed"), rows)


def lost_by_players(db: Session, campaign_id: str, first: int, last: int) -> set[str]:
    """The domains that were conquered from their players in these months."""
    query = select(LOSSES.c.domain_id).filter_by(campaign_id=campaign_id)
    return set(db.scalars(query.where(LOSSES.c.month.between(first, last))))


@built_once
def _last_losses(sight: Sight) -> Select[str, int]:
    query = select(LOSSES.c.domain_id, func.max(LOSSES.c.month)).group_by(LOSSES.c.domain_id)
    return query.where(sight.losses())


def last_losses(db: Session, sight: Sight) -> Rows:
    """The id of each domain that the member has lost, and the month in which they last did."""
    return plain_rows(db, _last_losses(sight))
