"""Events.

Medians of months 14 to 18, by when every domain remembers a year of events and as many dilemmas are settled
as are posed. The domains are as two years under stewards leave them, and get that SIZ and army back before
each close, with no revolt. The baseline is the same domains by the book, on fixed plans. A close includes the
next month's draws.
"""

from dataclasses import replace
from statistics import median

from domains.services.core.transactions import writing
from domains.storage.queries.domains import load_campaign_domains, update_domains
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.benchmarks.figures import Comparison, Target
from tests.benchmarks.steward_close import DOMAINS, FIXED, on_plans, settled
from tests.benchmarks.timing import seconds
from tests.support.stewards import GROWTH, WEALTH

SETTLING, TIMED = 13, 5


def close_afresh(campaign, month):
    with writing(campaign.server.operator(), campaign.id) as seat:
        now = load_campaign_domains(seat.db, campaign.id)
        fresh = (replace(each, treasury=now[each.id].treasury) for each in campaign.domains)
        update_domains(seat.db, campaign.id, fresh)
    return seconds(campaign.close, month)


def closes(bench, domains):
    cases = ((FIXED, "book"), (FIXED, "frontier"), ((WEALTH, GROWTH), "frontier"))
    campaigns = [
        found(open_server(bench.folder()), on_plans(domains, plans), preset=preset) for plans, preset in cases
    ]
    months = [[close_afresh(each, month) for each in campaigns] for month in range(1, SETTLING + TIMED + 1)]
    for each in campaigns:
        each.server.database.close()
    return map(median, zip(*months[SETTLING:], strict=True))


def measure(bench):
    domains = [garrisoned(bench.chance, each) for each in random_domains(bench.chance, DOMAINS)]
    domains = settled(bench.chance, on_plans(domains, (WEALTH, GROWTH)))
    domains = [each.with_holdings(revolts=()) for each in domains]
    book, events, stewards = closes(bench, domains)
    yield Comparison(f"A close of {DOMAINS:,} domains with events", events, "by the book", book)
    yield Comparison("With events and stewards", stewards, "by the book", book, Target(most=2))
