"""A GM sets the schedule and the deadline, and pauses, resumes or extends."""

from datetime import timedelta
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from domains.rules.realm.journal.wording.deadlines import Cause, Timing, timing_changed
from domains.services.campaigns.settings import CampaignView, campaign_view
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Change, Request
from domains.services.core.seat import Seat
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.deadlines import cron
from domains.services.members.membership import clear_readiness

_SETTINGS = {"schedule", "timezone", "close_when_ready", "lock_only"}
_LABELS = {
    "timezone": "the time zone",
    "close_when_ready": "closing early",
    "lock_only": "only locking the orders",
}


class ScheduleChange(Change):
    """Only the fields that are sent change."""

    clearable = ("schedule", "deadline")

    schedule: cron.Schedule | None = None
    """Null ends the schedule. A new schedule or time zone also moves this month's deadline."""
    timezone: cron.Zone | None = None
    deadline: cron.Moment | None = None
    """This month's deadline, set by hand. Null removes it."""
    close_when_ready: bool | None = None
    lock_only: bool | None = None
    confirm: bool = False
    """Accept a schedule such as `* 18 * * 0`, which sets a deadline in every minute of that hour."""


class Extension(Request):
    days: Annotated[int, Field(ge=0, le=366)] = 0
    hours: Annotated[int, Field(ge=0, le=10_000)] = 0
    minutes: Annotated[int, Field(ge=0, le=100_000)] = 0

    @property
    def length(self) -> timedelta:
        return timedelta(days=self.days, hours=self.hours, minutes=self.minutes)

    @model_validator(mode="after")
    def _some_time(self) -> Self:
        if not self.length:
            raise ValueError("give days, hours or minutes to extend by")
        return self


@campaign_command(Who.GM)
def change_schedule(seat: Seat, change: ScheduleChange) -> CampaignView:
    seat.require_month_shown()
    campaign, before = seat.campaign, _timing_cells(seat)
    edits = seat.shown.edits(change.model_dump(include=_SETTINGS, exclude_unset=True), before, _now_is)
    after = before | edits
    schedule, zone = after["schedule"], after["timezone"]
    if schedule != campaign.schedule and not change.confirm:
        cron.refuse_slip(schedule, zone, seat.now)
    by_hand = "deadline" in change.model_fields_set
    moves = (schedule, zone) != (campaign.schedule, campaign.timezone) and (schedule or campaign.schedule)
    if by_hand or moves:
        _require_deadline_shown(seat)
    campaign.sqlmodel_update(edits)
    if change.deadline:
        _set_time_left(seat, cron.require_future(change.deadline, zone, seat.now) - seat.now)
    elif by_hand:
        _set_time_left(seat, None)
    elif moves:
        first = cron.first_deadline(schedule, zone, seat.now)
        # A paused campaign takes up the new schedule when it resumes.
        _set_time_left(seat, first - seat.now if first and not campaign.paused else None)
    return campaign_view(seat) if _timing_cells(seat) == before else _announced(seat, Cause.SCHEDULE)


def _timing_cells(seat: Seat) -> dict[str, Any]:
    cells = seat.campaign.model_dump(include={*_SETTINGS, "deadline", "locked"})
    return cells | {"seconds_left": seat.campaign.remaining}


def _now_is(name: str, value: object) -> str:
    return now_is(_LABELS.get(name, f"the {name}"), value)


def _require_deadline_shown(seat: Seat) -> None:
    """Otherwise two GMs who each grant a day would grant two, and one's date would replace the other's."""
    campaign = seat.campaign
    told = (
        "The deadline has changed since you were shown it, so nothing was saved. "
        f"{deadline_in_words(campaign_view(seat))} Send it again if you still mean it."
    )
    seat.shown.require("deadline", campaign.deadline, told)
    seat.shown.require("seconds_left", campaign.remaining, told)


def deadline_in_words(campaign: CampaignView) -> str:
    return str(_timing(campaign))


def _timing(campaign: CampaignView) -> Timing:
    due = cron.spelled(campaign.deadline, campaign.timezone) if campaign.deadline else None
    awaits_schedule = campaign.paused and bool(campaign.schedule)
    return Timing(campaign.month, due, campaign.locked, campaign.seconds_left, awaits_schedule)


def pause_in_words(paused: bool) -> str:
    return "The campaign is paused already." if paused else "The campaign is not paused."


def _require_pause_shown(seat: Seat) -> None:
    seat.require_month_shown()
    paused = seat.campaign.paused
    seat.shown.require("paused", paused, f"{pause_in_words(paused)} Nothing was done.")


@campaign_command(Who.GM)
def pause(seat: Seat) -> CampaignView:
    _require_pause_shown(seat)
    if seat.campaign.paused:
        return campaign_view(seat)
    stop_clock(seat)
    return _announced(seat, Cause.PAUSE)


def stop_clock(seat: Seat) -> None:
    campaign = seat.campaign
    if campaign.deadline:
        campaign.remaining = max((campaign.deadline - seat.now).total_seconds(), 0)
    campaign.paused, campaign.deadline = True, None


@campaign_command(Who.GM)
def resume(seat: Seat) -> CampaignView:
    _require_pause_shown(seat)
    campaign = seat.campaign
    if not campaign.paused:
        return campaign_view(seat)
    if campaign.remaining is None:
        campaign.deadline = cron.deadline_after_close(campaign.schedule, campaign.timezone, seat.now)
    else:
        campaign.deadline = seat.now + timedelta(seconds=campaign.remaining)
    campaign.paused, campaign.remaining = False, None
    return _announced(seat, Cause.RESUMPTION)


@campaign_command(Who.GM)
def extend(seat: Seat, extension: Extension) -> CampaignView:
    seat.require_month_shown()
    _require_deadline_shown(seat)
    _set_time_left(seat, _time_to_extend(seat) + extension.length)
    return _announced(seat, Cause.EXTENSION)


@campaign_query(Who.GM)
def before_extending(seat: Seat) -> CampaignView:
    """It refuses as the extension would, so that nobody is asked to confirm in vain."""
    seat.require_in_play()
    _time_to_extend(seat)
    return campaign_view(seat)


def _time_to_extend(seat: Seat) -> timedelta:
    campaign = seat.campaign
    if campaign.deadline:
        return max(campaign.deadline - seat.now, timedelta())
    if campaign.remaining is None and not campaign.locked:
        raise Conflict(f"Month {campaign.month} has no deadline to extend. Set one in the schedule.")
    return timedelta(seconds=campaign.remaining or 0)


def _set_time_left(seat: Seat, left: timedelta | None) -> None:
    campaign = seat.campaign
    if campaign.paused:
        campaign.remaining = None if left is None else left.total_seconds()
    else:
        campaign.deadline = None if left is None else seat.now + left
    if campaign.locked:
        # Otherwise a table that was all ready would be locked again at once.
        clear_readiness(seat)
        campaign.locked = False


def _announced(seat: Seat, cause: Cause) -> CampaignView:
    view = campaign_view(seat)
    seat.clerk.note(None, timing_changed(cause, _timing(view)))
    return view
