"""A campaign of release 0.1.0 takes up `frontier` and a map, and plays on."""

from contextlib import closing
from dataclasses import replace

import pytest

from domains.storage.migrate import migrate
from tests.support.armies import enlist, march
from tests.support.cast import HOST_TOKEN, Client
from tests.support.draws import WINDFALL, draws, plant
from tests.support.maps import known, place, reveal
from tests.support.random_campaign import arrive, download, exports, game
from tests.support.reader import Reader
from tests.support.sieges import sieges
from tests.support.travel import down
from tests.upgrades import midcourse

UNDO = {"reason": "A slip", "confirm": True}


@pytest.fixture(params=["database", "archive"])
def table(request, web, server, backend, clock):
    clock.advance(days=3)
    if request.param == "archive":
        yield midcourse.imported(web, midcourse.FOLDER / "archive-midcourse.zip")
        return
    with closing(midcourse.old_database(request.getfixturevalue("empty_url"))) as database:
        migrate(database, None)
        web.serve(replace(server, database=database))
        table = midcourse.recorded_table(web, midcourse.recording_on(backend))
        midcourse.stop_the_skip(table)
        yield table


def calm(table, *domains):
    """No event that the dice drew strikes at this close, and no rebels rise in these domains."""
    for drawn in draws(table):
        table.gm.delete(f"{table.path}/draws/{drawn['id']}")
    for domain in domains:
        table.order(domain, "prosperity")


def test_it_plays_on_with_a_map_events_and_a_siege_and_is_undone_to_the_old_game(table, web):
    gm, path = table.gm, table.path
    domains = {each["name"]: each for each in gm.get(f"{path}/domains")["items"]}
    ashford, crag = domains["Ashford"]["id"], domains["Crag"]["id"]
    robin = Client(web, gm.post(f"{path}/players/{domains['Ashford']['players'][0]['id']}/token")["token"])
    for battle in gm.get(f"{path}/battles")["items"]:
        if not battle["finished"]:
            gm.post(f"{path}/battles/{battle['id']}/finish")
    for waiting in gm.get(f"/domains/{ashford}/marches")["items"]:
        if waiting["awaits"]:
            gm.delete(f"/domains/{ashford}/marches/{waiting['id']}")
    old_history = gm.csv(f"{path}/history.csv")

    calm(table, ashford, crag)
    reader = Reader(web).join(table, Client(web, None, gm.get(path)["you"]["id"]))
    reader.open(f"{path}/house-rules").submit("Take up Frontier")
    table.close()
    assert (table.month, gm.get(f"{path}/house-rules")["preset"]) == (6, "frontier")

    # An army on foot makes 18 hexes of plains in a month, so this one arrives at the second close.
    gm.post(f"{path}/map/blank", {"columns": 6, "rows": 30})
    place(table, ashford, "0201")
    place(table, crag, "0221")
    reveal(table, down(1, 21))
    assert known(table, robin).keys() >= set(down(1, 21))
    gm.post(f"/domains/{ashford}/grants", {"amount": 10**6, "reason": "A war chest"})
    for domain in (ashford, crag):
        gm.patch(f"/domains/{domain}", {"status": "active", "siz": 5, "reason": "A fresh start"})
    enlist(table, crag, 200, "Garrison")
    ordered = march(gm, ashford, "besiege", crag, enlist(table, ashford, 5000, "Besiegers"), supplied=True)
    assert (ordered["route"], ordered["travel"]) == (down(1, 21), 1)
    for _ in range(2):
        calm(table, ashford, crag)
        table.close()
    laid = [(each["target_id"], each["status"], each["began"]) for each in sieges(table, gm)]
    assert laid == [(crag, "open", 7)], table.report(ashford)

    calm(table, ashford, crag)
    plant(table, ashford, WINDFALL)
    before = game(web.server, table.id)
    table.close()
    assert "A chest is ploughed up near Ashford." in table.report(ashford)
    gm.post(f"{path}/months/8/undo", UNDO)
    assert game(web.server, table.id) == before
    assert gm.post(f"{path}/skips", {"months": 3, "stop_at_trouble": False})["closed"] == 3
    table.assert_ledgers_balance()
    for page in ("", "/map", "/gazette", f"/domains/{crag}"):
        reader.open(path + page)
    exports(*arrive(Client(web, HOST_TOKEN), download(table)))

    for month in range(10, 4, -1):
        gm.post(f"{path}/months/{month}/undo", UNDO)
    assert (gm.csv(f"{path}/history.csv"), sieges(table, gm)) == (old_history, [])
    table.close()
    table.assert_ledgers_balance()
