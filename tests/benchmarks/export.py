"""Export of a million history rows.

Each side writes the same rows to a file, in a process of its own. Memory is the whole process's peak.
"""

import sqlite3
from contextlib import closing

import pandas as pd

from tests.benchmarks.figures import Comparison, Target
from tests.benchmarks.timing import in_fresh_process, peak_megabytes, seconds

ROWS = 1_000_000
QUERY = """
    SELECT month, name AS domain, focus, extra_focus, siz_start, siz_end, treasury_start, treasury_end,
        growth_roll, unrest_roll, rebels, income, spending, populace, troops, history.status, domain_id
    FROM history LEFT JOIN domains ON domains.id = domain_id
    WHERE history.campaign_id = ? ORDER BY month, place
"""


def in_pandas(folder, campaign_id, file):
    with closing(sqlite3.connect(folder / "margrave.db")) as db:
        took = seconds(lambda: pd.read_sql(QUERY, db, params=[campaign_id]).to_csv(file, index=False))
    return took, peak_megabytes()


def in_margrave(folder, campaign_id, file):
    # Imported here, so that the baseline's process does not carry Margrave.
    from domains.services.journal.exports import Sheet, export_campaign
    from domains.services.journal.reading import Months
    from tests.benchmarks.campaign import open_server

    host = open_server(folder).operator()
    with file.open("wb") as out:
        took = seconds(
            lambda: out.writelines(export_campaign(host, campaign_id, Sheet.HISTORY, Months()).chunks)
        )
    return took, peak_megabytes()


def measure(bench):
    campaign, figures = bench.long_history(ROWS), []
    folder = campaign.server.database.file.parent
    for side in (in_margrave, in_pandas):
        file = folder / "history.csv"
        figures.append(in_fresh_process(side, folder, campaign.id, file))
        with file.open("rb") as written:
            assert sum(1 for _ in written) == ROWS + 1
    (took, memory), (pandas_took, pandas_memory) = figures
    against = "`read_sql` and `to_csv`"
    yield Comparison("Time of the export", took, against, pandas_took, Target(most=1))
    yield Comparison("Memory of the export", memory, against, pandas_memory, Target(most=0.25), "MB")
