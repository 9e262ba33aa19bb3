"""The seats that a token holds."""

from collections.abc import Collection

from sqlalchemy import and_, or_, select
from sqlmodel import Session

from domains.storage.bulk import Rows, is_given, rows_given
from domains.storage.queries.members import MEMBER_CELLS, MEMBERS
from domains.storage.tables.accounts import PersonRow, TokenRow
from domains.storage.tables.base import table_of

TOKENS = table_of(TokenRow)
PERSONS = table_of(PersonRow)

_THE_SEAT = MEMBERS.c.id == TOKENS.c.member_id
_THE_PERSONS = MEMBERS.c.person_id == TOKENS.c.person_id
HOLDS_SEAT = or_(
    and_(_THE_SEAT, or_(TOKENS.c.person_id.is_(None), _THE_PERSONS)),
    and_(_THE_PERSONS, TOKENS.c.member_id.is_(None)),
)
_HOLDER = *TOKENS.c["digest", "member_id", "person_id"], PERSONS.c.host
_SEATS = (
    select(*_HOLDER, MEMBERS.c.campaign_id, *MEMBER_CELLS)
    .outerjoin_from(TOKENS, PERSONS, PERSONS.c.id == TOKENS.c.person_id)
    .outerjoin(MEMBERS, and_(HOLDS_SEAT, ~MEMBERS.c.removed))
    .where(is_given(TOKENS.c.digest))
)


def seats_of_tokens(db: Session, digests: Collection[str]) -> Rows:
    """A row for each token and each of its seats."""
    return rows_given(db, _SEATS, list(digests))
