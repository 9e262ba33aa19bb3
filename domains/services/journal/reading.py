"""Reading the journal: events, the ledger, and a domain's report for a month."""

from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, model_validator
from sqlalchemy import ColumnElement, Select, select

from domains.rules.base.fields import Id
from domains.rules.dice.sources import Roll
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.economy.orders import Focus
from domains.rules.realm.journal.events import Audience
from domains.services.chronicle.news import with_reason
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.domains.losses import require_records
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import HISTORY, JOURNAL, about, read_rolls

MonthNumber = Annotated[int, Field(ge=1, le=1_000_000)]

IN_LEDGER = JOURNAL.c.amount.is_not(None), ~JOURNAL.c.undone


class Months(BaseModel):
    from_month: MonthNumber | None = Field(default=None, description="The first month to include.")
    to_month: MonthNumber | None = Field(default=None, description="The last month to include.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.from_month and self.to_month and self.from_month > self.to_month:
            raise ValueError(f"the first month ({self.from_month:,}) is after the last ({self.to_month:,})")
        return self

    def holding(self, month: ColumnElement[int]) -> list[ColumnElement[bool]]:
        bounds = [month >= self.from_month] if self.from_month else []
        return bounds + ([month <= self.to_month] if self.to_month else [])


class MonthPaging(Months, Paging):
    pass


class Selection(Months):
    kind: Id | None = Field(default=None, description="Only events of this kind, such as `unrest`.")

    def of_lines(self) -> list[ColumnElement[bool]]:
        return self.holding(JOURNAL.c.month) + ([JOURNAL.c.kind == self.kind] if self.kind else [])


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
    """The lines below, to be read aloud."""
    lines: list[Line]


def read_lines(seat: Seat, query: Select[*tuple[Any, ...]]) -> list[Line]:
    rows = seat.db.connection().execute(query).mappings()
    return [Line.model_validate({**row, "rolls": read_rolls(row["rolls"])}) for row in rows]


def lines_query(seat: Seat, *where: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    """The matching lines that the member may read."""
    facts = JOURNAL.c["seq", "month", "at", "domain_id", "kind", "audience", "amount", "rolls", "undone"]
    return (
        select(*facts, *seat.sight.words(), DOMAINS.c.name.label("domain"))
        .outerjoin_from(JOURNAL, DOMAINS, DOMAINS.c.id == JOURNAL.c.domain_id)
        .where(seat.sight.lines(), *where)
    )


def _page(seat: Seat, asked: LineFilter, *where: ColumnElement[bool]) -> Page[Line]:
    seq = JOURNAL.c.seq
    query = lines_query(seat, *where, *asked.of_lines())
    if asked.cursor:
        query = query.where(seq < asked.cursor if asked.newest_first else seq > asked.cursor)
    lines = read_lines(seat, query.order_by(seq.desc() if asked.newest_first else seq).limit(asked.limit + 1))
    shown = lines[: asked.limit]
    return Page(items=shown, next_cursor=shown[-1].seq if len(lines) > asked.limit else None)


@campaign_query(Who.MEMBER)
def campaign_events(seat: Seat, asked: LineFilter) -> Page[Line]:
    return _page(seat, asked)


@campaign_query(Who.MEMBER)
def campaign_ledger(seat: Seat, asked: LineFilter) -> Page[Line]:
    return _page(seat, asked, *IN_LEDGER)


@campaign_query(Who.MEMBER)
def reopening(seat: Seat) -> Line | None:
    """The undo that opened the open month again, if one did."""
    line = JOURNAL.c
    openings = line.month == seat.campaign.month, line.kind.in_(("undo", "month")), ~line.undone
    latest = read_lines(seat, lines_query(seat, *openings).order_by(line.seq.desc()).limit(1))
    return next((each for each in latest if each.kind == "undo"), None)


@campaign_query(Who.MEMBER)
def latest_news(seat: Seat) -> list[str]:
    """The words of the last few lines that the member may read. They change when anything has happened."""
    lines = read_lines(seat, lines_query(seat).order_by(JOURNAL.c.seq.desc()).limit(5))
    return [each.text for each in lines]


@domain_query(Who.MEMBER)
def domain_events(seat: Seat, domain: Domain, asked: LineFilter) -> Page[Line]:
    return _page(seat, asked, about(domain.id))


@domain_query(Who.PAST_READER)
def domain_ledger(seat: Seat, domain: Domain, asked: LineFilter) -> Page[Line]:
    return _page(seat, asked, about(domain.id), *IN_LEDGER)


@domain_query(Who.PAST_READER)
def domain_history(seat: Seat, domain: Domain, asked: MonthPaging) -> Page[HistoryEntry]:
    return page_of(_history(seat, domain, asked), asked)


def _history(seat: Seat, domain: Domain, asked: MonthPaging) -> list[HistoryEntry]:
    query = select(HISTORY).where(HISTORY.c.domain_id == domain.id, *asked.holding(HISTORY.c.month))
    query = (
        query.where(seat.sight.history())
        .order_by(HISTORY.c.month)
        .offset(asked.cursor)
        .limit(asked.limit + 1)
    )
    return [HistoryEntry.model_validate(row) for row in seat.db.connection().execute(query).mappings()]


@domain_query(Who.PAST_READER)
def report(seat: Seat, domain: Domain, month: int) -> Report:
    seat.require_begun(month)
    require_records(seat, domain, month)
    line = JOURNAL.c
    # Orders are told by what came of them, and the news repeats what the books say.
    told = about(domain.id, month), ~line.undone, line.kind.not_in(("order", "news"))
    # A GM reads the report aloud, so it leaves out what is for the GMs alone.
    lines = read_lines(seat, lines_query(seat, *told, line.audience != Audience.GM.value).order_by(line.seq))
    figures = _history(seat, domain, MonthPaging(from_month=month, to_month=month))
    return Report(
        domain_id=domain.id,
        domain=domain.name,
        month=month,
        month_name=seat.rules.calendar.name_of(month),
        figures=figures[0] if figures else None,
        text="\n".join(with_reason(each.text, each.reason) for each in lines if each.text),
        lines=lines,
    )
