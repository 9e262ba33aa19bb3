import pytest

from tests.support.armies import army, enlist, march
from tests.support.maps import reveal
from tests.support.sites import GIANTS, RATS, add_site, change_site, site, states, undo

HOST = {"count": 400, "tier": "soldier", "kit": ["spear", "bow"], "traits": {"fearless": True}}


@pytest.fixture
def caves(table):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"wars": "free"}})
    return add_site(table, state="rumoured", garrison=[RATS], hoard=900)


@pytest.fixture
def spears(table):
    return enlist(table, table.ashford, **HOST)


def close(table):
    for key in (table.ashford, table.saltmarch):
        table.order(key, "prosperity")
    table.close()


def hoards(table):
    return [int(it["amount"]) for it in table.gm.csv(f"{table.path}/ledger.csv") if it["kind"] == "hoard"]


def sides(table, ordered, site_id):
    return {
        "attacker": {"domain_id": table.ashford, "march_id": ordered["id"]},
        "defender": {"site_id": site_id},
    }


def test_a_victory_clears_the_site_and_pays_its_hoard_once_and_an_undo_takes_both_back(table, caves, spears):
    ordered = march(table.robin, table.ashford, "clear", caves, spears)
    assert (ordered["site_id"], ordered["target_id"], ordered["target"]) == (caves, None, "Black Caves")
    close(table)
    assert (states(table, table.sam), site(table, caves)["hoard"]) == ({"Black Caves": "cleared"}, 0)
    assert hoards(table) == [900]
    (battle,) = table.robin.get(f"{table.path}/battles")["items"]
    assert (battle["defender"], battle["stakes"], battle["spoils"]["loot"]) == ("Black Caves", "clear", 900)
    assert "Black Caves" in str(table.sam.get(f"{table.path}/gazettes/1"))
    assert (
        "cleared already" in march(table.robin, table.ashford, "clear", caves, spears, expect=422)["detail"]
    )
    table.assert_ledgers_balance()
    undo(table)
    assert (states(table, table.sam), hoards(table)) == ({"Black Caves": "rumoured"}, [])
    assert (site(table, caves)["hoard"], site(table, caves)["defenders"]) == (900, "Rats (2)")


def test_of_two_armies_at_one_site_only_one_fights_and_is_paid(table, caves, spears):
    march(table.gm, table.ashford, "clear", caves, spears)
    neighbour = table.domain("Birchley", hex="0304")
    march(table.gm, neighbour, "clear", caves, enlist(table, neighbour, **HOST))
    close(table)
    assert (hoards(table), len(table.gm.get(f"{table.path}/battles")["items"])) == ([900], 1)
    assert "others have cleared the place" in table.report(table.ashford) + table.report(neighbour)


def test_a_garrisons_losses_last(table, caves, spears):
    change_site(
        table, caves, garrison=[{"name": "Rat", "count": 1, "traits": {"hp": 0, "strength": 1}}, GIANTS]
    )
    ordered = march(table.robin, table.ashford, "clear", caves, spears)
    battle = table.gm.post(f"{table.path}/battles", sides(table, ordered, caves) | {"at_the_table": True})
    path = f"{table.path}/battles/{battle['id']}"
    assert "is not finished" in change_site(table, caves, 409, garrison=[])["detail"]
    table.gm.delete(f"{table.path}/sites/{caves}", expect=409)
    aim = {"side": "attacker", "unit": spears, "target": "defender-1"}
    table.gm.post(f"{path}/rounds", {"first": "attacker", "overrides": [aim]})
    table.gm.post(f"{path}/settle", {"winner": "defender", "reason": "They ran"})
    after = site(table, caves)
    assert (after["defenders"], after["state"], after["hoard"]) == ("Giants (500)", "found", 900)
    assert table.gm.get(f"/domains/{table.ashford}/marches")["items"] == []


def test_a_march_waits_while_another_fights_there_at_the_table(table, caves, spears):
    neighbour = table.domain("Birchley", hex="0304")
    march(table.gm, neighbour, "clear", caves, enlist(table, neighbour, **HOST))
    ordered = march(table.robin, table.ashford, "clear", caves, spears)
    battle = table.gm.post(f"{table.path}/battles", sides(table, ordered, caves) | {"at_the_table": True})
    close(table)
    assert "Black Caves is in a battle that is still being played" in table.report(neighbour)
    table.gm.post(f"{table.path}/battles/{battle['id']}/finish")
    close(table)
    assert hoards(table) == [900]


def test_odds_are_only_against_a_garrison_that_the_player_knows(table, caves, spears):
    question = {"attacker": {"domain_id": table.ashford}, "defender": {"site_id": caves}, "trials": 20}
    path = f"{table.path}/odds/battle"
    change_site(table, caves, garrison_shown=True)
    assert "Type in the defenders" in table.robin.post(path, question, expect=403)["detail"]
    change_site(table, caves, state="found")
    reveal(table, ["0305"])
    assert table.robin.post(path, question)["odds"]["attacker"] == 1
    del question["trials"]
    assert "Order one first" in table.gm.post(f"{table.path}/battles", question, expect=422)["detail"]


def test_a_secret_site_is_no_site(table, caves, spears):
    change_site(table, caves, state="secret")
    refusals = [march(table.robin, table.ashford, "clear", key, spears, expect=404) for key in (caves, "s1")]
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize("removed", [True, False])
def test_a_march_on_a_site_that_is_gone_or_secret_again_is_given_up(table, caves, spears, removed):
    march(table.robin, table.ashford, "clear", caves, spears)
    table.gm.delete(f"{table.path}/sites/{caves}") if removed else change_site(table, caves, state="secret")
    close(table)
    assert "clear Black Caves is called off: its target is nowhere to be found" in table.report(table.ashford)
    assert army(table, table.ashford)["units"][0]["count"] == 400


def test_with_wars_off_a_gm_can_still_approve_one(table, caves, spears):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"wars": "off"}})
    ordered = march(table.robin, table.ashford, "clear", caves, spears)
    assert "march to clear Black Caves" in str(table.gm.get(f"{table.path}/desk")["items"])
    table.gm.post(f"/domains/{table.ashford}/marches/{ordered['id']}/answer", {"agree": True})
    close(table)
    assert hoards(table) == [900]


def test_open_books_name_no_site_that_a_gms_army_has_cleared(table):
    table.gm.patch(table.path, {"open_books": True})
    neighbour, pit = (
        table.domain("Birchley", hex="1001"),
        add_site(table, "Pit", "1002", garrison=[RATS], hoard=5),
    )
    march(table.gm, neighbour, "clear", pit, enlist(table, neighbour, **HOST))
    close(table)
    assert hoards(table) == [5]
    assert "Pit" not in str(table.sam.csv(f"{table.path}/events.csv"))
