"""A page asks the database as often in a long, wide campaign as in a young, small one."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event

from tests.guards.addresses import addresses
from tests.guards.routes import pages
from tests.guards.world import World
from tests.support.armies import enlist, march
from tests.support.reader import Reader


class WideWorld(World):
    """The same present, after many more domains, players and months."""

    def _live_the_past(self):
        for number in range(12):
            player = self.player(f"Player {number}")
            home = self.domain(
                f"March {number}", 3, 90_000, player_ids=[player.id, self.robin.id][: number % 3]
            )
            self.gm.post(f"/domains/{home}/projects", {"structure": "tower"})
            self.gm.post(f"/domains/{home}/effects", {"name": "Rain", "months": 99, "growth_roll": 1})
            self.gm.put(f"/domains/{home}/plan", {"sequence": [{"focus": "prosperity"}]})
            self.gm.post(f"{self.path}/notes", {"text": "News", "visibility": "public", "domain_id": home})
            self.gm.put(
                f"/domains/{home}/throne", {"ruler_id": self.characters.make(f"Lord {number}", player)}
            )
            march(self.gm, home, "raid", self.unktar, enlist(self, home, 10), travel=number % 2)
            self.gm.post(f"{self.path}/skips", {"months": 2, "stop_at_trouble": False})
        super()._live_the_past()


@contextmanager
def statements(engine):
    sent = []

    def note(_connection, _cursor, statement, *_):
        sent.append(statement)

    event.listen(engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        event.remove(engine, "before_cursor_execute", note)


def counts(world, role):
    web, found = world.web, {}
    browser = Reader(web).join(world, getattr(world, role)).client
    # The first page fills the server's stores of rulebooks and of maps.
    web.send(browser, "GET", f"{world.path}/map")
    for route in pages(web.app, "GET"):
        for number, address in enumerate(addresses(world, route, {})):
            with statements(web.server.database.engine) as sent:
                status = web.send(browser, "GET", address).status_code
            found[route, number] = status, len(sent)
    return found


@pytest.mark.parametrize("role", ["gm", "robin"])
def test_no_page_makes_more_queries_in_a_larger_campaign(world, web, role):
    # With only one domain, a player's first page is a redirect to it.
    world.domain("Highmoor", player_id=world.robin.id)
    small, large = counts(world, role), counts(WideWorld(web), role)
    assert any(count for _, count in small.values())
    assert {page: (small[page], large[page]) for page in small if small[page] != large[page]} == {}
