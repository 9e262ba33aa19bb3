"""From a token to the seats that it holds."""

from collections.abc import Collection
from dataclasses import dataclass, field

from domains.services.core.problems import Forbidden, NotFound, Unauthorized
from domains.services.core.server import Caller, Server
from domains.storage.database import Session
from domains.storage.queries.identity import seats_of_tokens
from domains.storage.queries.members import Member, load_member, read_member

#: In place of a player's id: one who rules nothing, and so sees only what every player does.
THE_TABLE = "table"


@dataclass(slots=True)
class Identity:
    host: bool = False
    person_id: str | None = None
    #: By campaign id.
    members: dict[str, Member] = field(default_factory=dict)


def identify_all(server: Server, db: Session, digests: Collection[str]) -> dict[str, Identity]:
    """Who holds each of these tokens, in one query. An unknown token is left out."""
    found: dict[str, Identity] = {}
    for digest, for_member, for_person, host, campaign_id, *member in seats_of_tokens(db, digests):
        for_host = for_member is None and for_person is None
        if for_host and server.host_digest:
            continue
        # A token for one seat has none of its maker's other powers.
        holder = Identity() if for_member else Identity(for_host or bool(host), for_person)
        identity = found.setdefault(digest, holder)
        if campaign_id:
            identity.members[campaign_id] = read_member(*member)
    if server.host_digest and server.host_digest in digests:
        found[server.host_digest] = Identity(host=True)
    return found


def identify(caller: Caller, db: Session, known: dict[str, Identity] | None = None) -> Identity:
    """``known`` is the result of ``identify_all``, for a caller that is one of a batch."""
    if caller.digest is None:
        return Identity(host=True)
    if known is None:
        known = identify_all(caller.server, db, [caller.digest])
    if caller.digest not in known:
        raise Unauthorized("This token is not known, or has been revoked. Ask your GM or host for a new one.")
    return known[caller.digest]


def member_of(caller: Caller, identity: Identity, campaign_id: str, missing: str) -> Member:
    """The caller's seat. To an outsider, a campaign and all that is in it do not exist."""
    if caller.digest is None:
        return Member(None, caller.operator_name, gm=True)
    if campaign_id in identity.members:
        return identity.members[campaign_id]
    if identity.host:
        raise Forbidden("The host has no seat in this campaign. Use a GM's or a player's token.")
    raise NotFound(missing)


def viewed_as(db: Session, gm: Member, campaign_id: str, member_id: str) -> Member:
    if not gm.gm:
        raise Forbidden("Only a GM can look through a player's eyes.")
    if member_id == THE_TABLE:
        return Member(None, "The players", gm=False)
    if member := load_member(db, campaign_id, member_id):
        return member
    raise NotFound("This campaign has no such player.")


def require_token(caller: Caller) -> None:
    """For calls that any token may make."""
    with caller.server.database.reading() as db:
        identify(caller, db)
