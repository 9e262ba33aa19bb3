"""Maps for tests."""

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.terrains import PLAINS
from domains.services.core.server import Caller, token_digest
from domains.services.core.transactions import writing
from domains.services.map.replacing import replace_map


def give_map(table, grid=None, texts=None):
    """By default 20 by 20 hexes of plains."""
    with writing(Caller(table.web.server, token_digest(table.gm.token)), table.id) as seat:
        replace_map(seat, grid or Grid.filled(20, 20, PLAINS), texts)


def place(table, domain_id, name):
    return table.gm.patch(f"/domains/{domain_id}", {"hex": name, "reason": "On the map"})


def reveal(table, hexes, state="explored", **more):
    return table.gm.post(f"{table.path}/map/reveal", {"hexes": list(hexes), "state": state, **more})


def known(table, member):
    """The hexes that the member gets, by name."""
    return {each["hex"]: each for each in member.get(f"{table.path}/map")["hexes"]}
