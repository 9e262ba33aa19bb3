"""People, their tokens and their sign-in links."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, and_, delete, func, update
from sqlmodel import Session, col, select

from domains.storage.queries.identity import TOKENS
from domains.storage.queries.members import MEMBERS
from domains.storage.tables.accounts import LinkRow, MemberRow, PersonRow, TokenRow
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow

LINKS = table_of(LinkRow)
#: This much of a digest tells a person's tokens apart.
KEY_ID_LENGTH = 16


def person_in_browser(db: Session, digest: str | None) -> PersonRow | None:
    """Only a browser counts, so that a leaked API token cannot make further ways in."""
    query = select(PersonRow).join(TokenRow, col(TokenRow.person_id) == PersonRow.id)
    return db.exec(query.where(TokenRow.digest == digest, TOKENS.c.device.is_not(None))).first()


def seats_of(db: Session, person_id: str) -> Sequence[tuple[MemberRow, CampaignRow]]:
    query = select(MemberRow, CampaignRow).join(CampaignRow).where(MemberRow.person_id == person_id)
    return db.exec(query.order_by(col(CampaignRow.archived), CampaignRow.name)).all()


def tokens_of(db: Session, person_id: str) -> Sequence[TokenRow]:
    return db.exec(select(TokenRow).filter_by(person_id=person_id).order_by(TOKENS.c.created_at)).all()


def hand_over(db: Session, giver_id: str, taker_id: str) -> None:
    """Every seat, device, token and link of one person becomes another's."""
    for column in (MEMBERS.c.person_id, TOKENS.c.person_id, LINKS.c.person_id, LINKS.c.used_by):
        db.connection().execute(update(column.table).where(column == giver_id).values({column: taker_id}))


def delete_browser_token(db: Session, digest: str | None) -> None:
    db.connection().execute(delete(TOKENS).where(TOKENS.c.digest == digest, TOKENS.c.device.is_not(None)))


def delete_other_devices(db: Session, person_id: str, kept: str | None) -> None:
    """Also the links that would add one. ``kept`` is the digest of the token that stays."""
    db.connection().execute(delete(LINKS).filter_by(person_id=person_id))
    theirs = delete(TOKENS).filter_by(person_id=person_id, member_id=None)
    db.connection().execute(theirs.where(TOKENS.c.digest != kept))


def delete_key(db: Session, person_id: str, key_id: str) -> None:
    """The person's token or link whose digest begins so, and any link that this token made."""
    for column in (TOKENS.c.digest, LINKS.c.digest, LINKS.c.device):
        named = func.substr(column, 1, KEY_ID_LENGTH) == key_id
        db.connection().execute(delete(column.table).filter_by(person_id=person_id).where(named))


def still_works(now: datetime) -> ColumnElement[bool]:
    """A condition on the table of links."""
    return and_(LINKS.c.used_by.is_(None), LINKS.c.expires_at > now)


def working_link(db: Session, now: datetime, **whose: str) -> LinkRow | None:
    return db.exec(select(LinkRow).filter_by(**whose).where(still_works(now))).first()


def invitations(db: Session, campaign_id: str, now: datetime) -> Sequence[tuple[MemberRow, LinkRow]]:
    """Those that still work, each with its seat."""
    query = select(MemberRow, LinkRow).join(LinkRow, LINKS.c.member_id == MemberRow.id)
    return db.exec(query.where(MemberRow.campaign_id == campaign_id, still_works(now))).all()


def delete_expired_links(db: Session, now: datetime) -> None:
    db.connection().execute(delete(LINKS).where(LINKS.c.expires_at <= now))
