"""Guests and joiners at a siege: what they are shown and told, and the relief that an ally sends."""

import pytest

from tests.support.armies import army, enlist, march
from tests.support.reader import Reader
from tests.support.sieges import choose, close_with_hunger, give_wall, lay_siege, order_siege, siege_of
from tests.support.treaties import ALLIANCE, bind


def besiege_the_host(t):
    """Fen's 100 camp before Ashford, which has 10 of its own and 20 guests from Saltmarch."""
    guests = march(t.sam, t.saltmarch, "aid", t.ashford, enlist(t, t.saltmarch, 20, "Guests"), stay=True)
    t.close()
    return guests, lay_siege(t, t.fen, t.ashford)


def send_relief(t, **order):
    """So many that the besiegers can do nothing to them."""
    return march(t.sam, t.saltmarch, "aid", t.ashford, enlist(t, t.saltmarch, 20_000, "Relief"), **order)


def stages(t):
    return {it["id"]: it["stage"] for it in t.sam.get(f"/domains/{t.saltmarch}/marches")["items"]}


def report(t, domain_id):
    return t.gm.get(f"/domains/{domain_id}/reports/{t.month - 1}")["text"]


@pytest.mark.parametrize("choice", ["hold", "sally"])
def test_an_ally_with_guests_inside_can_send_relief(t, choice):
    guests, siege = besiege_the_host(t)
    send_relief(t)
    choose(t.robin, t.ashford, siege, choice)
    close_with_hunger(t, t.ashford)
    assert siege_of(t, t.ashford)["status"] == "lifted"
    assert stages(t) == {guests["id"]: "staying"}
    assert {it["name"] for it in army(t, t.saltmarch)["units"]} == {"Guests", "Relief"}
    told = report(t, t.saltmarch)
    assert ("The siege of Ashford is lifted" in told, told.count("Battle:")) == (True, 1)


def test_guests_bar_more_guests_and_relief_bars_more_relief(t):
    besiege_the_host(t)
    again = {"target_id": t.ashford, "aim": "aid", "unit_ids": [enlist(t, t.saltmarch, 5, "More")]}
    t.sam.post(f"/domains/{t.saltmarch}/marches", again | {"stay": True}, expect=422)
    send_relief(t)
    t.sam.post(f"/domains/{t.saltmarch}/marches", again, expect=422)


def test_a_sally_at_the_table_holds_both_the_guests_and_the_relief(t):
    guests, siege = besiege_the_host(t)
    relief, fights = send_relief(t), f"{t.path}/sieges/{siege['id']}/battles"
    battle = t.gm.post(fights, {"fight": "sally", "at_the_table": True})
    for each in (guests, relief):
        refused = t.sam.delete(f"/domains/{t.saltmarch}/marches/{each['id']}", expect=409)
        assert "battle" in refused["detail"]
    stale = {"Margrave-Shown": '{"heads": [100, 30]}'}
    assert "not finished" in t.gm.post(fights, {"fight": "assault"}, headers=stale, expect=422)["detail"]
    t.gm.post(f"{t.path}/battles/{battle['id']}/finish", {})
    assert stages(t) == {guests["id"]: "staying"}


def test_a_guests_overview_has_the_siege_for_its_rulers_alone(t, robin, sam):
    besiege_the_host(t)
    t.gm.patch(t.path, {"open_books": True})
    overview = f"{t.path}/domains/{t.saltmarch}"
    page = sam.open(overview)
    assert "At the siege of Ashford" in page.text
    assert "Saltmarch has 20 troops inside, and Ashford chooses" in page.follow("The siege").text
    assert "siege of Ashford" not in robin.open(overview).text


def test_a_joiner_is_shown_the_siege_and_told_how_it_ends(t, sam):
    give_wall(t, t.fen)
    enlist(t, t.fen, 50)
    march(t.gm, t.ashford, "besiege", t.fen, enlist(t, t.ashford, 400), terms="fealty")
    march(t.gm, t.saltmarch, "join", t.fen, enlist(t, t.saltmarch, 200))
    t.close()
    assert "Saltmarch has 200 troops in the camp" in sam.open(f"{t.path}/domains/{t.saltmarch}").text
    choose(t.kit, t.fen, siege_of(t, t.fen), "surrender")
    t.close()
    assert "The siege of Fen is over: the defenders surrender, and swear fealty." in report(t, t.saltmarch)


def test_the_page_names_a_joiner_to_the_defender_once_that_tells_no_secret(t, web):
    order_siege(t, t.ashford, t.fen)
    march(t.gm, t.saltmarch, "join", t.fen, enlist(t, t.saltmarch, 200))
    t.close()
    path = f"{t.path}/sieges/{siege_of(t, t.fen)['id']}"
    assert [each.get(path)["joiners"] for each in (t.robin, t.kit)] == [["Saltmarch"], []]
    bind(t, t.ashford, t.saltmarch, ALLIANCE)
    assert "Troops from Saltmarch have joined the camp." in Reader(web).join(t, t.kit).open(path).text
    t.gm.patch(f"/domains/{t.saltmarch}", {"hidden": True, "reason": "A mist"})
    assert t.kit.get(path)["joiners"] == []


def test_at_the_table_too_a_joiner_stands_aside_from_its_own_rulers_camp(t):
    siege = lay_siege(t, t.domain("Second", player_id=t.sam.id), t.fen)
    raid = march(t.gm, t.ashford, "raid", t.fen, enlist(t, t.ashford, 400))
    march(t.gm, t.saltmarch, "join", t.fen, enlist(t, t.saltmarch, 200))
    challenge = {"fight": "challenge", "march_id": raid["id"]}
    assert "joiners" not in t.gm.post(f"{t.path}/sieges/{siege['id']}/battles", challenge)
