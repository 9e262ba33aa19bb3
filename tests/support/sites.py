"""Sites, expeditions and holds for tests, by the API."""

from tests.support.maps import give_map, place

#: They never hurt anybody much, and a large army always beats them.
RATS = {"name": "Rats", "count": 2}
#: No handful of conscripts ever beats them.
GIANTS = {"name": "Giants", "count": 500, "tier": "champion", "kit": ["axe"], "traits": {"fearless": True}}


def settle(table, **rules):
    """A map of 20 by 20 plains. Ashford stands in 0303 and Saltmarch in 1717, and each sees 2 hexes."""
    if rules:
        table.gm.patch(f"{table.path}/house-rules", {"rules": rules})
    give_map(table)
    place(table, table.ashford, "0303")
    place(table, table.saltmarch, "1717")
    return table


def add_site(table, name="Black Caves", hex="0305", kind="lair", **fields):
    """Its id."""
    return table.gm.post(f"{table.path}/sites", {"name": name, "hex": hex, "kind": kind, **fields})["id"]


def site(table, site_id, by=None, expect=None):
    return (by or table.gm).get(f"{table.path}/sites/{site_id}", expect=expect)


def change_site(table, site_id, expect=None, **fields):
    return table.gm.patch(f"{table.path}/sites/{site_id}", fields, expect=expect)


def states(table, member):
    """Those of the sites that the member knows, by name."""
    return {each["name"]: each["state"] for each in member.get(f"{table.path}/sites")["items"]}


def outing(**fields):
    """It goes south from Ashford, for four hexes."""
    way = ["0303", "0304", "0305", "0306", "0307"]
    return {"title": "South", "way": way, "others": ["Ada"], **fields}


def record(table, expect=None, **fields):
    return table.gm.post(f"{table.path}/expeditions", outing(**fields), expect=expect)


def correct(table, expedition, expect=None, **fields):
    return table.gm.put(f"{table.path}/expeditions/{expedition['id']}", outing(**fields), expect=expect)


def ask_for_hold(table, by, name="Newhold", hex="0307", expect=None, **fields):
    return by.post(f"{table.path}/holds", {"name": name, "hex": hex, **fields}, expect=expect)


def undo(table):
    table.gm.post(f"{table.path}/months/{table.month - 1}/undo", {"reason": "Again", "confirm": True})
