"""Deadlines from a cron schedule. cronsim reads weekdays and clock changes as cron does."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, Field, StringConstraints

from domains.rules.refusal import Illegal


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


def in_utc(moment: datetime, zone: str) -> datetime:
    return (moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))).astimezone(UTC)


def spelled(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    return f"{local:%A} {local.day} {local:%B %Y at %H:%M} ({zone})"


def first_deadline(schedule: str | None, zone: str, now: datetime) -> datetime | None:
    return next(_ticks(schedule, zone, now), None) if schedule else None


def deadline_after_close(schedule: str | None, zone: str, now: datetime) -> datetime | None:
    """The schedule's next time that leaves at least half a period, however early or late the close."""
    coming = first_deadline(schedule, zone, now)
    if schedule is None or coming is None:
        return None
    previous = next(CronSim(schedule, coming.astimezone(ZoneInfo(zone)), reverse=True)).astimezone(UTC)
    return coming if coming - now >= (coming - previous) / 2 else first_deadline(schedule, zone, coming)


def _ticks(schedule: str, zone: str, after: datetime) -> Iterator[datetime]:
    for tick in CronSim(schedule, after.astimezone(ZoneInfo(zone))):
        # In the hour that repeats when clocks go back, the next time on the wall may already be past.
        if (moment := tick.astimezone(UTC)) > after:
            yield moment


def require_future(moment: datetime, zone: str, now: datetime) -> datetime:
    moment = in_utc(moment, zone)
    if moment <= now:
        raise Illegal(f"{spelled(moment, zone)} has passed. Give a later deadline, or close the month now.")
    return moment
