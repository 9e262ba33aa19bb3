"""The GM's hand on the clock: schedule, deadline, pause, resume and extend."""

from datetime import timedelta
from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.realm.clerk import Audience
from domains.services import cron
from domains.services.campaigns import CampaignView, campaign_view
from domains.services.members import clear_readiness
from domains.services.problems import Conflict
from domains.services.seat import Seat
from domains.services.shapes import Change, Request
from domains.services.transactions import Who, campaign_command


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
    campaign, sent = seat.campaign, change.model_fields_set
    rhythm = campaign.schedule, campaign.timezone
    campaign.sqlmodel_update(change.model_dump(exclude={"deadline"}, exclude_none=True))
    if "schedule" in sent:
        campaign.schedule = change.schedule
    if change.deadline:
        _set_time_left(seat, cron.require_future(change.deadline, campaign.timezone, seat.now) - seat.now)
    elif "deadline" in sent:
        _set_time_left(seat, None)
    elif rhythm != (campaign.schedule, campaign.timezone) and (campaign.schedule or rhythm[0]):
        first = cron.first_deadline(campaign.schedule, campaign.timezone, seat.now)
        # A paused campaign takes up the new schedule when it resumes.
        _set_time_left(seat, first - seat.now if first and not campaign.paused else None)
    return _announced(seat, "The schedule changes.")


@campaign_command(Who.GM)
def pause(seat: Seat) -> CampaignView:
    if seat.campaign.paused:
        return campaign_view(seat)
    stop_clock(seat)
    return _announced(seat, "The campaign is paused.")


def stop_clock(seat: Seat) -> None:
    campaign = seat.campaign
    if campaign.deadline:
        campaign.remaining = max((campaign.deadline - seat.now).total_seconds(), 0)
    campaign.paused, campaign.deadline = True, None


@campaign_command(Who.GM)
def resume(seat: Seat) -> CampaignView:
    campaign = seat.campaign
    if not campaign.paused:
        return campaign_view(seat)
    if campaign.remaining is None:
        campaign.deadline = cron.deadline_after_close(campaign.schedule, campaign.timezone, seat.now)
    else:
        campaign.deadline = seat.now + timedelta(seconds=campaign.remaining)
    campaign.paused, campaign.remaining = False, None
    return _announced(seat, "The campaign resumes.")


@campaign_command(Who.GM)
def extend(seat: Seat, extension: Extension) -> CampaignView:
    campaign = seat.campaign
    if campaign.deadline:
        left = max(campaign.deadline - seat.now, timedelta())
    elif campaign.remaining is not None:
        left = timedelta(seconds=campaign.remaining)
    elif campaign.locked:
        left = timedelta()
    else:
        raise Conflict(f"Month {campaign.month} has no deadline to extend. Set one in the schedule.")
    _set_time_left(seat, left + extension.length)
    return _announced(seat, "The deadline is extended.")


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


def _announced(seat: Seat, text: str) -> CampaignView:
    campaign = seat.campaign
    if campaign.deadline:
        due = cron.spelled(campaign.deadline, campaign.timezone)
        text += f" Orders for month {campaign.month} are due {due}."
    elif not campaign.paused:
        text += f" Month {campaign.month} has no deadline."
    seat.clerk.note(None, "schedule", text, Audience.PUBLIC)
    return campaign_view(seat)
