import json

import pytest

from tests.support.maps import reveal
from tests.support.sites import RATS, add_site, change_site, site, states, undo


@pytest.mark.parametrize(
    ("state", "unknown", "seen", "explored"),
    [
        ("secret", None, None, None),
        ("rumoured", "rumoured", "rumoured", "rumoured"),
        ("found", None, None, "found"),
        ("cleared", None, None, "cleared"),
    ],
)
def test_a_player_knows_a_site_by_its_state_and_its_hex(table, state, unknown, seen, explored):
    add_site(table, hex="1001", state=state)
    known = []
    for fog in ("unknown", "seen", "explored"):
        reveal(table, ["1001"], fog)
        known.append(states(table, table.robin).get("Black Caves"))
    assert known == [unknown, seen, explored]


def test_a_rumour_stays_one_until_its_hex_is_explored_and_a_gm_can_unsay_it(table):
    caves = add_site(table, hex="1001", state="rumoured")
    change_site(table, caves, state="cleared")
    assert states(table, table.robin) == {"Black Caves": "rumoured"}
    assert table.robin.get(f"{table.path}/sites?state=cleared")["items"] == []
    change_site(table, caves, state="secret")
    assert site(table, caves, table.robin, 404) == site(table, "s" + "0" * 16, table.robin, 404)


def test_players_get_no_hoard_or_gms_text_and_a_garrison_only_if_it_is_shown(table):
    words = {"text": "Bats *roost* here.", "gm_text": "A wyrm sleeps below."}
    caves = add_site(table, hex="0303", state="found", garrison=[RATS], hoard=7_777, **words)

    def all_of_it():
        found = table.robin.get(f"{table.path}/search?q=caves")
        return json.dumps(
            [site(table, caves, table.robin), table.robin.csv(f"{table.path}/sites.csv"), found]
        )

    assert "Bats roost here" in all_of_it()
    assert [word for word in ("wyrm", "7777", "Rats") if word in all_of_it()] == []
    assert table.robin.get(f"{table.path}/search?q=wyrm")["groups"] == []
    assert table.gm.get(f"{table.path}/search?q=wyrm")["groups"][0]["among"] == "sites"
    change_site(table, caves, garrison_shown=True)
    assert site(table, caves, table.robin)["defenders"] == "Rats (2)"
    (row,) = table.gm.csv(f"{table.path}/sites.csv")
    assert (row["hoard"], row["gm_text"], row["garrison"]) == ("7777", "A wyrm sleeps below.", "Rats (2)")


def test_lore_links_to_a_site_only_for_those_who_know_it(table):
    caves = add_site(table)
    page = table.gm.post(f"{table.path}/lore", {"name": "Bats", "public": "From [[black caves|a hole]]."})
    assert "href" not in table.robin.get(f"{table.path}/lore/{page['id']}")["public"]["html"]
    change_site(table, caves, state="rumoured")
    assert f"/sites/{caves}" in table.robin.get(f"{table.path}/lore/{page['id']}")["public"]["html"]
    assert [each["name"] for each in site(table, caves, table.robin)["mentioned_in"]] == ["Bats"]


def links_to(table, member, page, site_id):
    """How many of the page's links lead the member to the site."""
    return member.get(f"{table.path}/lore/{page['id']}")["public"]["html"].count(f"/sites/{site_id}")


def test_a_former_name_leads_to_a_site_only_for_those_who_knew_it_by_that_name(table):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": "own"}})
    caves = add_site(table, "Lich Tomb", "0909")
    page = table.gm.post(f"{table.path}/lore", {"name": "Bats", "public": "[[Lich Tomb|A hole]], [[Barrow]]"})
    change_site(table, caves, name="Barrow", state="found")
    reveal(table, ["0909"], player_ids=[table.robin.id])
    change_site(table, caves, name="Mound")
    reveal(table, ["0909"])
    assert [links_to(table, each, page, caves) for each in (table.gm, table.robin, table.sam)] == [2, 1, 0]
    assert "Lich" not in table.robin.raw("GET", f"{table.path}/lore/{page['id']}").text
    assert [len(site(table, caves, each)["mentioned_in"]) for each in (table.robin, table.sam)] == [1, 0]
    table.gm.delete(f"{table.path}/sites/{caves}")


def test_todays_name_of_a_site_comes_before_anothers_former_one(table):
    caves = add_site(table, state="rumoured")
    page = table.gm.post(f"{table.path}/lore", {"name": "Bats", "public": "[[Black Caves]]"})
    change_site(table, caves, name="Pit")
    assert links_to(table, table.sam, page, caves) == 1
    assert links_to(table, table.sam, page, add_site(table, hex="0909", state="rumoured")) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hex": "2121"}, "The map has no hex 2121"),
        ({"hex": "north"}, "is not a hex"),
        ({"garrison": [{"count": 3, "kit": ["wand"]}]}, "wand"),
        ({"garrison": [{"engine": "cannonade", "count": 1}]}, "cannonade"),
    ],
)
def test_a_site_that_could_not_be_is_refused(table, fields, cause):
    new = {"name": "Caves", "kind": "lair", "hex": "0305", **fields}
    assert cause in table.gm.post(f"{table.path}/sites", new, expect=422)["detail"]
    assert cause in change_site(table, add_site(table), 422, **fields)["detail"]


def test_two_gms_edit_different_fields_and_clash_on_one(table):
    path = f"{table.path}/sites/{add_site(table, hoard=100)}"
    shown = {"Margrave-Shown": json.dumps({"hoard": 100, "name": "Black Caves"})}
    table.gm.patch(path, {"hoard": 300})
    assert table.gm.patch(path, {"hoard": 100, "name": "Caves"}, headers=shown)["hoard"] == 300
    assert "Hoard is now 300" in table.gm.patch(path, {"hoard": 5}, headers=shown, expect=409)["detail"]


def test_an_undo_keeps_all_that_a_gm_did_to_sites(table):
    caves, gone = add_site(table), add_site(table, "Old mill")
    table.close()
    change_site(table, caves, name="Red Caves", hex="0306", state="rumoured", hoard=5)
    add_site(table, "New tower", garrison=[RATS])
    table.gm.delete(f"{table.path}/sites/{gone}")
    before = table.gm.csv(f"{table.path}/sites.csv")
    undo(table)
    assert table.gm.csv(f"{table.path}/sites.csv") == before
    assert [row["name"] for row in before] == ["New tower", "Red Caves"]


def test_a_name_that_is_a_formula_stays_text(table):
    add_site(table, "=1+1", text="@home")
    (row,) = table.gm.csv(f"{table.path}/sites.csv")
    assert (row["name"], row["text"]) == ("'=1+1", "'@home")
