"""The GM takes back the latest close, several months, or a whole time skip."""

from typing import Annotated

from pydantic import BaseModel, Field

from domains.rules.base.fields import Reason
from domains.rules.realm.journal.wording import undo as wording
from domains.services.campaigns.settings import CampaignView, campaign_view
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.house_rules.changes import keep_through_undo
from domains.services.journal.reading import Line, MonthNumber, read_lines
from domains.services.members.membership import clear_readiness
from domains.services.months.dice import redraw_month_seed
from domains.services.months.gm_dice import redraw_gm_seed
from domains.services.skips.views import find_skip, require_no_skip
from domains.services.undo.reseed import redraw_battle_seeds, redraw_encounter_seeds, seeds_in_play
from domains.services.undo.snapshots import MONTHS_KEPT, rewind
from domains.storage.queries.skips import SkipState, skip_covering
from domains.storage.queries.undo import lines_lost, months_in_reach
from domains.storage.tables.undo import SnapshotRow

LINES_IN_PREVIEW = 200
LINES_IN_REFUSAL = 10


class Unconfirmed(Conflict):
    """More would be undone than the caller has agreed to."""


class Undo(Request):
    reason: Reason
    """Every player can read it."""
    reroll: bool = False
    """Draw a new seed, clear who is ready and let the players act. Otherwise they can change nothing."""
    confirm: bool = False
    """Also undo what has happened since the close."""
    seen: Annotated[int, Field(ge=0, strict=True)] | None = None
    """The preview's `since_count`. If more has happened by now, `confirm` does not count."""


class UndoPreview(View):
    first_month: int
    """The month that would be open again."""
    last_month: int
    needs_confirm: bool
    since_count: int
    """How many events since the close would be undone with it."""
    since: list[Line]
    """The first 200 of them."""


class Undone(CampaignView):
    first_month: int
    last_month: int
    since_count: int


class UndoChoices(View):
    latest: UndoPreview | None = None
    """The undo of the latest close, and of any before it that were asked for and are in reach."""
    obstacle: str = ""
    """Why there is none."""
    skip_id: str | None = None
    """The time skip of several months that ended with that close, if it can be undone whole."""
    skip: UndoPreview | None = None
    months: list[int]
    """Those to which an undo can go back in one step, the latest first."""


class Reach(BaseModel):
    back_to: MonthNumber | None = None
    """The month that is to be open again. Left out, it is that of the latest close."""


@campaign_query(Who.GM)
def undo_choices(seat: Seat, reach: Reach) -> UndoChoices:
    month, months = seat.campaign.month - 1, months_in_reach(seat.db, seat.campaign.id)
    choices = UndoChoices(months=months)
    try:
        choices.latest = _checked_preview(seat, reach.back_to if reach.back_to in months else month, month)
    except Conflict as obstacle:
        choices.obstacle = str(obstacle)
    skip = skip_covering(seat.db, seat.campaign.id, month)
    whole = skip and skip.state != SkipState.RUNNING and skip.first_month < month
    if skip and whole and skip.first_month in months:
        choices.skip_id, choices.skip = skip.id, _preview(seat, skip.first_month)
    return choices


@campaign_query(Who.GM)
def preview_undo(seat: Seat, month: int) -> UndoPreview:
    return _checked_preview(seat, month, month)


@campaign_command(Who.GM)
def undo_close(seat: Seat, month: int, undo: Undo) -> Undone:
    return _undo(seat, month, month, undo)


@campaign_command(Who.GM)
def undo_closes(seat: Seat, month: int, reach: Reach, undo: Undo) -> Undone:
    """That of ``month``, and those before it as far back as is asked."""
    return _undo(seat, min(reach.back_to or month, month), month, undo)


@campaign_query(Who.GM)
def preview_skip_undo(seat: Seat, skip_id: str) -> UndoPreview:
    return _checked_preview(seat, *_months_of(seat, skip_id))


@campaign_command(Who.GM)
def undo_skip(seat: Seat, skip_id: str, undo: Undo) -> Undone:
    return _undo(seat, *_months_of(seat, skip_id), undo)


