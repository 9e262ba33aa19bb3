"""Reading the journal and the history, as far as a member may: by the page, or all of it for a CSV."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Integer,
    Row,
    Select,
    String,
    Table,
    case,
    cast,
    func,
    literal,
    literal_column,
    select,
    tuple_,
)
from sqlmodel import Session

from domains.rules.realm.journal.events import Audience
from domains.storage.bulk import Rows, plain_rows, rows_among
from domains.storage.database import Database
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import HISTORY, JOURNAL, about, read_rolls
from domains.storage.queries.sight import Sight, built_once

Where = ColumnElement[bool]
Query = Select[*tuple[Any, ...]]
#: A row whose cells are read by name.
Found = Row[*tuple[Any, ...]]
#: The columns of a CSV, and what reads its rows in chunks of a size. A row may have further cells.
Export = tuple[list[str], Callable[[int], Iterator[Rows]]]

LATEST_LINES = 5
#: About 50 months of a busy table.
NEARBY_LINES = 5_000

_LINE = JOURNAL.c
#: A line's domain by today's name, and the join that gives it.
DOMAIN_NAME = DOMAINS.c.name.label("domain")
WITH_DOMAIN = JOURNAL.outerjoin(DOMAINS, DOMAINS.c.id == _LINE.domain_id)
#: Spelt out, so that a prepared statement too can use the index of public lines.
PUBLIC = _LINE.audience == literal_column(f"'{Audience.PUBLIC}'")
IN_LEDGER = _LINE.amount.is_not(None), ~_LINE.undone


class Extent(NamedTuple):
    """Which rows are asked for. What is None does not narrow them."""

    from_month: int | None = None
    to_month: int | None = None
    domain_id: str | None = None
    kind: str | None = None

    def of(self, table: Table) -> list[Where]:
        """Conditions on the journal or the history."""
        where = [table.c.month >= self.from_month] if self.from_month else []
        where += [table.c.month <= self.to_month] if self.to_month else []
        if self.domain_id and table is JOURNAL:
            where.append(about(self.domain_id, self.from_month, self.to_month))
        elif self.domain_id:
            where.append(table.c.domain_id == self.domain_id)
        return where + ([table.c.kind == self.kind] if self.kind else [])


def openings_of(month: int) -> tuple[Where, ...]:
    """The lines that tell of the month's opening, by a close or by an undo."""
    return _LINE.month == month, _LINE.kind.in_(("undo", "month")), ~_LINE.undone


def report_of(domain_id: str, month: int) -> tuple[Where, ...]:
    # Orders are told by what came of them, and the news repeats what the books say.
    told = about(domain_id, month, month), ~_LINE.undone, _LINE.kind.not_in(("order", "choice", "news"))
    # A GM reads the report aloud, so it leaves out what is for the GMs alone.
    return *told, _LINE.audience != Audience.GM.value


def page_within(extent: Extent, cursor: int, newest_first: bool) -> tuple[Where, ...]:
    """``cursor`` is the number of the line to go on from, or 0."""
    onward = [_LINE.seq < cursor if newest_first else _LINE.seq > cursor] if cursor else []
    return *extent.of(JOURNAL), *onward


def page_nearby(extent: Extent, start: int, newest_first: bool) -> tuple[Where, ...]:
    """The same among the lines just beyond ``start``, which spares listing all that a domain has had."""
    first, last = (start - NEARBY_LINES, start - 1) if newest_first else (start + 1, start + NEARBY_LINES)
    own = _LINE.domain_id == extent.domain_id
    return *extent._replace(domain_id=None).of(JOURNAL), own, _LINE.seq.between(first, last)


@built_once
def _lines(sight: Sight) -> Query:
    plain = _LINE["seq", "month", "at", "domain_id", "kind", "audience", "amount", "rolls", "undone"]
    query = select(*plain, *sight.words(), DOMAIN_NAME, *sight.facts()).select_from(WITH_DOMAIN)
    return query.where(sight.lines())


@built_once
def _latest_texts(sight: Sight) -> Query:
    query = select(sight.words()[0], *sight.facts()).where(sight.lines())
    return query.order_by(_LINE.seq.desc()).limit(LATEST_LINES)


