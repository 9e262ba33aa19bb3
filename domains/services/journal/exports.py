"""History, ledger and events as CSV."""

from enum import StrEnum

from domains.rules.realm.domain import Domain
from domains.services.core.csv_export import CHUNK_ROWS, Download, csv_chunks
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query, domain_query
from domains.services.journal.reading import HistoryEntry, Months, Selection
from domains.storage.queries.lines import history_export, lines_export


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
    campaign, asked = seat.campaign, (seat.server.database, seat.sight, months.extent(domain))
    if sheet is Sheet.HISTORY:
        figures = [name for name in HistoryEntry.model_fields if name != "month"]
        columns, read = history_export(*asked, figures, campaign.month)
    else:
        columns, read = lines_export(*asked, sheet is Sheet.LEDGER, campaign.last_seq)
    chunks = csv_chunks(columns, {"domain", "actor", "text", "reason"} & set(columns), read(CHUNK_ROWS))
    return Download(f"{domain.name if domain else campaign.name} {sheet}.csv", chunks)
