"""History, ledger and events as CSV."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Select, String, case, cast, func, literal, select, tuple_

from domains.rules.realm.domain import Domain
from domains.services.core.csv_export import CHUNK_ROWS, Download, Rows, csv_chunks
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.journal.reading import IN_LEDGER, HistoryEntry, Months, Selection
from domains.storage.bulk import plain_rows
from domains.storage.database import Database
from domains.storage.queries.domains import DOMAINS
from domains.storage.queries.journal import HISTORY, JOURNAL, about

Query = Select[*tuple[Any, ...]]


class Sheet(StrEnum):
    HISTORY = "history"
    LEDGER = "ledger"
    EVENTS = "events"

    @property
    def takes(self) -> type[Months]:
        """How its rows can be narrowed."""
        return Months if self is Sheet.HISTORY else Selection


@campaign_query(Who.MEMBER)
def export_campaign(seat: Seat, sheet: Sheet, months: Months) -> Download:
    return _export(seat, sheet, months, None)


@domain_query(Who.PAST_READER)
def export_domain(seat: Seat, domain: Domain, sheet: Sheet, months: Months) -> Download:
    return _export(seat, sheet, months, domain)


def _export(seat: Seat, sheet: Sheet, months: Months, domain: Domain | None) -> Download:
    table = HISTORY if sheet is Sheet.HISTORY else JOURNAL
    query, keys = _history(seat) if sheet is Sheet.HISTORY else _journal(seat, sheet)
    query = query.outerjoin_from(table, DOMAINS, DOMAINS.c.id == table.c.domain_id)
    narrowed = months.of_lines() if isinstance(months, Selection) else months.holding(table.c.month)
    query = query.where(*narrowed)
    if domain:
        query = query.where(about(domain.id) if table is JOURNAL else table.c.domain_id == domain.id)
    columns = list(query.selected_columns.keys())
    users_text = {"domain", "actor", "text", "reason"}.intersection(columns)
    return Download(
        f"{domain.name if domain else seat.campaign.name} {sheet}.csv",
        csv_chunks(columns, users_text, _chunks(seat.server.database, query, keys)),
    )


def _history(seat: Seat) -> tuple[Query, Sequence[ColumnElement[int]]]:
    row = HISTORY.c
    figures = [row[name] for name in HistoryEntry.model_fields if name != "month"]
    query = select(row.month, DOMAINS.c.name.label("domain"), *figures, row.domain_id)
    closed = row.campaign_id == seat.campaign.id, row.month < seat.campaign.month
    return query.where(*closed, seat.sight.history()), (row.month, row.place)


def _journal(seat: Seat, sheet: Sheet) -> tuple[Query, Sequence[ColumnElement[int]]]:
    line = JOURNAL.c
    query: Query = select(
        line.month,
        DOMAINS.c.name.label("domain"),
        *line["kind", "amount"],
        *seat.sight.words(),
        _to_the_second(seat, line.at).label("time_utc"),
    ).where(seat.sight.lines(), line.seq <= seat.campaign.last_seq)
    undone = case((line.undone, "True"), else_="False").label("undone")
    query = query.where(*IN_LEDGER) if sheet is Sheet.LEDGER else query.add_columns(line.rolls, undone)
    return query.add_columns(line.domain_id), (line.seq,)


def _to_the_second(seat: Seat, moment: ColumnElement[Any]) -> ColumnElement[str]:
    """As Excel reads a date and time: no fraction and no offset."""
    in_utc = moment if seat.server.database.sqlite else func.timezone(literal("UTC"), moment)
    return func.substr(cast(in_utc, String), 1, 19, type_=String)


def _chunks(database: Database, query: Query, keys: Sequence[ColumnElement[int]]) -> Iterator[Rows]:
    """Each chunk is read in a short transaction of its own, so a slow download holds no connection."""
    query = query.add_columns(*(key for key in keys if key.name not in query.selected_columns))
    places = [query.selected_columns.keys().index(key.name) for key in keys]
    rest = query = query.order_by(*keys).limit(CHUNK_ROWS)
    while True:
        with database.reading() as db:
            rows = plain_rows(db, rest)
        yield rows
        if len(rows) < CHUNK_ROWS:
            return
        rest = query.where(tuple_(*keys) > tuple_(*(rows[-1][place] for place in places)))
