"""A schedule as people say it, "every Sunday at 18:00", and as cron."""

import datetime as dt
import re
from typing import Literal

from cronsim import CronSim
from pydantic import BaseModel

from api.pages.toolkit.forms import Mistakes
from domains.services.deadlines import cron

#: In cron's order.
DAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
# Only what ``cron`` writes, since a schedule that is saved in other words would move the deadline.
_WEEKLY = re.compile(r"([1-5]?\d) (1?\d|2[0-3]) \* \* ([0-6])")


class Rhythm(BaseModel):
    day: Literal["0", "1", "2", "3", "4", "5", "6", "cron", "none"] = "0"
    time: dt.time | None = dt.time(18)
    schedule: str = ""
    #: The hurried schedule whose deadlines the GM was shown and agreed to.
    confirmed: str = ""

    @classmethod
    def of(cls, schedule: str | None) -> "Rhythm":
        if schedule is None:
            return cls(day="none")
        if weekly := _WEEKLY.fullmatch(schedule):
            time = dt.time(int(weekly[2]), int(weekly[1]))
            return cls.model_validate({"day": weekly[3], "time": time, "schedule": schedule})
        return cls(day="cron", schedule=schedule)

    @property
    def days(self) -> dict[str, str]:
        weekly = {str(number): f"Every {name}" for number, name in enumerate(DAYS)}
        return weekly | {"cron": "By a cron schedule", "none": "When I say so"}

    def cron(self) -> str | None:
        if self.day == "none":
            return None
        if self.day == "cron":
            if not self.schedule.strip():
                raise Mistakes({"schedule": "Give a cron schedule, such as 0 18 * * 0."})
            return self.schedule
        if self.time is None:
            raise Mistakes({"time": "Give a time, such as 18:00."})
        return f"{self.time.minute} {self.time.hour} * * {self.day}"

    def require_confirmed(self, zone: str, now: dt.datetime) -> None:
        """One wrong star closes sixty months in an hour, so a hurried schedule is spelled out first."""
        schedule = (self.cron() or "").strip()
        unconfirmed = schedule and schedule != self.confirmed.strip()
        if unconfirmed and cron.shortest_gap(schedule) < dt.timedelta(days=1):
            raise Mistakes({"confirmed": "\n".join(cron.first_deadlines(schedule, zone, now))})

    def __str__(self) -> str:
        """The end of a sentence that begins "Months close"."""
        if self.day == "none":
            return "when you close them, or at a deadline that you set"
        if self.day == "cron":
            words = CronSim(self.schedule, dt.datetime.now(dt.UTC)).explain()
            return words[:1].lower() + words[1:]
        return f"every {DAYS[int(self.day)]} at {self.time:%H:%M}"
