"""A campaign on a strip of plains, over which an army on foot makes 3 hexes a day and 18 a month."""

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.terrains import PLAINS
from tests.support.maps import give_map, place, reveal


def down(first, last, column=2):
    """The names of these rows of one column."""
    return [f"{column:02}{row:02}" for row in range(first, last + 1)]


def on_the_road(table, apart=20):
    """Ashford is in 0201 and Saltmarch down that column, which all have explored. Each watches 2 hexes."""
    give_map(table, Grid.filled(12, 60, PLAINS))
    place(table, table.ashford, "0201")
    place(table, table.saltmarch, f"02{1 + apart:02}")
    reveal(table, down(1, 1 + apart))
    return table


def paint(table, hexes, **brush):
    return table.gm.post(f"{table.path}/map/paint", {"hexes": list(hexes), **brush})


def sightings(table, member):
    return member.get(f"{table.path}/sightings")["items"]
