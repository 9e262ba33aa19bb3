"""Two maps that differ in every hex that Sam does not know give Sam the same bytes.

The test of all secrets leaves room for watches to grow. Here nothing moves, so the difference begins at
the edge of the fog, and Sam also asks for routes and tiles that lead into it.
"""

import re
from itertools import product

from domains.rules.realm.map.grid import Grid, HexText
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import PLAINS, Ground, Terrain
from tests.guards.addresses import addresses, readable_routes
from tests.guards.walker import Walker
from tests.support.databases import on_both_if_asked
from tests.support.maps import give_map, known, place, reveal

pytestmark = on_both_if_asked

_OF_THE_MAP = re.compile(r"map|site|expedition|sighting|march|roster|search|domains$|(domain|campaign)_id}$")
#: Explored; seen; an island in the fog; its unknown neighbour; on one map only; on neither.
_ASKED = "0603", "0703", "0903", "0904", "2525", "7070"


def redraw(world, side, states):
    """Open plains, which are a way to the island, or a larger waste that cannot be crossed."""
    fill = (PLAINS, Terrain("slag", Ground.NONE, "#123456"))[side]
    span = range(1, (21, 41)[side])
    fogged = [it for it in map(Hex._make, product(span, span)) if it.name not in states]
    fogged += [Hex(0, 30), Hex(30, 0)] * side
    hexes = dict.fromkeys(fogged, fill) | dict.fromkeys(map(Hex.named, states), PLAINS)
    words = ("Soon", "Poison")[side]
    texts = {it: HexText(words, words) for it in hexes if states.get(it.name) != "explored"}
    texts |= {Hex.named(name): HexText(gm_text=words) for name in states if states[name] == "explored"}
    give_map(world, Grid.of(hexes, roads=fogged * side, rivers=fogged * side), texts)
    place(world, world.mistkeep, ("1717", "3030")[side])


def questions(world, sam):
    for route in filter(_OF_THE_MAP.search, readable_routes(world)):
        yield from (sam.send("GET", address) for address in addresses(world, route, sam.choices))
    api = f"/api/v1{world.path}/map"
    for name in _ASKED:
        yield sam.send("GET", f"{api}/route?from=0303&to={name}&who=party")
        yield sam.send("GET", f"{world.path}/map?hex={name}")
        yield sam.send("POST", f"{api}/measure", json={"hexes": ["0603", name]})
        road = {"structure": "road", "route": ["0603", name]}
        yield sam.send("POST", f"/api/v1/domains/{world.saltmarch}/projects/quote", json=road)
    for x, y in product(range(3), repeat=2):
        yield sam.send("GET", f"{api}/tile.webp?zoom=5&x={x}&y={y}")


def test_a_player_cannot_tell_two_maps_apart_by_what_the_fog_covers(world, chance):
    world.gm.patch(world.path, {"open_books": True})
    reveal(world, ["0903", "1005"], "seen")
    sam, start, got = Walker(world, world.sam), world.rows(), []
    states = {name: each["state"] for name, each in known(world, world.sam).items()}
    for side in (0, 1):
        world.restore(start)
        redraw(world, side, states)
        chance.seed("look")
        replies = list(questions(world, sam))
        assert [it.request.url for it in replies if it.is_server_error] == []
        got.append(
            [(str(it.request.url), it.status_code, it.headers.multi_items(), it.content) for it in replies]
        )

    assert [one[0] for one, other in zip(*got, strict=True) if one != other] == []
    answered = {url.partition("?")[0].rpartition("/")[2] for url, status, _, _ in got[0] if status == 200}
    assert answered >= {"map", "map.csv", "map.svg", "map.png", "tile.webp", "route", "measure", "quote"}
