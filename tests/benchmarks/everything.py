"""Everything on at once.

Processor time of the first four closes of a `frontier` campaign of 10,000 domains on 200 by 200 hexes. Each
has a steward or a stance, one to six units and a building or a fort, and one in four is building. A thousand
are besieged by a thousand others, and 100 armies set out on raids of 15 to 35 days. Of the rest, one in ten
is a raider or a conqueror, and each has a liege and a peace. There are 1,000 sites, 100 clocks and 100
players. Each baseline is the same campaign without the thing that it names. The small campaign has a tenth
of everything but the map. Memory is the most that Python allocates during a fifth close.
"""

from dataclasses import replace
from functools import partial

from domains.rules.realm.construction.state import Date, Project, ProjectStage, ProjectTerms, Works
from domains.rules.realm.map.terrains import Ground
from domains.rules.realm.treaties.state import Treaties
from domains.rules.realm.world import World
from domains.services.core.transactions import reading, writing
from domains.services.map.replacing import replace_map
from domains.services.sites.editing import add_sites
from domains.storage.queries.world import load_world
from tests.benchmarks.bench import HUGE
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.benchmarks.close import rolling_clocks
from tests.benchmarks.figures import Comparison, Table, Target
from tests.benchmarks.sieges import with_armies
from tests.benchmarks.sites import sites_at
from tests.benchmarks.stances import warlike
from tests.benchmarks.steward_close import FIXED, on_plans
from tests.benchmarks.timing import megabytes, processor_seconds
from tests.benchmarks.travel import SIDE, by_hand, raiders
from tests.benchmarks.treaties import oaths_and_peaces
from tests.support.routes import random_map
from tests.support.stewards import GROWTH, WEALTH

MONTHS = 1, 2, 3, 4
STRUCTURES = "fort", "tower", "house", "trading post", "noble estate", "abbey"
BEGUN = Project("p2", "Tower", ProjectTerms("tower", 0, 700), ProjectStage.BUILDING, started=Date(1, 1))


class Frontier:
    """One world, from which the campaign and its baselines are all founded."""

    def __init__(self, chance, count):
        self.grid = grid = random_map(chance, SIDE, SIDE)
        land = [each for each in grid.hexes() if grid.terrain_at(each).ground is not Ground.NONE]
        places = chance.sample(land, count + count // 10)
        domains = [settled(chance, each, places.pop()) for each in random_domains(chance, count)]
        domains = on_plans(domains, (WEALTH, GROWTH))
        besieging, marching = count // 5, count // 5 + count // 50
        rest = [warlike(*each) for each in enumerate(domains[marching:])]
        self.domains = [*domains[:besieging], *raiders(chance, grid, domains[besieging:marching]), *rest]
        self.treaties = Treaties(oaths_and_peaces([each.id for each in rest]))
        self.sites = sites_at(places)

    def found(self, bench, *, sieges=True, stewards=True, ways=True):
        domains, hundredth = with_armies(self.domains, sieges), len(self.domains) // 100
        if not stewards:
            fixed = on_plans(domains, FIXED)
            domains = [new if old.holdings.plan else old for old, new in zip(domains, fixed, strict=True)]
        domains = domains if ways else list(map(by_hand, domains))
        campaign = found(open_server(bench.folder()), domains, hundredth, "frontier" if stewards else "book")
        with writing(campaign.server.operator(), campaign.id) as seat:
            replace_map(seat, self.grid)
            add_sites(seat, self.sites)
            clocks = rolling_clocks(domains[-1], hundredth)
            seat.save_world(World({}), World({}, treaties=self.treaties, clocks=clocks))
        return campaign


def settled(chance, domain, place):
    built = Project(
        "p1",
        "Hall",
        ProjectTerms(chance.choice(STRUCTURES), 0, 1),
        ProjectStage.FINISHED,
        finished=Date(0, 1),
    )
    works = Works((BEGUN,) * (chance.random() < 0.25), (built,))
    # Conquests mix the units of two domains, so each needs an id of its own.
    units = garrisoned(chance, domain).holdings.units
    return replace(domain, hex=place).with_holdings(units=units, works=works)


def going_on(campaign):
    with reading(campaign.server.operator(), campaign.id) as seat:
        world = load_world(seat.db, campaign.id)
    held = [each.holdings for each in world.active()]
    return {
        "Active domains": len(held),
        "Open sieges": len(world.sieges),
        "Armies on the road": sum(bool(it.way and it.away) for each in held for it in each.marches),
        "Domains in revolt": sum(bool(each.revolts) for each in held),
        "Domains with stragglers": sum(bool(each.stragglers) for each in held),
        "Events to come": len(world.draws),
        "Dilemmas": len(world.dilemmas),
    }


def measure(bench, count=HUGE):
    found_without = partial(Frontier(bench.chance, count).found, bench)
    large, baselines = (
        found_without(),
        [found_without(**{it: False}) for it in ("stewards", "ways", "sieges")],
    )
    small, warming = (Frontier(bench.chance, count // 10).found(bench) for _ in range(2))
    # The first close in a process loads libraries and fights the stewards' trial battles. Whatever is
    # learnt later is paid for by the campaign that is judged, since it closes before its baselines.
    warming.close(1)
    campaigns = [large, small, *baselines]
    closes, counts = [], {}
    for month in MONTHS:
        closes.append([processor_seconds(each.close, month) for each in campaigns])
        counts[f"After month {month}"] = going_on(large)
    for month, (ours, _, book, no_ways, peace) in zip(MONTHS, closes, strict=True):
        what = f"Month {month}, with everything on"
        yield Comparison(what, ours, "by the book, on fixed plans", book, Target(most=2))
        yield Comparison(what, ours, "travel times by hand", no_ways, Target(most=1.5))
        yield Comparison(what, ours, "with no sieges", peace, Target(most=2))
    what, tenth = f"{count:,} domains with everything on", f"{count // 10:,} domains"
    more, less, *_ = map(sum, zip(*closes, strict=True))
    yield Comparison(f"{what}, time of all four closes", more, tenth, less, Target(most=12))
    less, more = (megabytes(each.close, MONTHS[-1] + 1) for each in (small, large))
    yield Comparison(f"{what}, memory", more, tenth, less, Target(most=12), "MB")
    yield Table.of("What goes on", counts)
    for each in (*campaigns, warming):
        each.server.database.close()
