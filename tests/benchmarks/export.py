"""Export of a million history rows.

Each side writes the same rows to a file, in a process of its own. Memory is the whole process's peak.
The API's figure is a GM's download from a real server. `units.csv` is that of 10,000 domains.
"""

import sqlite3
from contextlib import closing

import pandas as pd

from tests.benchmarks.figures import Comparison, Target, faster
from tests.benchmarks.timing import in_fresh_process, peak_megabytes, seconds, timed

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


def downloaded(live, campaign, name):
    """The seconds that it takes, and its number of rows."""
    path, token = f"/api/v1/campaigns/{campaign.id}/{name}", f"Bearer {campaign.gm_token}"
    took, reply = timed(lambda: live.request("GET", path, headers={"Authorization": token}))
    return took, reply.raise_for_status().content.count(b"\r\n") - 1


def measure(bench):
    from tests.benchmarks.bench import serving

    campaign, figures = bench.long_history(ROWS), []
    folder = campaign.server.database.file.parent
    for side in (in_margrave, in_pandas):
        file = folder / "history.csv"
        figures.append(in_fresh_process(side, folder, campaign.id, file))
        with file.open("rb") as written:
            assert sum(1 for _ in written) == ROWS + 1
    with serving(campaign) as live:
        served, rows = downloaded(live, campaign, "history.csv")
        units_took, units = downloaded(live, campaign, "units.csv")
    assert rows == ROWS
    (took, memory), (pandas_took, pandas_memory) = figures
    against = "`read_sql` and `to_csv`"
    yield Comparison("Time of the export", took, against, pandas_took, faster(2))
    yield Comparison("The same through the API", served, against, pandas_took, faster(2))
    yield Comparison("Memory of the export", memory, against, pandas_memory, Target(most=0.25), "MB")
    each, history = units_took / units * 1e6, served / ROWS * 1e6
    yield Comparison("A row of `units.csv`", each, "a row of the history", history, Target(most=1), "µs")
