"""Who has access again after a restore: the backup's ways in that the replaced database lacked."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Connection, and_, false, or_, select

from domains.services.core.server import Server
from domains.storage.queries.accounts import LINKS
from domains.storage.queries.identity import HOLDS_SEAT, PERSONS, TOKENS
from domains.storage.queries.members import MEMBERS
from domains.storage.tables.base import table_of
from domains.storage.tables.notices import FeedRow, WebhookRow

FEEDS, WEBHOOKS = table_of(FeedRow), table_of(WebhookRow)
_HOST = "The host"


@dataclass(frozen=True, slots=True)
class WayIn:
    #: None for the host's.
    campaign_id: str | None
    #: What tells it from every other. It may be a secret.
    key: tuple[object, ...] = field(repr=False)
    means: str
    holder: str = field(compare=False)


def ways_in(server: Server) -> set[WayIn]:
    with server.database.reading() as db:
        return {*_of_members(server, db.connection()), *_of_the_host(server, db.connection())}


def in_words(ways: set[WayIn]) -> dict[str | None, list[str]]:
    """By campaign, a line for each holder, such as ``Robin (player): seat, token``."""
    means: defaultdict[tuple[str | None, str], set[str]] = defaultdict(set)
    for way in ways:
        means[way.campaign_id, way.holder].add(way.means)
    lines: defaultdict[str | None, list[str]] = defaultdict(list)
    for (campaign_id, holder), theirs in means.items():
        lines[campaign_id].append(f"{holder}: {', '.join(sorted(theirs))}")
    return {campaign_id: sorted(each) for campaign_id, each in lines.items()}


def _of_members(server: Server, connection: Connection) -> Iterator[WayIn]:
    member = MEMBERS.c
    seats = select(member.campaign_id, member.id, member.name, member.gm).where(~member.removed)
    tokens = seats.add_columns(TOKENS.c.digest).join_from(MEMBERS, TOKENS, HOLDS_SEAT)
    theirs = or_(LINKS.c.member_id == member.id, LINKS.c.person_id == member.person_id)
    links = seats.add_columns(LINKS.c.digest).join_from(MEMBERS, LINKS, and_(theirs, _waits(server)))
    for means, query in {
        # A GM who has since been made a player gets another seat back.
        "seat": seats.add_columns(member.gm.label("role")),
        "token": tokens.where(TOKENS.c.device.is_(None)),
        "browser": tokens.where(TOKENS.c.device.is_not(None)),
        "sign-in link": links,
        "calendar feed": seats.add_columns(FEEDS.c.digest).join_from(MEMBERS, FEEDS),
    }.items():
        for campaign_id, member_id, name, gm, key in connection.execute(query):
            yield WayIn(campaign_id, (member_id, key), means, f"{name} ({'GM' if gm else 'player'})")
    for campaign_id, channel, url in connection.execute(select(*WEBHOOKS.c["campaign_id", "channel", "url"])):
        readers = "the GMs" if channel == "gm" else "the table"
        yield WayIn(campaign_id, (channel, url), "webhook", f"Discord, for {readers}")


def _of_the_host(server: Server, connection: Connection) -> Iterator[WayIn]:
    hosts = select(PERSONS.c.id).where(PERSONS.c.host)
    token, link = TOKENS.c, LINKS.c
    stored = false() if server.host_digest else token.person_id.is_(None)
    tokens = select(token.digest).where(token.member_id.is_(None), or_(token.person_id.in_(hosts), stored))
    links = select(link.digest).where(link.member_id.is_(None), _waits(server))
    for means, query in {
        "token": tokens.where(token.device.is_(None)),
        "browser": tokens.where(token.device.is_not(None)),
        "sign-in link": links.where(or_(link.person_id.in_(hosts), link.person_id.is_(None))),
    }.items():
        for digest in connection.scalars(query):
            yield WayIn(None, (digest,), means, _HOST)


def _waits(server: Server) -> ColumnElement[bool]:
    return and_(LINKS.c.used_by.is_(None), LINKS.c.expires_at > server.clock())
