"""Reading the journal: events, the ledger, and a domain's report for a month."""

from datetime import datetime
from functools import partial
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from domains.rules.base.fields import Id
from domains.rules.dice.sources import Roll
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.economy.orders import Focus
from domains.services.chronicle.news import with_reason
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.domains.losses import require_records
from domains.services.petitions.views import Answered, answers_of_month
from domains.storage.queries import lines as stored
from domains.storage.queries.lines import IN_LEDGER, Extent, Where

MonthNumber = Annotated[int, Field(ge=1, le=1_000_000)]


class Months(BaseModel):
    from_month: MonthNumber | None = Field(default=None, description="The first month to include.")
    to_month: MonthNumber | None = Field(default=None, description="The last month to include.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.from_month and self.to_month and self.from_month > self.to_month:
            raise ValueError(f"the first month ({self.from_month:,}) is after the last ({self.to_month:,})")
        return self

    def extent(self, domain: Domain | None = None) -> Extent:
        return Extent(self.from_month, self.to_month, domain.id if domain else None)


class MonthPaging(Months, Paging):
    pass


class Selection(Months):
    kind: Id | None = Field(default=None, description="Only events of this kind, such as `unrest`.")

    def extent(self, domain: Domain | None = None) -> Extent:
        return super().extent(domain)._replace(kind=self.kind)


class LineFilter(Selection, Paging):
    newest_first: bool = False


class Line(View):
    seq: int
    month: int
    at: datetime
    actor: str
    """Blank, like `text` and `reason`, where it is not yours to know."""
    domain_id: str | None
    domain: str | None
    kind: str
    audience: str
    text: str
    reason: str
    amount: int | None
    """The change to the domain's treasury."""
    rolls: list[Roll]
    undone: bool


class HistoryEntry(View):
    """A domain just before and just after one close."""

    month: int
    focus: Focus | None
    extra_focus: Focus | None
    siz_start: int
    siz_end: int
    treasury_start: int
    treasury_end: int
    growth_roll: int | None
    unrest_roll: int | None
    rebels: int
    income: int
    spending: int
    populace: int
    troops: int
    status: Status


class Report(View):
    domain_id: str
    domain: str
    month: int
    month_name: str
    figures: HistoryEntry | None
    """Null until the month has closed."""
    text: str
    """The lines and answers below, to be read aloud."""
    lines: list[Line]
    answers: list[Answered]
    """The answers to its petitions that came in this month, if you may read them."""


def read_lines(seat: Seat, *where: Where, limit: int | None = None, newest_first: bool = False) -> list[Line]:
    """The matching lines that the member may read."""
    return list(map(Line.model_validate, stored.load_lines(seat.db, seat.sight, where, limit, newest_first)))


def _page(seat: Seat, asked: LineFilter, domain: Domain | None, *where: Where) -> Page[Line]:
    extent, back, lines = asked.extent(domain), asked.newest_first, []
    read = partial(read_lines, seat, *where, limit=asked.limit + 1, newest_first=back)
    if domain and seat.campaign.last_seq > stored.NEARBY_LINES and not asked.from_month:
        start = asked.cursor or (seat.campaign.last_seq + 1 if back else 0)
        lines = read(*stored.page_nearby(extent, start, back))
    if len(lines) <= asked.limit:
        lines = read(*stored.page_within(extent, asked.cursor, back))
    shown = lines[: asked.limit]
    return Page(items=shown, next_cursor=shown[-1].seq if len(lines) > asked.limit else None)


@campaign_query(Who.MEMBER)
def campaign_events(seat: Seat, asked: LineFilter) -> Page[Line]:
    return _page(seat, asked, None)


@campaign_query(Who.MEMBER)
def campaign_ledger(seat: Seat, asked: LineFilter) -> Page[Line]:
    return _page(seat, asked, None, *IN_LEDGER)


@campaign_query(Who.MEMBER)
def reopening(seat: Seat) -> Line | None:
    """The undo that opened the open month again, if one did."""
    latest = read_lines(seat, *stored.openings_of(seat.campaign.month), limit=1, newest_first=True)
    return next((each for each in latest if each.kind == "undo"), None)


@campaign_query(Who.MEMBER)
def latest_news(seat: Seat) -> list[str]:
    """The words of the last few lines that the member may read. They change when anything has happened."""
    return stored.latest_texts(seat.db, seat.sight)


@domain_query(Who.MEMBER)
def domain_events(seat: Seat, domain: Domain, asked: LineFilter) -> Page[Line]:
    return _page(seat, asked, domain)


@domain_query(Who.PAST_READER)
def domain_ledger(seat: Seat, domain: Domain, asked: LineFilter) -> Page[Line]:
    return _page(seat, asked, domain, *IN_LEDGER)


@domain_query(Who.PAST_READER)
def domain_history(seat: Seat, domain: Domain, asked: MonthPaging) -> Page[HistoryEntry]:
    return page_of(_history(seat, domain, asked), asked)


def _history(seat: Seat, domain: Domain, asked: MonthPaging) -> list[HistoryEntry]:
    rows = stored.load_history(seat.db, seat.sight, asked.extent(domain), asked.cursor, asked.limit + 1)
    return list(map(HistoryEntry.model_validate, rows))


def report_of(seat: Seat, domain: Domain, month: int) -> Report:
    seat.require_begun(month)
    require_records(seat, domain, month)
    lines = read_lines(seat, *stored.report_of(domain.id, month))
    figures = _history(seat, domain, MonthPaging(from_month=month, to_month=month))
    answers = answers_of_month(seat, domain.id, month)
    told = [with_reason(each.text, each.reason) for each in lines if each.text]
    return Report(
        domain_id=domain.id,
        domain=domain.name,
        month=month,
        month_name=seat.rules.calendar.name_of(month),
        figures=figures[0] if figures else None,
        text="\n".join([*told, *(f"{each.heading} {each.text}" for each in answers)]),
        lines=lines,
        answers=answers,
    )


report = domain_query(Who.PAST_READER)(report_of)
