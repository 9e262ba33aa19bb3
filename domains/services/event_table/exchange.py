"""The event table as a file: writing it, and reading it in place of the campaign's, all of it or none."""

import hashlib
from collections.abc import Iterator

from pydantic import Field, TypeAdapter

from domains.rules.realm.events.follow_ups import chain_faults
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import EventTable
from domains.services.core.concurrency_limits import slow_work
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.idempotency import once
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_query, reading, writing
from domains.services.event_table.cells import HEADINGS, are_headings, write_cell
from domains.services.event_table.changes import TableChange, change_to, save_table, version_of
from domains.services.event_table.own_copy import current_table
from domains.services.event_table.sheet import Sheet
from domains.services.event_table.surroundings import Surroundings
from domains.services.spreadsheets.files import rows_of
from domains.services.spreadsheets.findings import Findings, Place

_CHANGED = "Nothing is imported, since this would not do what the preview showed. Check the new preview."


class TableImport(Request):
    """A misspelt `dry_run` is an error, so that it never imports by accident."""

    dry_run: bool = Field(default=False, description="Show what would change, and change nothing.")
    keep_others: bool = Field(default=False, description="Keep the events that are not in the file.")
    sheet: str | None = Field(default=None, description="The one sheet of a workbook to read.")


class ImportedTable(TableChange):
    dry_run: bool
    remarks: list[str]
    """What to check, such as a column that is not read."""
    fingerprint: str
    """Send it in `Margrave-Shown`, and the import makes just this change, or none."""


_REPLY = TypeAdapter(ImportedTable)


@campaign_query(Who.GM)
def export_table(seat: Seat) -> Download:
    around, headings = Surroundings(seat), list(HEADINGS.values())
    rows = [
        [write_cell(name, cells.get(name), around) for name in HEADINGS]
        for event in current_table(seat).rows
        for cells in _lines(event)
    ]
    return Download(f"{seat.campaign.name} event table.csv", csv_chunks(headings, headings, [rows]))


def _lines(event: TableEvent) -> Iterator[dict[str, object]]:
    for number, part in enumerate(event.upshots):
        follow_up = {"leads_to": part.leads_to.key, "wait": part.leads_to.months} if part.leads_to else {}
        own = {"key": event.key, "default": number == event.default or None}
        yield dict(part) | own | follow_up | ({} if number else event.when.asked())


@campaign_query(Who.GM)
def import_terms(seat: Seat) -> tuple[Surroundings, EventTable]:
    """What a sheet is read by. Whoever is refused need not send their file."""
    seat.require_in_play()
    return Surroundings(seat), current_table(seat)


def import_table(caller: Caller, campaign_id: str, data: bytes, options: TableImport) -> ImportedTable:
    (around, table), findings = import_terms(caller, campaign_id), Findings()
    with slow_work(caller):
        sheet = Sheet(rows_of(data, options.sheet, are_headings), around, findings, table)
    if not (sheet.keys or findings.faults()):
        findings.fault(Place("", 1), "The sheet has no event under its headings.")

    def work() -> ImportedTable:
        old = current_table(seat).by_key
        rows = (old if options.keep_others else {}) | sheet.events
        for fault in chain_faults(sheet.events | rows, sheet.keys):
            if fault.key in sheet.events:
                sheet.report(fault)
            else:
                findings.fault(Place("", 1), fault.cause)
        findings.refuse_any()
        fingerprint = version_of(old.values()) + version_of(rows.values())
        seat.shown.require("fingerprint", fingerprint, _CHANGED)
        seat.shown.require_all_checked()
        change = change_to(seat, rows) if options.dry_run else save_table(seat, rows)
        return ImportedTable(
            **dict(change), dry_run=options.dry_run, remarks=findings.remarks(), fingerprint=fingerprint
        )

    with (reading if options.dry_run else writing)(caller, campaign_id) as seat:
        seat.require_gm()
        seat.require_in_play()
        request = ("event table", campaign_id, options, hashlib.sha256(data).hexdigest())
        return work() if options.dry_run else once(caller, seat.db, campaign_id, request, _REPLY, work)
