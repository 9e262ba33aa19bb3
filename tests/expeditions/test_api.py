import json

import pytest

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import PLAINS, WATER
from tests.support.characters import Characters
from tests.support.maps import give_map, known, reveal
from tests.support.sites import add_site, change_site, correct, outing, record, site, states, undo

EAST = ["0303", "0403", "0503", "0603", "0703"]


def fog(table, member, *names):
    hexes = known(table, member)
    return [hexes[name]["state"] if name in hexes else "unknown" for name in names]


def chronicle(table, member):
    news = member.get(f"{table.path}/chronicle")["items"]
    return [(each["month"], each["text"]) for each in news if each["kind"] == "expedition"]


def treasury(table):
    return table.books(table.ashford)["treasury"]


def listed(table, member):
    return member.get(f"{table.path}/expeditions")["items"]


@pytest.fixture
def caves(table):
    return add_site(table, hoard=900)


def clearing(table, caves):
    return {"sites": [{"site_id": caves, "state": "cleared", "hoard_to": table.ashford}], "report": "Bats!"}


def test_it_explores_its_way_clears_sites_pays_and_is_told(table, caves):
    mill = add_site(table, "Old Mill", "0307", "ruin")
    add_site(table, "Missed", "0306")
    fields = clearing(table, caves)
    fields["sites"].append({"site_id": mill, "state": "found"})
    record(table, **fields, loot=[{"what": "Gems", "amount": 50, "to": table.ashford}, {"what": "A sword"}])
    assert fog(table, table.sam, "0307", "0308", "0309") == ["explored", "seen", "unknown"]
    assert states(table, table.sam) == {"Black Caves": "cleared", "Old Mill": "found"}
    assert (treasury(table), site(table, caves)["hoard"]) == (5_950, 0)
    told = "“South”: an expedition of Ada returns after 1 day. It found Old Mill, and cleared Black Caves."
    assert chronicle(table, table.sam) == [(1, told)]
    assert table.sam.get(f"{table.path}/search?q=bats")["groups"][0]["among"] == "expeditions"
    (row,) = table.sam.csv(f"{table.path}/expeditions.csv")
    assert (row["shillings"], row["cleared"], row["report"]) == ("950", "Black Caves", "Bats!")
    assert "has been taken" in record(table, 422, **clearing(table, caves))["detail"]
    table.assert_ledgers_balance()
    table.close()
    assert "Old Mill" in str(table.sam.get(f"{table.path}/gazettes/1"))


@pytest.mark.parametrize(("mounted", "days"), [(False, 3), (True, 2)])
def test_a_party_crosses_9_plains_in_3_days_and_mounted_in_2(table, caves, mounted, days):
    way = {"way": " ".join(f"03{row:02}" for row in range(3, 13)), "mounted": mounted}
    traced = table.gm.post(f"{table.path}/expeditions/preview", way)
    assert (traced["days"], traced["unexplored"], [it["id"] for it in traced["sites"]]) == (days, 9, [caves])
    assert (record(table, **way)["days"], record(table, **way, days=20)["days"]) == (days, 20)


def test_a_party_may_go_by_boat(table):
    give_map(table, Grid.of({Hex(1, row): WATER if row > 1 else PLAINS for row in range(1, 6)}))
    assert record(table, way="0101 0102 0103 0104 0105")["days"] == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"way": ["0303", "0305"]}, "0305 does not touch 0303"),
        ({"way": ["0101", "0100"]}, "0100 is not on the map"),
        ({"others": []}, "Say who went"),
        ({"loot": [{"amount": 5, "to": "party"}]}, "No living character went"),
        ({"loot": [{"amount": 5, "to": "d1"}]}, "no domain or character with the id d1"),
        ({"way": EAST}, "which the way does not cross"),
    ],
)
def test_one_that_is_refused_does_nothing(table, caves, fields, cause):
    assert cause in record(table, 422, **clearing(table, caves) | fields)["detail"]
    assert (treasury(table), listed(table, table.gm), states(table, table.robin)) == (5_000, [], {})


def test_the_party_shares_its_loot_and_a_hidden_character_is_not_named(table):
    cast = Characters(table)
    went = [cast.make("Bo", table.robin), cast.make("Spy", hidden=True)]
    before = [cast.sheet(each)["purse"] for each in went]
    made = record(table, character_ids=went, loot=[{"amount": 101, "to": "party"}])
    assert [cast.sheet(each)["purse"] - had for each, had in zip(went, before, strict=True)] == [51, 50]
    assert "Spy" not in json.dumps([listed(table, table.sam), chronicle(table, table.sam)])
    correct(table, made, character_ids=went[:1], loot=[{"amount": 101, "to": "party"}])
    assert [cast.sheet(each)["purse"] - had for each, had in zip(went, before, strict=True)] == [101, 0]