def _months_of(seat: Seat, skip_id: str) -> tuple[int, int]:
    skip = find_skip(seat, skip_id)
    if skip.state == SkipState.UNDONE:
        raise Conflict("This time skip is already undone.")
    if skip.last_month < skip.first_month:
        raise Conflict("This time skip closed no month, so there is nothing to undo.")
    return skip.first_month, skip.last_month


def _snapshot(seat: Seat, first: int, last: int) -> tuple[SnapshotRow, bytes]:
    require_no_skip(seat)
    latest = seat.campaign.month - 1
    if not latest:
        raise Conflict("No month has closed yet, so there is nothing to undo.")
    if last > latest:
        raise Conflict(f"Month {last} has not closed. The latest close is that of month {latest}.")
    if last < latest:
        raise Conflict(f"Only the latest close can be undone. Undo month {latest} first.")
    snapshot = seat.db.get(SnapshotRow, (seat.campaign.id, first))
    if snapshot is None:
        raise Conflict(f"Month {first} closed before this campaign was imported, and cannot be undone here.")
    if snapshot.body is None:
        raise Conflict(
            f"Month {first} is too far back: undo reaches {MONTHS_KEPT} months behind the furthest close. "
            "A time skip can still be undone whole."
        )
    return snapshot, snapshot.body


def _checked_preview(seat: Seat, first: int, last: int) -> UndoPreview:
    _snapshot(seat, first, last)
    return _preview(seat, first)


def _preview(seat: Seat, first: int) -> UndoPreview:
    lost, count = lines_lost(seat.db, seat.campaign.id, first)
    return UndoPreview(
        first_month=first,
        last_month=seat.campaign.month - 1,
        needs_confirm=count > 0,
        since_count=count,
        since=read_lines(seat, lost, limit=LINES_IN_PREVIEW),
    )


def _undo(seat: Seat, first: int, last: int, undo: Undo) -> Undone:
    if last < seat.campaign.month - 1:
        seat.require_month_shown()
    since = f"There has been another undo since you were shown this, and month {seat.campaign.month} is open."
    seat.shown.require("dice_commitment", campaign_view(seat).dice_commitment, f"{since} Yours was not made.")
    snapshot, body = _snapshot(seat, first, last)
    preview = _preview(seat, first)
    if preview.needs_confirm and not (undo.confirm and undo.seen in (None, preview.since_count)):
        raise Unconfirmed(_ask_to_confirm(preview))
    # A battle or a fight keeps its seed only if it goes on with that seed before and after.
    secret, rules = seeds_in_play(seat), seat.rules
    rewind(seat, snapshot, body)
    keep_through_undo(seat, rules)
    redraw_battle_seeds(seat, but=secret)
    redraw_encounter_seeds(seat, but=secret)

    campaign = seat.campaign
    campaign.paused, campaign.locked, campaign.frozen = True, False, not undo.reroll
    campaign.deadline = campaign.remaining = campaign.last_error = None
    commitment = redraw_month_seed(seat) if undo.reroll else None
    if undo.reroll:
        # Otherwise a month that closes early would do so again before anybody could act.
        clear_readiness(seat)
    if not seat.month_row.gm_seed:
        redraw_gm_seed(seat)
    seat.clerk.note(None, wording.undone(first, last, commitment), reason=undo.reason)
    if preview.since_count:
        seat.clerk.note(None, wording.later_events_undone(preview.since_count))
    view = dict(campaign_view(seat))
    return Undone(**view, first_month=first, last_month=last, since_count=preview.since_count)


def _ask_to_confirm(preview: UndoPreview) -> str:
    shown = preview.since[:LINES_IN_REFUSAL]
    told = [f"This has happened since month {preview.first_month} closed, and would be undone too:"]
    for line in shown:
        told.append(f"- {f'{line.domain}: ' if line.domain else ''}{line.text[:200]} ({line.actor})")
    if more := preview.since_count - len(shown):
        told.append(f"- and {more:,} more")
    return "\n".join([*told, "To go ahead, send the undo again with confirm."])
