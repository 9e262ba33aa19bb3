"""The event table.

The stock table, and one of 2,000 rows: copies of the stock rows, each with its own least number of troops,
which is the slowest kind to draw from. The draws are for 1,700 domains that differ in SIZ and troops, each
with four rows barred, from a table that has not been drawn from yet. Each figure is processor time.
"""

import itertools

from domains.rules.realm.calendar import Calendar
from domains.rules.realm.events.conditions import moment_of
from domains.rules.realm.events.table import MOST_ROWS, EventTable
from domains.services.core.transactions import reading, writing
from domains.services.event_table.changes import save_table
from domains.services.event_table.editing import Switch, switch_event
from domains.services.event_table.exchange import TableImport, export_table, import_table
from domains.services.event_table.own_copy import current_table
from domains.services.event_table.reading import TableFilter, list_events
from seeds.events import stock_events
from tests.benchmarks.bench import YOUNG_TABLE
from tests.benchmarks.campaign import garrisoned, random_domains
from tests.benchmarks.figures import Table
from tests.benchmarks.timing import processor_seconds

DRAWS = 1_700


def largest(stock):
    copies = (
        row.model_copy(
            update={
                "key": f"{row.key}-{at}",
                "when": row.when.model_copy(update={"min_troops": at, "max_troops": None}),
            }
        )
        for at, row in zip(range(MOST_ROWS - len(stock)), itertools.cycle(stock))
    )
    return (*stock, *copies)


def times(bench, rows):
    campaign, chance, now = bench.campaign(YOUNG_TABLE), bench.chance, moment_of(1, Calendar())
    gm, key = campaign.server.caller(campaign.gm_token), campaign.id
    drawers = [
        (garrisoned(chance, each), [it.key for it in chance.sample(rows, 4)])
        for each in random_domains(chance, DRAWS)
    ]
    with writing(gm, key) as seat:
        save_table(seat, {row.key: row for row in rows})
    data, table = b"".join(export_table(gm, key).chunks), EventTable(rows)

    def load():
        with reading(gm, key) as seat:
            current_table(seat)

    work = {
        "Load it for a close": load,
        "1,700 draws": lambda: [
            table.choose(to, now, lambda sides: sides // 2 + 1, barred) for to, barred in drawers
        ],
        "List 200": lambda: list_events(gm, key, TableFilter(limit=200)),
        "Search it": lambda: list_events(gm, key, TableFilter(q="xyzzy")),
        "Switch one off": lambda: switch_event(gm, key, "hail", Switch(on=False)),
        "Export it": lambda: list(export_table(gm, key).chunks),
        "Import it": lambda: import_table(gm, key, data, TableImport()),
    }
    return {name: processor_seconds(each) for name, each in work.items()}


def measure(bench):
    stock = stock_events().rows
    yield Table.of("What", {f"{len(rows):,} events": times(bench, rows) for rows in (stock, largest(stock))})
