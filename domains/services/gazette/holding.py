"""Gazettes that wait for a GM, and their publication."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from domains.rules.base.wording import plural
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.journal.reading import Months
from domains.services.notices.announcements import tell_of_gazettes
from domains.services.notices.waiting import tell_gms
from domains.storage.queries import gazette as stored
from domains.storage.tables.gazette import GazetteRow


class Publication(Request, Months):
    """Without months, it is every gazette that waits."""


class Held(View):
    months: list[int]
    close: int
    """Tells the latest one's close from an undone one. `Margrave-Shown` can name it."""


def hold_gazette(seat: Seat, month: int) -> None:
    """Call it when the close has written its lines."""
    if seat.campaign.hold_gazettes:
        if not stored.held_editions(seat.db, seat.campaign.id):
            tell_gms(seat)
        seat.db.add(
            GazetteRow(campaign_id=seat.campaign.id, month=month, seq=seat.campaign.last_seq, held=True)
        )


def _waiting(seat: Seat) -> list[GazetteRow]:
    return [row for row, _ in stored.held_editions(seat.db, seat.campaign.id)]


def _held(rows: Sequence[GazetteRow]) -> Held:
    return Held(months=[row.month for row in rows], close=max((row.seq for row in rows), default=0))


@campaign_query(Who.GM)
def held_gazettes(seat: Seat) -> Held:
    return _held(_waiting(seat))


@campaign_command(Who.GM)
def publish_gazettes(seat: Seat, asked: Publication) -> Held:
    """Returns those that it has published."""
    months = range(asked.from_month or 1, (asked.to_month or seat.campaign.month) + 1)
    rows = [row for row in _waiting(seat) if row.month in months]
    if not rows:
        raise Conflict("No such gazette is held. It may have been published, or its close undone.")
    told = "What is held has changed since you were shown it, so nothing was published. Look at it again."
    seat.shown.require("close", _held(rows).close, told)
    publish(seat, rows)
    return _held(rows)


def publish(seat: Seat, rows: Sequence[GazetteRow]) -> None:
    """An edited gazette is a message by itself, and a run of others is told together."""
    for row in rows:
        row.held = False
    edited = {row.month for row in rows if row.headline}
    months = enumerate(row.month for row in rows)
    for _, run in groupby(months, lambda each: (each[1] - each[0], each[1] * (each[1] in edited))):
        first, *later = (month for _, month in run)
        tell_of_gazettes(seat, range(first, first + len(later) + 1))


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    """All that are held are one item, since a time skip may hold a hundred."""
    if held := stored.held_editions(seat.db, seat.campaign.id):
        (first, closed_at), last, name = held[0], held[-1][0], seat.rules.calendar.name_of
        text = f"The gazette of {name(first.month)} waits to be published."
        if held[1:]:
            span = f"from {name(first.month)} to {name(last.month)}"
            text = f"{plural(len(held), 'gazette')} wait to be published, {span}."
        path, since = f"/gazette/edit?month={first.month}", closed_at or seat.now
        yield DeskItem(kind="gazette", subject_id=str(first.month), text=text, since=since, path=path)
