"""Allies in Chromium."""

from tests.support.armies import enlist, march
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


def test_the_pages_of_allies_fit_and_can_be_read(t, tour):
    march(t.gm, t.saltmarch, "aid", t.ashford, enlist(t, t.saltmarch, 150, "Marshmen"), stay=True)
    march(t.gm, t.ashford, "conquer", t.fen, enlist(t, t.ashford, 400), travel=2)
    t.close()
    asked = march(t.sam, t.saltmarch, "join", t.fen, enlist(t, t.saltmarch, 200, "Riders"))
    ashford, saltmarch = (f"{t.path}/domains/{each}" for each in (t.ashford, t.saltmarch))
    tour(t.robin, {"allies-asked": ashford, "allies-army": f"{ashford}/army"})
    t.gm.post(f"/domains/{t.ashford}/marches/{asked['id']}/answer", {"agree": True})
    enlist(t, t.saltmarch, 50, "Guard")
    tour(t.sam, {"allies-marches": f"{saltmarch}/marches"})
