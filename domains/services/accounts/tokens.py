"""Making and revoking tokens. One is shown once, and only its digest is kept."""

import secrets
from datetime import datetime

from sqlalchemy import and_, delete, select
from sqlmodel import Session

from domains.services.core.server import Server, token_digest
from domains.storage.queries.identity import TOKENS
from domains.storage.tables.accounts import LinkRow, TokenRow
from domains.storage.tables.base import table_of

LINKS = table_of(LinkRow)

_HOSTS = and_(TOKENS.c.member_id.is_(None), TOKENS.c.person_id.is_(None))


def issue_token(
    db: Session,
    now: datetime,
    *,
    member_id: str | None = None,
    person_id: str | None = None,
    device: str | None = None,
    label: str | None = None,
    request: str | None = None,
) -> str:
    """With neither a member nor a person, the token is the host's."""
    token = "mg_" + secrets.token_urlsafe(32)
    db.flush()
    db.add(
        TokenRow(
            digest=token_digest(token),
            member_id=member_id,
            person_id=person_id,
            created_at=now,
            device=device,
            label=label,
            request=request,
        )
    )
    return token


def revoke_tokens(db: Session, member_id: str) -> None:
    """Also the invitations to the member's seat."""
    db.connection().execute(delete(LINKS).where(LINKS.c.member_id == member_id))
    db.connection().execute(delete(TOKENS).where(TOKENS.c.member_id == member_id))


def revoke_other_devices(db: Session, person_id: str, kept: str | None) -> None:
    """Also the links that would add one. ``kept`` is the digest of the token that stays."""
    db.connection().execute(delete(LINKS).where(LINKS.c.person_id == person_id))
    theirs = TOKENS.c.person_id == person_id, TOKENS.c.member_id.is_(None)
    db.connection().execute(delete(TOKENS).where(*theirs, TOKENS.c.digest != kept))


def replace_host_token(server: Server) -> str:
    with server.database.writing() as db:
        db.connection().execute(delete(TOKENS).where(_HOSTS))
        token = issue_token(db, server.clock())
        db.commit()
    return token


def first_host_token(server: Server) -> str | None:
    """A host token, if the server has none yet."""
    with server.database.reading() as db:
        if server.host_digest or db.scalar(select(TOKENS.c.digest).where(_HOSTS).limit(1)):
            return None
    return replace_host_token(server)