def latest_texts(db: Session, sight: Sight) -> list[str]:
    return [sight.worded(it[0], it) for it in plain_rows(db, _latest_texts(sight))]


def load_lines(db: Session, sight: Sight, where: Sequence[Where], limit: int | None, back: bool) -> list[Any]:
    """With ``back``, the newest come first."""
    query = _lines(sight).where(*where).order_by(_LINE.seq.desc() if back else _LINE.seq)
    rows = db.connection().execute(query.limit(limit))
    return [{**it._mapping, "text": sight.worded(it.text, it), "rolls": read_rolls(it.rolls)} for it in rows]


def load_history(db: Session, sight: Sight, extent: Extent, offset: int, limit: int) -> Iterable[Any]:
    query = select(HISTORY).where(*extent.of(HISTORY), sight.history()).order_by(HISTORY.c.month)
    return db.connection().execute(query.offset(offset).limit(limit)).mappings()


def history_in_chunks(
    database: Database, sight: Sight, extent: Extent, figures: Sequence[str], month: int, size: int
) -> Iterator[Rows]:
    """The months before this one. A row is its month, place and domain's id, and the figures with commas."""
    row = HISTORY.c
    query = select(row.month, row.place, row.domain_id, _joined(database, row[*figures]))
    query = query.where(row.campaign_id == sight.campaign_id, row.month < month, sight.history())
    return read_in_chunks(database, query.where(*extent.of(HISTORY)), (row.month, row.place), size)


def names_of(database: Database, domain_ids: Sequence[str]) -> dict[str, str]:
    with database.reading() as db:
        return dict(rows_among(db, DOMAINS, ("id", "name"), ("id",), domain_ids))


def _joined(database: Database, cells: Iterable[Column[Any]]) -> ColumnElement[str]:
    """A null is empty. SQLite writes a number faster when it is told that it is one."""
    if not database.sqlite:
        return func.format(",".join("%s" for _ in cells), *cells).label("figures")
    marks = ("%lld" if isinstance(it.type, Integer) and not it.nullable else "%s" for it in cells)
    return func.printf(",".join(marks), *cells).label("figures")


def time_utc(database: Database, at: ColumnElement[Any]) -> ColumnElement[str]:
    """As Excel reads a date and time: no fraction and no offset."""
    in_utc = at if database.sqlite else func.timezone(literal("UTC"), at)
    return func.substr(cast(in_utc, String), 1, 19, type_=String).label("time_utc")


def lines_export(database: Database, sight: Sight, extent: Extent, ledger: bool, last_seq: int) -> Export:
    time = time_utc(database, _LINE.at)
    query: Query = select(_LINE.month, DOMAIN_NAME, *_LINE["kind", "amount"], *sight.words(), time)
    undone = case((_LINE.undone, "True"), else_="False").label("undone")
    query = query.where(*IN_LEDGER) if ledger else query.add_columns(_LINE.rolls, undone)
    query = query.where(sight.lines(), _LINE.seq <= last_seq, *extent.of(JOURNAL)).select_from(WITH_DOMAIN)
    columns = [*query.selected_columns.keys(), "domain_id"]
    query, at = query.add_columns(_LINE.domain_id, _LINE.seq, *sight.facts()), columns.index("text")

    def worded(rows: Rows) -> Rows:
        return [(*it[:at], sight.worded(it[at], it), *it[at + 1 :]) for it in rows] if sight.facts() else rows

    return columns, lambda size: map(worded, read_in_chunks(database, query, (_LINE.seq,), size))


def read_in_chunks(database: Database, query: Query, keys: Sequence[Any], size: int) -> Iterator[Rows]:
    """Each chunk is read in a short transaction of its own, so a slow download holds no connection."""
    places = [query.selected_columns.keys().index(key.name) for key in keys]
    rest = query = query.order_by(*keys).limit(size)
    while True:
        with database.reading() as db:
            rows = plain_rows(db, rest)
        yield rows
        if len(rows) < size:
            return
        rest = query.where(tuple_(*keys) > tuple_(*(rows[-1][place] for place in places)))
