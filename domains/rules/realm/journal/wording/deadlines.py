"""The schedule and the deadline."""

from dataclasses import dataclass
from enum import StrEnum

from domains.rules.base.wording import duration
from domains.rules.realm.journal.events import Audience, event


@dataclass(frozen=True, slots=True)
class Timing:
    """When a month is to close."""

    month: int
    #: The deadline, spelled in the campaign's time zone.
    due: str | None = None
    locked: bool = False
    #: These two are for a paused campaign.
    seconds_left: float | None = None
    awaits_schedule: bool = False

    def __str__(self) -> str:
        month = f"month {self.month}"
        if self.locked:
            return f"The orders for {month} are locked, and wait for the GM."
        if self.due:
            return f"Orders for {month} are due {self.due}."
        if self.seconds_left is not None:
            return f"When the campaign resumes, {month} has {duration(self.seconds_left)} left."
        if self.awaits_schedule:
            return f"When the campaign resumes, the schedule gives {month} its deadline."
        return f"Month {self.month} has no deadline."


class Cause(StrEnum):
    SCHEDULE = "schedule"
    PAUSE = "pause"
    RESUMPTION = "resumption"
    EXTENSION = "extension"
    DOWNTIME = "downtime"
    CLOCK = "clock"


CAUSES = {
    Cause.SCHEDULE: "The schedule changes.",
    Cause.PAUSE: "The campaign is paused.",
    Cause.RESUMPTION: "The campaign resumes.",
    Cause.EXTENSION: "The deadline is extended.",
    Cause.DOWNTIME: "Margrave was down, so players get back the time that they lost, up to a day.",
    Cause.CLOCK: "The server's clock was set back.",
}


@event("schedule", Audience.PUBLIC)
def timing_changed(cause: Cause, timing: Timing) -> str:
    return f"{CAUSES[cause]} {timing}"


@event("schedule", Audience.PUBLIC)
def orders_locked(month: int) -> str:
    return str(Timing(month, locked=True))


@event("decision", Audience.GM)
def close_awaited(month: int) -> str:
    return f"Month {month} waits to be closed."