def test_under_own_fog_only_those_who_went_learn_of_it(table, caves):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": "own"}})
    assert "Tick the players" in record(table, 422)["detail"]
    made = record(table, character_ids=[Characters(table).make("Bo", table.sam)], **clearing(table, caves))
    assert (fog(table, table.sam, "0307"), fog(table, table.robin, "0307")) == (["explored"], ["unknown"])
    assert (len(listed(table, table.sam)), listed(table, table.robin), states(table, table.robin)) == (
        1,
        [],
        {},
    )
    table.robin.get(f"{table.path}/expeditions/{made['id']}", expect=404)
    assert table.robin.get(f"{table.path}/search?q=bats")["groups"] == []
    told = "An expedition of Bo and Ada returns, and keeps what it found to itself."
    assert chronicle(table, table.robin) == [(1, told)]


def test_a_player_is_not_told_of_what_a_gm_has_hidden_since(table, caves):
    record(table, **clearing(table, caves))
    change_site(table, caves, state="secret")
    reveal(table, ["0307"], "unknown")
    (seen,) = listed(table, table.robin)
    assert (seen["way"][-1], seen["sites"], seen["loot"]) == ("0306", [], [])


def test_a_correction_takes_back_only_what_nothing_else_has_shown(table, caves):
    made = record(table, **clearing(table, caves))
    record(table, title="Short", way=["0304", "0305"], sites=[{"site_id": caves, "state": "found"}])
    reveal(table, ["0308"], "seen")
    correct(table, made, way=EAST, title="East")
    states_now = fog(table, table.sam, "0305", "0306", "0307", "0308", "0703")
    assert states_now == ["explored", "seen", "unknown", "seen", "explored"]
    assert (treasury(table), site(table, caves)["hoard"], site(table, caves)["state"]) == (
        5_000,
        900,
        "found",
    )
    assert [text.split(":")[0] for _, text in chronicle(table, table.sam)] == ["“Short”", "“East”"]
    table.assert_ledgers_balance()


def test_a_change_of_words_pays_nothing_again(table, caves):
    made = record(table, **clearing(table, caves))
    lines = len(table.gm.csv(f"{table.path}/events.csv"))
    again = table.gm.put(f"{table.path}/expeditions/{made['id']}", made["given"] | {"report": "Big bats!"})
    assert (again["report"], treasury(table)) == ("Big bats!", 5_900)
    assert len(table.gm.csv(f"{table.path}/events.csv")) == lines
    stale = {"Margrave-Shown": json.dumps({"version": made["version"]})}
    table.gm.put(f"{table.path}/expeditions/{made['id']}", outing(), headers=stale, expect=409)


def test_what_was_paid_in_error_is_taken_back_as_far_as_it_is_there(table):
    made = record(table, loot=[{"amount": 9_000, "to": table.ashford}])
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 300, "reason": "Spent"})
    correct(table, made, loot=[{"amount": 900, "to": table.ashford}])
    assert treasury(table) == 0
    assert "300s is taken back, of the 8,100s" in str(table.gm.csv(f"{table.path}/ledger.csv"))


def test_an_undo_takes_back_what_it_did_and_keeps_the_report_to_record_again(table, caves):
    table.close()
    made = record(table, **clearing(table, caves))
    undo(table)
    assert (fog(table, table.sam, "0307"), states(table, table.sam)) == (["unknown"], {})
    assert (treasury(table), site(table, caves)["hoard"], listed(table, table.sam)) == (5_000, 900, [])
    kept = table.gm.get(path := f"{table.path}/expeditions/{made['id']}")
    assert (kept["status"], kept["report"], kept["given"]) == ("undone", "Bats!", made["given"])
    assert (table.gm.put(path, kept["given"])["month"], treasury(table)) == (1, 5_900)
    table.gm.delete(path, expect=409)


@pytest.mark.parametrize("taken_back", [True, False])
def test_an_undo_of_a_later_correction_brings_the_first_account_back_whole(table, caves, taken_back):
    made = record(table, **clearing(table, caves))
    told = chronicle(table, table.sam)
    table.close()
    if taken_back:
        table.gm.post(f"{table.path}/expeditions/{made['id']}/take-back")
    else:
        assert correct(table, made, way=EAST)["month"] == 1
    assert (fog(table, table.sam, "0307"), states(table, table.sam)) == (["unknown"], {})
    undo(table)
    assert fog(table, table.sam, "0307", "0703") == ["explored", "unknown"]
    assert (treasury(table), states(table, table.sam)) == (5_900, {"Black Caves": "cleared"})
    assert (chronicle(table, table.sam), listed(table, table.sam)[0]["way"]) == (told, made["way"])


def test_a_copy_with_new_ids_can_still_be_corrected(table, caves):
    record(table, player_ids=[table.robin.id], **clearing(table, caves))
    archive = table.gm.raw("GET", f"{table.path}/archive.zip").content
    copy = table.host.post("/campaigns/import", content=archive)
    table.gm.token, table.path = copy["gm_token"], f"/campaigns/{copy['id']}"
    (made,) = listed(table, table.gm)
    copied = made["sites"][0]["site_id"]
    assert (copied != caves, site(table, copied)["state"]) == (True, "cleared")
    table.gm.post(f"{table.path}/expeditions/{made['id']}/take-back")
    assert (site(table, copied)["state"], site(table, copied)["hoard"]) == ("secret", 900)
    assert {each["treasury"] for each in table.gm.get(f"{table.path}/domains")["items"]} == {5_000}
