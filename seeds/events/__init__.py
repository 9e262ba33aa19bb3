"""The stock event table. Each file holds the rows of one theme, by key."""

from functools import cache

from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import EventTable
from seeds.rulebook import read_table

THEMES = ("land",)


@cache
def stock_events() -> EventTable:
    rows = [{"key": key, **row} for theme in THEMES for key, row in read_table(f"events/{theme}").items()]
    return EventTable(map(TableEvent.model_validate, rows))
