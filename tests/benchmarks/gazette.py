"""The gazette.

The services, in played campaigns. The player was last here before the first close.
"""

from datetime import timedelta
from functools import partial

from domains.services.core.transactions import writing
from domains.services.gazette.catch_up import catch_up
from domains.services.gazette.reading import export_markdown, get_gazette
from domains.services.gazette.story import story_so_far
from domains.services.gazette.visits import Visit, note_visit
from domains.services.journal.reading import Months
from domains.storage.queries.matching import first_matching
from domains.storage.tables.gazette import VisitRow
from tests.benchmarks.bench import TABLE
from tests.benchmarks.figures import Table
from tests.benchmarks.timing import usual_seconds

SIZES = {
    "12 domains, month 3": (TABLE, 2),
    "12 domains, month 600": (TABLE, 599),
    "1,000 domains, month 13": (1_000, 12),
}


def times(campaign, closed):
    asked = campaign.server.caller(campaign.tokens[0]), campaign.id
    note_visit(*asked, Visit(caught_up=True))
    found = {"Catch up on nothing": usual_seconds(partial(catch_up, *asked))}
    with writing(*asked) as seat:
        visit = first_matching(seat.db, VisitRow, campaign_id=campaign.id)
        visit.here_at, visit.here_line = visit.here_at - timedelta(days=1), 0
    work = {
        "Catch up on every month": partial(catch_up, *asked),
        "The latest gazette": partial(get_gazette, *asked, closed),
        "The first gazette": partial(get_gazette, *asked, 1),
        "The story so far": partial(story_so_far, *asked),
        "Every gazette as Markdown": lambda: list(export_markdown(*asked, Months()).chunks),
    }
    return found | {name: usual_seconds(each) for name, each in work.items()}


def measure(bench):
    columns = [times(bench.campaign(size), size[1]) for size in SIZES.values()]
    yield Table(("What", *SIZES), [(name, *(each[name] for each in columns)) for name in columns[0]])
