"""Sites and expeditions.

Every domain stands on a map of 200 by 200 hexes and draws events, and a fifth of the sites are lairs.
Each close is the median of three, and its baseline is the same campaign with no sites.
"""

from dataclasses import replace
from itertools import cycle
from statistics import median

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.terrains import PLAINS
from domains.rules.realm.sites.state import SiteKind
from domains.services.core.transactions import writing
from domains.services.expeditions.recording import record_expedition
from domains.services.expeditions.requests import NewExpedition
from domains.services.house_rules.changes import HouseRuleChange, change_house_rules
from domains.services.map.replacing import replace_map
from domains.services.sites.editing import NewSite, add_sites
from domains.services.sites.reading import SiteFilter, WhichSites, export_sites, list_sites
from tests.benchmarks.campaign import found, open_server, random_domains
from tests.benchmarks.figures import Comparison, Table
from tests.benchmarks.timing import seconds

GRID = Grid.filled(200, 200, PLAINS)
TRIP = NewExpedition(title="South", way=[f"05{row:02}" for row in range(1, 41)], others=["Ada"])


def sites_at(places):
    return [
        NewSite(name=f"Site {number}", kind=kind, hex=at.name, garrison=[{"count": 20}])
        for number, (at, kind) in enumerate(zip(places, cycle(SiteKind)))
    ]


def campaign_with(bench, domains, sites):
    campaign = found(open_server(bench.folder()), domains, min(len(domains), 50))
    gm = campaign.server.operator()
    with writing(gm, campaign.id) as seat:
        replace_map(seat, GRID)
        add_sites(seat, sites)
    change_house_rules(gm, campaign.id, HouseRuleChange(rules={"event_die": 6}))
    return campaign


def calls(campaign):
    gm = campaign.server.operator()
    works = {
        "Listing 100": lambda: list_sites(gm, campaign.id, SiteFilter()),
        "All as CSV": lambda: list(export_sites(gm, campaign.id, WhichSites()).chunks),
        "An expedition of 40 hexes": lambda: record_expedition(gm, campaign.id, TRIP),
    }
    return {name: seconds(work) for name, work in works.items()}


def measure(bench):
    hexes, times = GRID.hexes(), {}
    for count, many in ((12, 100), (1_000, 10_000)):
        places = bench.chance.sample(hexes, count + many)
        domains = [replace(it, hex=places.pop()) for it in random_domains(bench.chance, count)]
        both = [campaign_with(bench, domains, each) for each in (sites_at(places), [])]
        months = [[seconds(each.close, month) for each in both] for month in (1, 2, 3)]
        times[f"{many:,} sites"] = calls(both[0])
        for each in both:
            each.server.database.close()
        ours, plain = map(median, zip(*months, strict=True))
        yield Comparison(f"A close of {count:,} domains among {many:,} sites", ours, "with none", plain)
    yield Table.of("Sites and expeditions", times)
