"""Making tokens. One is shown once, and only its digest is kept."""

import secrets
from datetime import datetime

from domains.services.core.server import Server, token_digest
from domains.storage.database import Session
from domains.storage.queries.matching import delete_matching, first_matching
from domains.storage.tables.accounts import TokenRow


def issue_token(db: Session, now: datetime, **cells: str | None) -> str:
    """``cells`` are those of ``TokenRow``. With neither a member nor a person, the token is the host's."""
    token = "mg_" + secrets.token_urlsafe(32)
    db.flush()
    db.add(TokenRow(digest=token_digest(token), created_at=now, **cells))
    return token


def replace_host_token(server: Server) -> str:
    with server.database.writing() as db:
        delete_matching(db, TokenRow, member_id=None, person_id=None)
        token = issue_token(db, server.clock())
        db.commit()
    return token


def first_host_token(server: Server) -> str | None:
    """A host token, if the server has none yet."""
    with server.database.reading() as db:
        if server.host_digest or first_matching(db, TokenRow, member_id=None, person_id=None):
            return None
    return replace_host_token(server)
