"""SIGKILL during the calls that write many rows at once. ``kills.py`` says when."""

import pytest

from tests.faults.kills import kills_of_one_commit, unacknowledged
from tests.support.cast import Client, Table
from tests.support.event_table import events, sheet
from tests.support.maps import known
from tests.support.operating_systems import on_unix
from tests.support.travel import down

pytestmark = on_unix

#: Wide enough to be stored in several patches.
COLUMNS, ROWS = 99, 10
HEXES = [name for column in range(1, COLUMNS + 1) for name in down(1, ROWS, column)]
TERRAINS, STATES = ("plains", "forest", "hills"), ("seen", "explored", "unknown")


class LargeWrite:
    """``write`` makes the calls from number 1 on. ``found`` must be what is ``expected`` after the last."""

    def __init__(self, table):
        self.table, self.path = table, table.path
        table.gm.post(f"{self.path}/map/blank", {"columns": COLUMNS, "rows": ROWS})

    def prepare(self, gm, number):
        """Any call that must come first."""


class MapImport(LargeWrite):
    def write(self, gm, number):
        terrain = TERRAINS[number % 3]
        lines = (f'{name} {terrain} {"ruin" * name.endswith("01")} "Map {number}"' for name in HEXES)
        gm.post(f"{self.path}/map/import", content="\n".join(lines))

    def found(self):
        hexes = known(self.table, self.table.gm).values()
        sites = self.table.gm.csv(f"{self.path}/sites.csv")
        return {(each["terrain"], each["name"] or "") for each in hexes}, len(sites)

    def expected(self, number):
        return ({(TERRAINS[number % 3], f"Map {number}")}, COLUMNS) if number else ({("plains", "")}, 0)


class Reveal(LargeWrite):
    def write(self, gm, number):
        gm.post(f"{self.path}/map/reveal", {"hexes": HEXES, "state": STATES[(number - 1) % 3]})

    def found(self):
        seen = known(self.table, self.table.robin)
        return {seen[name]["state"] if name in seen else "unknown" for name in HEXES}

    def expected(self, number):
        return {STATES[(number - 1) % 3]}


class Expedition(LargeWrite):
    def write(self, gm, number):
        loot = [{"amount": 10, "to": domain} for domain in (self.table.ashford, self.table.saltmarch)]
        way = down(1, ROWS, min(number, COLUMNS))
        gm.post(f"{self.path}/expeditions", {"title": "South", "way": way, "others": ["Ada"], "loot": loot})

    def found(self):
        table = self.table
        explored = [each for each in known(table, table.robin).values() if each["state"] == "explored"]
        treasuries = [table.books(domain)["treasury"] for domain in (table.ashford, table.saltmarch)]
        return len(table.gm.csv(f"{self.path}/expeditions.csv")), len(explored), treasuries

    def expected(self, number):
        return number, min(number, COLUMNS) * ROWS, [5000 + 10 * number] * 2


class Answer(LargeWrite):
    def __init__(self, table):
        super().__init__(table)
        self.ask(table.robin)

    def prepare(self, gm, number):
        if number > 1:
            self.ask(Client(gm.web, self.table.robin.token))

    def ask(self, robin):
        self.asked = robin.post(f"/domains/{self.table.ashford}/petitions", {"text": "Dwarves"})["id"]

    def write(self, gm, _number):
        outcomes = [{"money": 10}, {"troops": 3}, {"reveal": {"hexes": HEXES[::5]}}, {"news": "They come."}]
        gm.post(f"{self.path}/petitions/{self.asked}/answer", {"text": "So be it", "outcomes": outcomes})

    def found(self):
        petitions = self.table.gm.get(f"{self.path}/petitions?limit=1000")["items"]
        books = self.table.books(self.table.ashford)
        revealed = len(known(self.table, self.table.robin))
        answered = sum(each["status"] == "answered" for each in petitions)
        return answered, books["treasury"], books["troops"], revealed

    def expected(self, number):
        return number, 5000 + 10 * number, 3 * number, len(HEXES[::5]) * bool(number)


class EventTableImport(LargeWrite):
    def __init__(self, table):
        super().__init__(table)
        self.write(table.gm, 0)

    def write(self, gm, number):
        rows = ({"Title": title, "Text": "It comes."} for title in self.expected(number))
        gm.post(f"{self.path}/event-table/import", content=sheet(*rows))

    def found(self):
        return {each["title"] for each in events(self.table).values()}

    def expected(self, number):
        return {f"Omen {row} of table {number}" for row in range(200)}


WRITES = {
    "map": MapImport,
    "reveal": Reveal,
    "expedition": Expedition,
    "answer": Answer,
    "event table": EventTableImport,
}


@pytest.mark.parametrize("kind", WRITES)
def test_it_is_written_entirely_or_not_at_all(web, doomed, chance, kind):
    for fatal in kills_of_one_commit(kind, chance, 20):
        table, done = Table(web, preset="frontier"), 0
        work = WRITES[kind](table)
        with doomed(table.gm.token, fatal) as gm:
            while True:
                work.prepare(gm, done + 1)
                work.write(gm, done + 1)
                done += 1
        assert work.found() in [work.expected(done + more) for more in unacknowledged(fatal)]
        table.assert_ledgers_balance()
