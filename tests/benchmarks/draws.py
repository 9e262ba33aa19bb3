"""Events.

Medians of months 14 to 18, by when every domain remembers a year of events and as many dilemmas are settled
as are posed. The domains are as two years under stewards leave them, and get that SIZ and army back before
each close, with no revolt. The baseline is the same domains by the book, on fixed plans. A close includes the
next month's draws. The pages are of 1,000 domains, of which 100 have a player.
"""

from dataclasses import replace
from statistics import median

from domains.services.core.transactions import writing
from domains.storage.queries.domains import load_campaign_domains, update_domains
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.benchmarks.figures import Comparison, Table, Target
from tests.benchmarks.steward_close import DOMAINS, FIXED, on_plans, settled
from tests.benchmarks.timing import seconds
from tests.support.cast import Client, Web
from tests.support.reader import Reader, invitation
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


def pages(bench, domains):
    campaign = found(open_server(bench.folder()), on_plans(domains, FIXED), players=100, preset="frontier")
    for month in range(1, 5):
        close_afresh(campaign, month)
    web = Web()
    web.serve(campaign.server)
    gm, path = Client(web, campaign.gm_token), f"/campaigns/{campaign.id}"
    gm.id, campaign.web = gm.get(path)["you"]["id"], web
    reader = Reader(web)
    reader.open(invitation(campaign, gm)).submit("Join the campaign")
    posed = gm.get(f"{path}/dilemmas?limit=1")["items"][0]["domain_id"]
    for end in ("", "/draws", "/hooks", "/dilemmas", "/coming", f"/domains/{posed}"):
        took = median(seconds(web.send, reader.client, "GET", path + end) for _ in range(5))
        yield f"The page `{end.replace(posed, '{d}') or '/'}`", f"{1000 * took:.0f} ms"
    for end in ("/desk", "/draws", "/dilemmas.csv"):
        yield f"`GET {end}`", f"{1000 * median(seconds(gm.raw, 'GET', path + end) for _ in range(5)):.0f} ms"
    web.close()
    campaign.server.database.close()


def measure(bench):
    domains = [garrisoned(bench.chance, each) for each in random_domains(bench.chance, DOMAINS)]
    domains = settled(bench.chance, on_plans(domains, (WEALTH, GROWTH)))
    domains = [each.with_holdings(revolts=()) for each in domains]
    book, events, stewards = closes(bench, domains)
    yield Comparison(f"A close of {DOMAINS:,} domains with events", events, "by the book", book)
    yield Comparison("With events and stewards", stewards, "by the book", book, Target(most=2))
    yield Table(("What", "Median"), list(pages(bench, domains[:1_000])))
