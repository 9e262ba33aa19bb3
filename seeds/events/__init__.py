"""The stock event table. Each file holds the rows of one theme, by key.

Outcomes are in the notation of the CSV file. A dilemma's default is its last option, and a row asks for SIZ 1
unless it gives a ``min_siz``. docs/event-table.md lists the rules that every row keeps.
"""

from functools import cache
from typing import Any

from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.outcomes.notation import read_outcomes
from seeds.rulebook import read_table

THEMES = ("land", "trade", "people", "arms", "wilds", "map")


@cache
def stock_events() -> EventTable:
    return EventTable(
        _row(key, row) for theme in THEMES for key, row in read_table(f"events/{theme}").items()
    )


def _row(key: str, row: dict[str, Any]) -> TableEvent:
    options = [_with_outcomes(each) for each in row.get("options", ())]
    implied = {
        "options": options,
        "default": len(options) or None,
        "when": {"min_siz": 1, **row.get("when", {})},
    }
    return TableEvent(key=key, **_with_outcomes(row) | implied)


def _with_outcomes(part: dict[str, Any]) -> dict[str, Any]:
    return part | {"outcomes": read_outcomes(part.get("outcomes", ""), {})}
