"""Reading the journal and the history, as far as a member may: by the page, or all of it for a CSV."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, RowMapping, Select, String, case, cast, func, literal, select, tuple_
from sqlmodel import Session

from domains.rules.realm.journal.events import Audience
from domains.storage.bulk import Rows, plain_rows
from domains.storage.database import Database
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import HISTORY, JOURNAL, about, read_rolls
from domains.storage.queries.sight import Sight
from domains.storage.tables.campaigns import CampaignRow

Where = ColumnElement[bool]
Query = Select[*tuple[Any, ...]]

_LINE = JOURNAL.c
#: A line's domain by today's name, and the join that gives it.
DOMAIN_NAME = DOMAINS.c.name.label("domain")
WITH_DOMAIN = JOURNAL.outerjoin(DOMAINS, DOMAINS.c.id == _LINE.domain_id)
IN_LEDGER = _LINE.amount.is_not(None), ~_LINE.undone
#: Orders are told by what came of them, and the news repeats what the books say.
#: A GM reads a report aloud, so it leaves out what is for the GMs alone.
IN_REPORT = ~_LINE.undone, _LINE.kind.not_in(("order", "news")), _LINE.audience != Audience.GM.value


@dataclass(frozen=True, slots=True)
class Extent:
    """Which rows are asked for. What is None does not narrow them."""

    from_month: int | None = None
    to_month: int | None = None
    domain_id: str | None = None
    kind: str | None = None

    def of_lines(self) -> list[Where]:
        where = self._months(_LINE.month) + ([_LINE.kind == self.kind] if self.kind else [])
        return where + ([about(self.domain_id)] if self.domain_id else [])

    def of_history(self) -> list[Where]:
        row = HISTORY.c
        return self._months(row.month) + ([row.domain_id == self.domain_id] if self.domain_id else [])

    def _months(self, month: ColumnElement[int]) -> list[Where]:
        bounds = [month >= self.from_month] if self.from_month else []
        return bounds + ([month <= self.to_month] if self.to_month else [])


def openings_of(month: int) -> tuple[Where, ...]:
    """The lines that tell of the month's opening, by a close or by an undo."""
    return _LINE.month == month, _LINE.kind.in_(("undo", "month")), ~_LINE.undone


def load_lines(
    db: Session, sight: Sight, *where: Where, limit: int | None, newest_first: bool, cursor: int
) -> list[dict[str, Any]]:
    """``cursor`` is the number of the line to go on from, or 0."""
    plain = _LINE["seq", "month", "at", "domain_id", "kind", "audience", "amount", "rolls", "undone"]
    query = select(*plain, *sight.words(), DOMAIN_NAME, *sight.facts()).select_from(WITH_DOMAIN)
    query = query.where(sight.lines(), *where)
    if cursor:
        query = query.where(_LINE.seq < cursor if newest_first else _LINE.seq > cursor)
    query = query.order_by(_LINE.seq.desc() if newest_first else _LINE.seq).limit(limit)
    rows = db.connection().execute(query)
    return [
        {**row._mapping, "text": sight.worded(row.text, row), "rolls": read_rolls(row.rolls)} for row in rows
    ]


def load_history(db: Session, sight: Sight, extent: Extent, offset: int, limit: int) -> Iterable[RowMapping]:
    query = select(HISTORY).where(*extent.of_history(), sight.history()).order_by(HISTORY.c.month)
    return db.connection().execute(query.offset(offset).limit(limit)).mappings()


@dataclass(frozen=True, slots=True)
class Export:
    query: Query
    #: They order the rows, and tell them apart.
    keys: Sequence[ColumnElement[int]]
    #: For whom the column `text` is worded, if there is one.
    reader: Sight | None = None

    @property
    def columns(self) -> list[str]:
        return self.query.selected_columns.keys()

    def chunks(self, database: Database, size: int) -> Iterator[Rows]:
        """Each chunk is read in a short transaction of its own, so a slow download holds no connection."""
        query = self.query.add_columns(*(key for key in self.keys if key.name not in self.columns))
        places = [query.selected_columns.keys().index(key.name) for key in self.keys]
        facts = self.reader.facts() if self.reader else []
        rest = query = query.add_columns(*facts).order_by(*self.keys).limit(size)
        while True:
            with database.reading() as db:
                rows = plain_rows(db, rest)
            yield self._worded(rows, self.reader) if self.reader and facts else rows
            if len(rows) < size:
                return
            rest = query.where(tuple_(*self.keys) > tuple_(*(rows[-1][place] for place in places)))

    def _worded(self, rows: Rows, reader: Sight) -> Rows:
        at = self.columns.index("text")
        return [(*row[:at], reader.worded(row[at], row), *row[at + 1 :]) for row in rows]


def history_export(campaign: CampaignRow, sight: Sight, extent: Extent, figures: Sequence[str]) -> Export:
    row = HISTORY.c
    query = (
        select(row.month, DOMAIN_NAME, *row[*figures], row.domain_id)
        .outerjoin_from(HISTORY, DOMAINS, DOMAINS.c.id == row.domain_id)
        .where(row.campaign_id == campaign.id, row.month < campaign.month)
    )
    return Export(query.where(sight.history(), *extent.of_history()), (row.month, row.place))


def lines_export(db: Session, campaign: CampaignRow, sight: Sight, extent: Extent, *, ledger: bool) -> Export:
    in_utc = _LINE.at if db.get_bind().dialect.name == "sqlite" else func.timezone(literal("UTC"), _LINE.at)
    # As Excel reads a date and time: no fraction and no offset.
    time = func.substr(cast(in_utc, String), 1, 19, type_=String).label("time_utc")
    query: Query = select(_LINE.month, DOMAIN_NAME, *_LINE["kind", "amount"], *sight.words(), time)
    undone = case((_LINE.undone, "True"), else_="False").label("undone")
    query = query.where(*IN_LEDGER) if ledger else query.add_columns(_LINE.rolls, undone)
    query = query.where(sight.lines(), _LINE.seq <= campaign.last_seq, *extent.of_lines())
    return Export(query.add_columns(_LINE.domain_id).select_from(WITH_DOMAIN), (_LINE.seq,), sight)
