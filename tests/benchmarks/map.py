"""The map.

Each close is the median of three, on a map of 500 by 500 hexes on which every domain stands and up to 50 are
played. The baseline is the same campaign with no map. Reading is timed with no cache.
"""

from dataclasses import replace
from statistics import median

from domains.rules.realm.map.fog import State
from domains.rules.realm.map.generator.making import generated
from domains.services.core.transactions import reading, writing
from domains.services.map.known import known_map
from domains.services.map.painting import Paint, paint
from domains.services.map.reading import export_map, get_map
from domains.services.map.replacing import replace_map
from domains.services.map.revealing import reveal_by_gm
from domains.storage.queries.map import grid_of, load_grid
from tests.benchmarks.campaign import found, open_server, random_domains
from tests.benchmarks.figures import Comparison, Table
from tests.benchmarks.timing import seconds

SIDE, PLAYERS = 500, 50


def in_a_seat(campaign, transaction, work):
    with transaction(campaign.server.operator(), campaign.id) as seat:
        return work(seat)


def calls(campaign, grid):
    gm, hexes = campaign.server.operator(), grid.hexes()
    stroke = Paint(hexes=[each.name for each in grid.orientation.within(hexes[125_250], 3)], terrain="tundra")

    def read(seat):
        grid_of.cache_clear()
        load_grid(seat.db, campaign.id)

    works = {
        "Storing it": lambda: in_a_seat(campaign, writing, lambda seat: replace_map(seat, grid)),
        "Reading it": lambda: in_a_seat(campaign, reading, read),
        "A stroke of 37 hexes": lambda: paint(gm, campaign.id, stroke),
        "Revealing all": lambda: in_a_seat(campaign, writing, lambda it: reveal_by_gm(it, hexes, State.SEEN)),
        "The known map, with its lands": lambda: in_a_seat(campaign, reading, lambda it: known_map(it).lands),
        "All as JSON": lambda: get_map(gm, campaign.id).model_dump_json(),
        "All as CSV": lambda: list(export_map(gm, campaign.id).chunks),
    }
    return {name: seconds(work) for name, work in works.items()}


def measure(bench):
    grid, times = generated("measured", SIDE, SIDE), {}
    for count in (12, 1_000):
        domains = random_domains(bench.chance, count)
        places = bench.chance.sample(grid.hexes(), count)
        placed = [replace(domain, hex=place) for domain, place in zip(domains, places, strict=True)]
        both = [found(open_server(bench.folder()), each, min(count, PLAYERS)) for each in (placed, domains)]
        times[f"{count:,} domains"] = calls(both[0], grid)
        months = [[seconds(each.close, month) for each in both] for month in (1, 2, 3)]
        ours, plain = map(median, zip(*months, strict=True))
        for each in both:
            each.server.database.close()
        yield Comparison(f"A close of {count:,} domains on the map", ours, "with no map", plain)
    yield Table.of(f"A map of {SIDE * SIDE:,} hexes", times)
