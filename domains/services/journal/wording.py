"""A report's figures in words."""

from domains.rules.base.wording import money
from domains.rules.realm.economy.orders import Order
from domains.services.journal.reading import HistoryEntry, Line, Report

STILL_OPEN = "This month is still open. Its report is written at the close."
NOTHING = "Nothing is written for this month"


def focus(entry: HistoryEntry) -> str:
    return str(Order(entry.focus, entry.extra_focus)) if entry.focus else "None"


def siz(entry: HistoryEntry) -> str:
    return f"{entry.siz_start} → " * (entry.siz_start != entry.siz_end) + str(entry.siz_end)


def changes(report: Report, entry: HistoryEntry) -> list[tuple[str, str]]:
    in_all = _in_all(report)
    treasury = "Change in treasury", money(in_all, True) if in_all else "None"
    rebels = [("Rebels", f"{entry.rebels:,}")] if entry.rebels else []
    return [("Focus", focus(entry)), ("SIZ", siz(entry)), treasury, *rebels]


def when_money_moved(report: Report, entry: HistoryEntry) -> str:
    """The history's figures are of the close alone, and a report's lines are of the whole month."""
    at_close = entry.treasury_end - entry.treasury_start
    if before := _in_all(report) - at_close:
        return f"That is {money(before, True)} during the month, and {money(at_close, True)} at the close."
    return ""


def byline(line: Line) -> str:
    """So that a note never passes for something that happened."""
    return f"{line.actor} writes: " if line.kind == "note" else ""


def _in_all(report: Report) -> int:
    """The sum with which a domain is founded is no change."""
    own = (line for line in report.lines if line.domain_id == report.domain_id)
    return sum(line.amount or 0 for line in own if line.kind != "opening")
