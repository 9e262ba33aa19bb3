"""A domain's projects, under way and finished."""

from dataclasses import dataclass
from enum import StrEnum

DAYS_A_WEEK = 7


@dataclass(frozen=True, slots=True, order=True)
class Date:
    month: int
    day: int


@dataclass(frozen=True, slots=True)
class ProjectTerms:
    """What is built, for how much. Ruling: terms are fixed by the order, whatever changes later."""

    structure: str
    price: int
    #: Crew-days. A fixed-price structure counts as one crew that draws no wage.
    work: int
    #: None for a fixed-price structure.
    material: str | None = None
    size: int | None = None
    measure: str = ""
    #: Shillings a crew and week.
    wage: int = 0
    mounts: int = 0
    income: int = 0
    upkeep: int = 0
    #: The HP that a repair gives back to the wall.
    mends: int = 0
    #: The names of the hexes through which a road runs on the map, with spaces between them.
    route: str | None = None

    @property
    def crewed(self) -> bool:
        return self.material is not None

    def wages_for(self, crew_days: int) -> int:
        return divided_up(self.wage * crew_days, DAYS_A_WEEK)


class ProjectStage(StrEnum):
    #: To start on the day after another project ends. Not yet paid for.
    QUEUED = "queued"
    #: Its turn has come, and it starts at the first close that can pay its price.
    WAITING = "waiting"
    BUILDING = "building"
    #: The last close could not pay its wages.
    STALLED = "stalled"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Project:
    id: str
    name: str
    terms: ProjectTerms
    stage: ProjectStage
    crews: int = 1
    #: The id of the project that it is queued behind, which is always an older one.
    after: str | None = None
    #: Halted by its ruler.
    paused: bool = False
    done: int = 0
    started: Date | None = None
    finished: Date | None = None

    @property
    def paid(self) -> bool:
        return self.stage not in (ProjectStage.QUEUED, ProjectStage.WAITING)

    @property
    def left(self) -> int:
        return self.terms.work - self.done

    @property
    def days_left(self) -> int:
        return divided_up(self.left, self.crews)

    @property
    def wages_paid(self) -> int:
        return self.terms.wages_for(self.done)

    def done_after(self, days: int) -> int:
        return min(self.done + self.crews * days, self.terms.work)

    def wages_over(self, days: int) -> int:
        """Ruling: wages are rounded up on the running total, so no month rounds a second time."""
        return self.terms.wages_for(self.done_after(days)) - self.wages_paid

    @property
    def refund(self) -> int:
        """Ruling: cancelling gives back the share of the price not yet built, rounded down."""
        return self.terms.price * self.left // self.terms.work if self.paid else 0


@dataclass(frozen=True, slots=True)
class Works:
    #: Unfinished, oldest first.
    projects: tuple[Project, ...] = ()
    structures: tuple[Project, ...] = ()


def divided_up(amount: int, by: int) -> int:
    return -(-amount // by)
