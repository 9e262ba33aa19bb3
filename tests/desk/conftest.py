"""A campaign in month 2 with one of everything on the desk, each an hour younger than the last."""

import pytest

from tests.support.armies import enlist, march, shoot_at, stir_up
from tests.support.cast import Table
from tests.support.characters import WEAKLING


@pytest.fixture
def table(web):
    return Table(web, house_rules={"revolts": "gm"})


@pytest.fixture
def crowded(table, characters, clock):
    fen, moor, keep = table.domain("Fen", hidden=True), table.domain("Moor"), table.domain("Keep")
    enlist(table, fen, 2000)
    stir_up(table, fen)

    def leave_no_heir():
        lord = characters.make("Old Wat")
        table.gm.put(f"/domains/{moor}/throne", {"ruler_id": lord})
        table.gm.post(characters.path(lord, "/death"), {"reason": "Old age"})

    def begin_a_battle():
        band = {"troops": [{"count": 50, "kit": ["spear"]}]}
        table.gm.post(f"{table.path}/battles", {"attacker": band, "defender": band, "at_the_table": True})

    deeds = [
        lambda: table.robin.post(f"/domains/{table.ashford}/petitions", {"text": "We seek the lost mine."}),
        lambda: table.sam.post(characters.all, {"name": "Bram", "system": "itdr"}),
        lambda: march(table.robin, table.ashford, "raid", moor, enlist(table, table.ashford, 100)),
        leave_no_heir,
        lambda: characters.start(characters.make("Cole"), characters.make("Dana"), run_to_end=True),
        begin_a_battle,
        lambda: shoot_at(table, keep, characters.command(keep, "Ada", WEAKLING)),
        lambda: table.sam.post(f"/domains/{table.saltmarch}/letters", {"to": moor, "text": "Peace?"}),
    ]
    for deed in deeds:
        clock.advance(hours=1)
        deed()
    return table
