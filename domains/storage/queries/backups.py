"""Reading a whole database: every row, to check it, and every way in, to tell who has access again."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection, and_, false, or_, select
from sqlmodel import Session, col

from domains.storage.cells import Cells
from domains.storage.queries.accounts import LINKS, still_works
from domains.storage.queries.identity import HOLDS_SEAT, PERSONS, TOKENS
from domains.storage.queries.members import MEMBERS
from domains.storage.tables import all_tables
from domains.storage.tables.base import table_of
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.discord import DiscordLinkRow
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


def ways_in(db: Session, now: datetime, *, stored_host_tokens: bool) -> set[WayIn]:
    return {*_of_members(db.connection(), now), *_of_the_host(db.connection(), now, stored_host_tokens)}


def _of_members(connection: Connection, now: datetime) -> Iterator[WayIn]:
    member = MEMBERS.c
    seats = select(member.campaign_id, member.id, member.name, member.gm).where(~member.removed)
    tokens = seats.add_columns(TOKENS.c.digest).join_from(MEMBERS, TOKENS, HOLDS_SEAT)
    of_discord = TOKENS.c.digest.in_(select(col(DiscordLinkRow.digest)))
    theirs = or_(LINKS.c.member_id == member.id, LINKS.c.person_id == member.person_id)
    links = seats.add_columns(LINKS.c.digest).join_from(MEMBERS, LINKS, and_(theirs, still_works(now)))
    for means, query in {
        # A GM who has since been made a player gets another seat back.
        "seat": seats.add_columns(member.gm.label("role")),
        "token": tokens.where(TOKENS.c.device.is_(None), ~of_discord),
        "Discord link": tokens.where(of_discord),
        "browser": tokens.where(TOKENS.c.device.is_not(None)),
        "sign-in link": links,
        "calendar feed": seats.add_columns(FEEDS.c.digest).join_from(MEMBERS, FEEDS),
    }.items():
        for campaign_id, member_id, name, gm, key in connection.execute(query):
            yield WayIn(campaign_id, (member_id, key), means, f"{name} ({'GM' if gm else 'player'})")
    # Direct messages go only where a link's token leads.
    shared = select(*WEBHOOKS.c["campaign_id", "channel", "url"]).where(
        WEBHOOKS.c.channel.in_(("table", "gm"))
    )
    for campaign_id, channel, url in connection.execute(shared):
        readers = "the GMs" if channel == "gm" else "the table"
        yield WayIn(campaign_id, (channel, url), "webhook", f"Discord, for {readers}")


def _of_the_host(connection: Connection, now: datetime, stored_tokens: bool) -> Iterator[WayIn]:
    hosts = select(PERSONS.c.id).where(PERSONS.c.host)
    token, link = TOKENS.c, LINKS.c
    stored = token.person_id.is_(None) if stored_tokens else false()
    tokens = select(token.digest).where(token.member_id.is_(None), or_(token.person_id.in_(hosts), stored))
    links = select(link.digest).where(link.member_id.is_(None), still_works(now))
    for means, query in {
        "token": tokens.where(token.device.is_(None)),
        "browser": tokens.where(token.device.is_not(None)),
        "sign-in link": links.where(or_(link.person_id.in_(hosts), link.person_id.is_(None))),
    }.items():
        for digest in connection.scalars(query):
            yield WayIn(None, (digest,), means, _HOST)


def campaign_ids(db: Session) -> Sequence[str]:
    """In order of name."""
    return db.scalars(select(col(CampaignRow.id)).order_by(CampaignRow.name)).all()


def table_names() -> list[str]:
    return [table.name for table in all_tables().sorted_tables]


def every_row(db: Session, name: str) -> Generator[list[Cells], None, None]:
    table = all_tables().tables[name]
    # A snapshot or a battle may take megabytes.
    query = table.select().execution_options(yield_per=10 if "body" in table.c else 1_000)
    with db.connection().execute(query) as result:
        columns = table.c.keys()
        for rows in result.partitions():
            yield [dict(zip(columns, row, strict=True)) for row in rows]
