"""Travel.

Routes are for an army on foot, over 200 by 200 hexes of random terrain with a road in one hex of five. Both
sides have their graph already, and Margrave's figure includes the days. Each is the processor time for the
same 20 pairs of hexes, or 5 across the map. The closes are medians over five campaigns of 200 domains on that
map, half of them with a raid of 15 to 35 days, and the baseline has the same months set by hand.
"""

from dataclasses import replace

import networkx as nx

from domains.rules.realm.map.routes import Router
from domains.rules.realm.map.speeds import DAY, Traveller
from domains.rules.realm.marches.routing import army_of, way_between, way_of
from domains.rules.realm.marches.state import Aim, March
from domains.services.core.transactions import writing
from domains.services.map.replacing import replace_map
from seeds.rulebook import standard_rulebook
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.benchmarks.figures import Comparison, Target, faster
from tests.benchmarks.timing import medians, processor_seconds, seconds
from tests.support.routes import graph_of, random_map

SIDE, ARMIES, RULES = 200, 100, standard_rulebook()


def routes(chance, grid):
    graph, router = graph_of(grid, ("army", "foot"), lambda speed: DAY // speed), Router(grid, Traveller())
    land = sorted(max(nx.strongly_connected_components(graph), key=len))
    inland = set(land)

    def apart(distance):
        while True:
            start = chance.choice(land)
            ring = (it for it in grid.orientation.within(start, distance) if it in inland)
            if ends := [it for it in ring if grid.orientation.distance(start, it) == distance]:
                return start, chance.choice(ends)

    def ours(pairs):
        return [way_of(router.route(*each), RULES) for each in pairs]

    def theirs(pairs):
        return [nx.dijkstra_path(graph, *each) for each in pairs]

    def timings(pairs):
        runs = ([processor_seconds(side, pairs) / len(pairs) for side in (ours, theirs)] for _ in range(5))
        return medians(runs)

    across = list(zip(chance.sample(land[:SIDE], 5), chance.sample(land[-SIDE:], 5), strict=True))
    cases = {"across the map": (across, 10)}
    cases |= {f"of {far} hexes": ([apart(far) for _ in range(20)], 1) for far in (40, 10, 7, 5, 3, 2)}
    for what, (pairs, least) in cases.items():
        mine, baseline = timings(pairs)
        yield Comparison(f"A route {what}", mine, "networkx", baseline, faster(least))

    def afresh():
        return Router(grid, Traveller()).route(*across[0])

    mine, baseline = processor_seconds(afresh), processor_seconds(theirs, across[:1])
    yield Comparison("Across the map, with our graph still to build", mine, "networkx", baseline, faster(1))


def raiders(chance, grid, domains):
    """The domains in pairs, of which the first has its orders."""
    hexes = grid.hexes()
    for home, target in zip(domains[::2], domains[1::2], strict=True):
        army, way = army_of(home.holdings.units, (), RULES), None
        while not (way and 15 <= way.days <= 35):
            start = chance.choice(hexes)
            way = way_between(grid, start, chance.choice(grid.orientation.within(start, 50)), army, RULES)
        going = tuple(unit.id for unit in home.holdings.units)
        march = March("m", target.id, Aim.RAID, going, agreed=True, travel=way.closes, way=way)
        yield replace(home, hex=way.hexes[0]).with_holdings(marches=(march,))
        yield replace(target, hex=way.hexes[-1])


def by_hand(domain):
    return domain.with_holdings(marches=tuple(replace(it, way=None) for it in domain.holdings.marches))


def two_closes(bench, grid, domains):
    campaign = found(open_server(bench.folder()), domains, players=12)
    with writing(campaign.server.operator(), campaign.id) as seat:
        replace_map(seat, grid)
    took = [seconds(campaign.close, month) for month in (1, 2)]
    campaign.server.database.close()
    return took


def measure(bench):
    grid = random_map(bench.chance, SIDE, SIDE)
    yield from routes(bench.chance, grid)
    domains = [garrisoned(bench.chance, each) for each in random_domains(bench.chance, 2 * ARMIES)]
    routed = list(raiders(bench.chance, grid, domains))
    cases = routed, list(map(by_hand, routed))
    runs = ([took for each in cases for took in two_closes(bench, grid, each)] for _ in range(5))
    leaving, on_the_road, *baselines = medians(runs)
    closes = {f"at which {ARMIES} armies set out": leaving, f"with {ARMIES} armies on the road": on_the_road}
    for (what, ours), baseline in zip(closes.items(), baselines, strict=True):
        yield Comparison(f"A close {what}", ours, "travel times by hand", baseline, Target(most=1.5))
