"""History, ledger and events as CSV."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from domains.rules.realm.domain import Domain
from domains.services.core.csv_export import CHUNK_ROWS, GAP, Download, csv_chunks, line_patterns
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.journal.reading import HistoryEntry, Months, Selection
from domains.storage.bulk import Rows
from domains.storage.database import Database
from domains.storage.queries.lines import history_in_chunks, lines_export, names_of

_FIGURES = [name for name in HistoryEntry.model_fields if name != "month"]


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
    campaign, database = seat.campaign, seat.server.database
    asked = database, seat.sight, months.extent(domain)
    if sheet is Sheet.HISTORY:
        chunks = _history(database, history_in_chunks(*asked, _FIGURES, campaign.month, CHUNK_ROWS))
    else:
        columns, read = lines_export(*asked, sheet is Sheet.LEDGER, campaign.last_seq)
        chunks = csv_chunks(columns, ("domain", "actor", "text", "reason"), read(CHUNK_ROWS))
    return Download(f"{domain.name if domain else campaign.name} {sheet}.csv", chunks)


def _history(database: Database, chunks: Iterable[Rows]) -> Iterator[bytes]:
    """A domain's name and id are written once, and the database writes the figures of each month."""
    yield from csv_chunks(("month", "domain", *_FIGURES, "domain_id"), (), ())
    lines: dict[str, str] = {}
    for rows in chunks:
        if new := list({row[2] for row in rows if row[2] not in lines}):
            names = names_of(database, new)
            patterns = line_patterns([(GAP, names.get(key), GAP, key) for key in new], typed=[1])
            lines.update(zip(new, patterns, strict=True))
        yield "".join([lines[key] % (month, figures) for month, _, key, figures in rows]).encode()
