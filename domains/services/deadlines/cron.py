"""Deadlines from a cron schedule. cronsim reads weekdays and clock changes as cron does."""

from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice, pairwise
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, Field, StringConstraints

from domains.rules.base.refusal import Illegal

#: How many coming deadlines show a GM what a schedule means.
SHOWN_AHEAD = 5
#: Enough times of a schedule to meet its shortest gap: more than a day of hourly ones.
_SAMPLE = 30


def _fires(schedule: str) -> str:
    try:
        next(CronSim(schedule, datetime(2000, 1, 1, tzinfo=UTC)))
    except (CronSimError, ValueError, StopIteration) as error:
        raise ValueError(
            f"is not a cron schedule that ever fires ({str(error) or 'no such date'}). "
            "Every Sunday at 18:00 is '0 18 * * 0'"
        ) from None
    return schedule


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones())


def _known_zone(name: str) -> str:
    if name not in zone_names():
        raise ValueError("is not a known time zone. Use a name such as 'Europe/London' or 'UTC'")
    return name


def _in_range(moment: datetime) -> datetime:
    if not 1970 < moment.year < 3000:
        raise ValueError("must lie between the years 1971 and 2999")
    return moment


Schedule = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[ -~]*$"),
    AfterValidator(_fires),
    Field(examples=["0 18 * * 0"]),
]
Zone = Annotated[str, AfterValidator(_known_zone), Field(examples=["Europe/London"])]
#: Without an offset, it is read in the campaign's time zone.
Moment = Annotated[datetime, AfterValidator(_in_range)]


def spelled(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%A} {local.day} {local:%B %Y at %H:%M} ({zone})"


def first_deadline(schedule: str | None, zone: str, now: datetime) -> datetime | None:
    ticks = CronSim(schedule, now.astimezone(ZoneInfo(zone))) if schedule else ()
    # In the hour that repeats when clocks go back, the next time on the wall may already be past.
    return next((moment for tick in ticks if (moment := tick.astimezone(UTC)) > now), None)


def deadline_after_close(schedule: str | None, zone: str, now: datetime) -> datetime | None:
    """The schedule's next time that leaves at least half a period, however early or late the close."""
    coming = first_deadline(schedule, zone, now)
    if schedule is None or coming is None:
        return None
    previous = next(CronSim(schedule, coming.astimezone(ZoneInfo(zone)), reverse=True)).astimezone(UTC)
    return coming if coming - now >= (coming - previous) / 2 else first_deadline(schedule, zone, coming)


def coming_deadlines(
    schedule: str | None, zone: str, first: datetime | None, count: int = SHOWN_AHEAD
) -> list[datetime]:
    """``first``, and those that follow if each month closes at its deadline."""
    deadlines: list[datetime] = []
    while first and len(deadlines) < count:
        deadlines.append(first)
        first = deadline_after_close(schedule, zone, first)
    return deadlines


def first_deadlines(schedule: str, zone: str, now: datetime) -> list[str]:
    """What a new schedule would mean, in words."""
    coming = coming_deadlines(schedule, zone, first_deadline(schedule, zone, now))
    return [spelled(each, zone) for each in coming]


def shortest_gap(schedule: str) -> timedelta:
    ticks = islice(CronSim(schedule, datetime(2000, 1, 1, tzinfo=UTC)), _SAMPLE)
    return min(later - tick for tick, later in pairwise(ticks))


def refuse_slip(schedule: str | None, zone: str, now: datetime) -> None:
    """A burst of deadlines in a chosen hour or day is nearly always a star that was meant to be a number."""
    if schedule and set(schedule.split()[-4:]) != {"*"} and shortest_gap(schedule) <= timedelta(hours=1):
        raise Illegal(
            f"The schedule '{schedule}' would close months within an hour of each other. "
            f"Its next deadlines are: {'; '.join(first_deadlines(schedule, zone, now))}. "
            "Every Sunday at 18:00 is '0 18 * * 0'. If you do mean these, send it again with confirm."
        )


def require_future(moment: datetime, zone: str, now: datetime) -> datetime:
    moment = (moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))).astimezone(UTC)
    if moment <= now:
        raise Illegal(f"{spelled(moment, zone)} has passed. Give a later deadline, or close the month now.")
    return moment
