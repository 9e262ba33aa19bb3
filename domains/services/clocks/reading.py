"""Clocks as the GMs know them, and the dials that the players are shown."""

from collections.abc import Sequence

from domains.rules.realm.events.clock_odds import Outlook, outlook, pushes
from domains.rules.realm.events.clocks import DIE, Clock, pace_in_words
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.outcomes.views import COLUMNS, Foretold, Teller
from domains.storage.queries.outcomes import load_clocks, load_scheduled, shown_dials

#: For so many months the pages keep showing a clock that has ended.
MONTHS_IN_SIGHT = 2


class Dial(View):
    """All that a player learns of a shown clock."""

    id: str
    name: str
    segments: int
    filled: int
    ended: int | None
    """The month in which it struck and ended."""
    reading: str
    """The last three in words."""


class ClockView(Foretold, Dial):
    pace: int
    moves: str
    """The pace in words."""
    repeats: bool
    shown: bool
    due: bool
    """It is full, and strikes at the coming close."""
    outlook: Outlook | None
    """By its pace and the scheduled events. Null if those alone are not likely to fill it."""
    prospect: str
    """The outlook in words."""


def find_clock(seat: Seat, clock_id: str) -> Clock:
    clock = load_clocks(seat.db, seat.campaign.id, [clock_id]).get(clock_id)
    if clock is None or not (clock.shown or seat.member.gm):
        raise NotFound("There is no such clock.")
    return clock


def clock_views(seat: Seat, clocks: Sequence[Clock]) -> list[ClockView]:
    now, teller = seat.campaign.month, Teller(seat, clocks)
    pushed = pushes(load_scheduled(seat.db, seat.campaign.id) if clocks else (), now)
    outlooks = [outlook(clock, now, pushed[clock.id]) for clock in clocks]
    return [
        ClockView.copied_from(
            clock,
            **teller.fields(clock, odds.likely if odds else now),
            reading=_reading(clock.filled, clock.segments, clock.ended),
            moves=pace_in_words(clock.pace),
            outlook=odds,
            prospect=_prospect(clock, odds),
        )
        for clock, odds in zip(clocks, outlooks, strict=True)
    ]


def _reading(filled: int, segments: int, ended: int | None) -> str:
    return f"Struck in month {ended}" if ended else f"{filled} of {segments} segments filled"


def _prospect(clock: Clock, odds: Outlook | None) -> str:
    if odds is None:
        return "" if clock.ended else "It waits for something to move it."
    if odds.early == odds.late:
        verb = "strikes" if clock.due or clock.pace in (0, DIE) else "should strike"
        return f"It {verb} at the close of month {odds.likely}."
    spread = f" ({odds.early} to {odds.late}, four times in five)" if odds.late else ""
    return f"It is likely to strike about month {odds.likely}{spread}."


def _dials(seat: Seat) -> list[Dial]:
    rows = shown_dials(seat.db, seat.campaign.id)
    return [Dial.copied_from(it, reading=_reading(it.filled, it.segments, it.ended)) for it in rows]


@campaign_query(Who.MEMBER)
def dials_in_sight(seat: Seat) -> list[Dial]:
    """For an overview."""
    return [it for it in _dials(seat) if in_sight(it.ended, seat.campaign.month)]


def in_sight(ended: int | None, now: int) -> bool:
    return not ended or ended + MONTHS_IN_SIGHT >= now


@campaign_query(Who.MEMBER)
def list_clocks(seat: Seat, paging: Paging) -> Page[ClockView | Dial]:
    found: Sequence[ClockView | Dial] = _every_clock(seat) if seat.member.gm else _dials(seat)
    return page_of(found[paging.cursor :], paging)


@campaign_query(Who.MEMBER)
def get_clock(seat: Seat, clock_id: str) -> ClockView | Dial:
    clock = find_clock(seat, clock_id)
    if seat.member.gm:
        return clock_views(seat, [clock])[0]
    return Dial.copied_from(clock, reading=_reading(clock.filled, clock.segments, clock.ended))


@campaign_query(Who.GM)
def export_clocks(seat: Seat) -> Download:
    own = "name", "filled", "segments", "pace", "repeats", "shown", "ended"
    rows = [
        (*(getattr(it, name) for name in own), it.outlook and it.outlook.likely, *it.cells)
        for it in _every_clock(seat)
    ]
    chunks = csv_chunks((*own, "likely_month", *COLUMNS), ("name", "befalls", "text", "lines"), [rows])
    return Download(f"{seat.campaign.name} clocks.csv", chunks)


def _every_clock(seat: Seat) -> list[ClockView]:
    return clock_views(seat, list(load_clocks(seat.db, seat.campaign.id).values()))
