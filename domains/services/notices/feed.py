"""The coming deadlines as a calendar that a phone can subscribe to."""

import secrets
from datetime import datetime, timedelta

from domains.services.core.csv_export import Download
from domains.services.core.problems import NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.server import Caller, Server, token_digest
from domains.services.core.transactions import Who, campaign_query, reading, writing
from domains.services.deadlines.cron import coming_deadlines
from domains.services.members.membership import find_member
from domains.services.notices.discord import campaign_link
from domains.storage.queries.matching import first_matching
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.notices import FeedRow

MONTHS_AHEAD = 12


class FeedAddress(View):
    url: str
    """Shown only here. Whoever has it can read the campaign's name and deadlines, and nothing else."""
    replaced: bool
    """There was an earlier address, which no longer works."""


def _mark(seat: Seat) -> str:
    """Tells the member's address from their earlier ones, and opens nothing. Empty if they have none."""
    row = seat.db.get(FeedRow, seat.member.id or "")
    return row.digest[:12] if row else ""


feed_mark = campaign_query(Who.MEMBER)(_mark)


def new_feed(caller: Caller, campaign_id: str, origin: str) -> FeedAddress:
    """It replaces the member's earlier address."""
    secret = secrets.token_urlsafe(24)
    with writing(caller, campaign_id) as seat:
        member = find_member(seat, seat.member.id or "")
        earlier = _mark(seat)
        if seat.shown.differs("feed_mark", earlier) and earlier:
            told = "You have a calendar address already, and it still works. No new one was made."
            seat.shown.require("feed_mark", earlier, told)
        seat.shown.require_all_checked()
        seat.db.merge(FeedRow(member_id=member.id, digest=token_digest(secret)))
    return FeedAddress(url=f"{origin}/feeds/{secret}.ics", replaced=bool(earlier))


def read_feed(server: Server, secret: str, origin: str) -> Download:
    with server.database.reading() as db:
        feed = first_matching(db, FeedRow, digest=token_digest(secret))
        campaign_id = db.get_one(MemberRow, feed.member_id).campaign_id if feed else None
    if campaign_id is None:
        raise NotFound("This calendar address was replaced or withdrawn. Get a new one from the campaign.")
    with reading(server.operator(), campaign_id) as seat:
        calendar = _calendar(seat, campaign_link(origin, campaign_id))
    return Download("deadlines.ics", iter([calendar]), "text/calendar; charset=utf-8")


def _calendar(seat: Seat, link: str | None) -> bytes:
    from icalendar import Calendar, Event, Timezone, TimezoneStandard

    campaign, calendar = seat.campaign, Calendar()
    calendar.add("prodid", "-//Margrave//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", campaign.name)
    # RFC 5545 wants at least one component, and a paused campaign has no event.
    start = datetime.fromisoformat("1970-01-01T00:00")
    rule = TimezoneStandard()
    for name, value in (("dtstart", start), ("tzoffsetfrom", timedelta()), ("tzoffsetto", timedelta())):
        rule.add(name, value)
    zone = Timezone(tzid="UTC")
    zone.add_component(rule)
    calendar.add_component(zone)
    first = None if campaign.archived else campaign.deadline
    deadlines = coming_deadlines(campaign.schedule, campaign.timezone, first, MONTHS_AHEAD)
    for month, deadline in enumerate(deadlines, campaign.month):
        event = Event()
        event.add("uid", f"{campaign.id}-{month}@margrave")
        event.add("summary", f"{campaign.name}: orders for {seat.rules.calendar.name_of(month)} are due")
        event.add("dtstamp", seat.now)
        event.add("dtstart", deadline)
        event.add("duration", timedelta(minutes=15))
        if link:
            event.add("url", link)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
