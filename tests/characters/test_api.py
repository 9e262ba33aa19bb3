from dataclasses import replace

import pytest

from domains.services.characters.views import CharacterFace, CharacterFilter, list_characters
from domains.services.core.identity import THE_TABLE
from tests.support.characters import SYSTEMS

#: For each system: what the GM awards first, what the player then asks for, and the field that moves.
ADVANCES = {
    "itdr": ({"advances_granted": 1}, {"feature": "warrior"}, "level", 2),
    "solas": ({"advances_granted": 1}, {"ability": "mind"}, "level", 2),
    "rex": ({"sheet": {"experience": 1}}, {"stat": "faith"}, "experience", 0),
    "deadly_weapons": ({"sheet": {"experience": 1}}, {"stat": "faith"}, "experience", 0),
    "opend6": ({"sheet": {"character_points": 30, "wit": "2D"}}, {"skill": "wit"}, "character_points", 10),
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_two_characters_are_made_and_fight_rest_and_advance(table, characters, system):
    table.gm.patch(f"{table.path}/systems", {"default_system": system})
    players = {
        player.post(characters.all, {"name": name})["id"]: player
        for name, player in (("Ada", table.robin), ("Bram", table.sam))
    }
    fresh = {each: characters.sheet(each) for each in players}

    fight = characters.start(*players, run_to_end=True)
    assert (fight["system"], fight["status"]) == (system, "over")
    assert {each: characters.sheet(each) for each in players} == fresh
    table.gm.post(characters.at(fight, "/apply"))
    assert {each: characters.sheet(each) for each in players} == {
        f["id"]: f["sheet"] for f in fight["fighters"]
    }

    # Both may have fallen, so the GM puts one back on its feet.
    ada, robin = next(iter(players.items()))
    characters.edit(ada, sheet=fresh[ada])
    assert robin.post(characters.path(ada, "/rests"), {})["log"]
    assert robin.post(characters.path(ada, "/checks"), {})["log"][-1]["text"]
    award, asked, field, expected = ADVANCES[system]
    assert robin.raw("POST", characters.path(ada, "/advances"), {"advance": asked}).status_code in (403, 422)
    characters.edit(ada, **award)
    advanced = robin.post(characters.path(ada, "/advances"), {"advance": asked})
    assert advanced["character"]["sheet"][field] == expected
    assert robin.raw("POST", characters.path(ada, "/advances"), {"advance": asked}).status_code in (403, 422)
    kinds = [entry["kind"] for entry in robin.get(characters.path(ada, "/log"))["items"]]
    assert (kinds[0], kinds[-1]) == ("advance", "character")
    assert {"encounter", "rest", "check"} < set(kinds)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_lists_its_npcs_and_the_gm_can_make_one(table, characters, system):
    described = table.robin.get(f"{table.path}/systems/{system}")
    kind = described["schemas"]["npc"]["properties"]["kind"]["enum"][0]
    npc = {"name": "Thug", "system": system, "npc": {"kind": kind}}
    assert described["tables"]
    assert table.gm.post(characters.all, npc)["npc"] is True
    table.robin.post(characters.all, npc, expect=403)


def test_only_the_gm_overrules_a_budget(table, characters):
    hero = {"name": "Ada", "sheet": {"strength": 19}}
    assert "STR is 3 to 18" in table.robin.post(characters.all, hero, expect=422)["detail"]
    table.robin.post(characters.all, {**hero, "overrule": "Please"}, expect=403)
    table.gm.post(characters.all, {**hero, "player_id": table.robin.id}, expect=422)
    made = table.gm.post(characters.all, {**hero, "player_id": table.robin.id, "overrule": "Half giant"})
    assert table.robin.get(characters.path(made["id"], "/log"))["items"][0]["reason"] == "Half giant"


@pytest.mark.parametrize("sheet", [{"kit": ["ray gun"]}, {"hp": 10**9}, {"hp_lost": 9}, {"self": 1}])
def test_not_even_the_gm_stores_a_sheet_that_cannot_be_played(table, characters, sheet):
    table.gm.post(characters.all, {"name": "Ada", "sheet": sheet, "overrule": "Why not"}, expect=422)
    ada = characters.make("Ada", sheet={})
    table.gm.patch(characters.path(ada), {"sheet": sheet, "reason": "Why not"}, expect=422)
    assert characters.sheet(ada)["hp"] == 3


def test_a_reader_with_no_seat_does_not_own_the_characters_of_the_gms(table, characters, server):
    characters.make("Reeve")
    characters.make("Spy", hidden=True)
    everybody = replace(server.caller(table.gm.token), view_as=THE_TABLE)
    (seen,) = list_characters(everybody, table.id, CharacterFilter()).items
    assert (seen.name, type(seen)) == ("Reeve", CharacterFace)


def test_a_player_sees_only_the_face_of_another_and_nothing_of_the_hidden(table, characters):
    ada, spy = characters.make("=Ada", table.robin), characters.make("Spy", hidden=True)
    face = {"id", "name", "label", "system", "system_title", "player", "dead", "rules"}
    assert set(table.sam.get(characters.path(ada))) == face
    assert [set(each) for each in table.sam.get(characters.all)["items"]] == [face]
    assert "sheet" in table.robin.get(characters.all)["items"][0]
    table.sam.get(characters.path(spy), expect=404)
    table.sam.get(characters.path(ada, "/log"), expect=403)
    for call in ("/checks", "/rests", "/advances", "/odds"):
        table.sam.post(characters.path(ada, call), {}, expect=403)
    table.robin.patch(characters.path(ada), {"sheet": {"purse": 99}, "reason": "Mine"}, expect=403)
    (row,) = table.sam.csv(f"{characters.all}.csv")
    assert (row["name"], row["player"], row["purse"], row["sheet"]) == ("'=Ada", "Robin", "", "")
    assert all(each["summary"] for each in table.gm.csv(f"{characters.all}.csv"))
    assert "Spy" not in str(table.sam.get(f"{table.path}/events"))


def test_another_campaign_cannot_reach_a_character(table, characters):
    other = type(table)(table.web)
    other.gm.get(f"{other.path}/characters/{characters.make('Ada')}", expect=404)


def test_a_removed_players_characters_pass_to_the_gms(table, characters):
    ada = characters.make("Ada", table.robin)
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    assert characters.get(ada)["player"] is None


def test_physical_dice_need_the_gms_leave_and_are_logged(table, characters):
    ada = characters.make("Ada", table.robin, sheet={"strength": 12})
    checks = characters.path(ada, "/checks")
    table.robin.post(checks, {"dice": [12]}, expect=403)
    table.gm.patch(f"{table.path}/systems", {"physical_dice": True})
    assert "Roll a d20" in table.robin.post(checks, {"dice": []}, expect=422)["detail"]
    table.robin.post(checks, {"dice": [12, 3]}, expect=422)
    assert table.robin.post(checks, {"dice": [12]})["passed"] is True
    assert table.robin.post(checks, {"dice": [13]})["passed"] is False
    entry = table.robin.get(characters.path(ada, "/log"))["items"][0]
    assert entry["physical_dice"] and entry["lines"][-1]["rolls"][0]["value"] == 13


def test_a_check_that_is_sent_twice_is_rolled_once(table, characters):
    checks = characters.path(characters.make("Ada", table.robin), "/checks")
    assert table.robin.post(checks, {}, key="k") == table.robin.post(checks, {}, key="k")


def test_an_opposed_check_names_its_winner_and_needs_one_system(table, characters):
    ada, bram = characters.make("Ada", table.robin, sheet={}), characters.make("Bram", sheet={})
    path = f"{table.path}/opposed-checks"
    asked = {"first": {"character_id": ada}, "second": {"character_id": bram}}
    assert table.gm.post(path, {**asked, "dice": [20, 5]})["winner"]["name"] == "Bram"
    table.robin.post(path, asked, expect=403)
    asked["second"] = {"character_id": characters.make("Cleo", system="solas")}
    assert "SOLAS" in table.gm.post(path, asked, expect=422)["detail"]


@pytest.mark.parametrize(
    ("system", "call", "body"),
    [
        ("solas", "/rests", {"rest": {"kind": "healing", "amount": 9}}),
        ("solas", "/rests", {"rest": {"kind": "sleepless"}}),
        ("itdr", "/rests", {"rest": {"kind": "untended"}}),
        ("rex", "/rests", {"rest": {"kind": "bed", "days": 30}}),
        ("opend6", "/rests", {"rest": {"kind": "treatment", "healer": "20D"}}),
        ("opend6", "/advances", {"advance": {"award": 50}}),
    ],
)
def test_a_player_cannot_take_what_is_the_gms_to_grant(table, characters, system, call, body):
    ada = characters.make("Ada", table.robin, system=system)
    assert "Only a GM" in table.robin.post(characters.path(ada, call), body, expect=403)["detail"]


def test_a_player_rests_once_a_month_but_may_pay_a_healer(table, characters):
    ada = characters.make("Ada", table.robin, sheet={"purse": 10, "strength_lost": 2})
    rests = characters.path(ada, "/rests")
    assert table.robin.post(rests, {})["character"]["may_rest"] is False
    table.robin.post(rests, {}, expect=403)
    healed = table.robin.post(rests, {"rest": {"kind": "healing"}})["character"]["sheet"]
    assert (healed["purse"], healed["strength_lost"]) == (0, 0)
    table.close()
    table.robin.post(rests, {})


def test_the_dead_do_nothing(table, characters):
    ada = characters.make("Ada", table.robin)
    assert table.gm.post(characters.path(ada, "/death"), {"reason": "A fall"})["dead"] is True
    for call in ("/checks", "/rests", "/advances"):
        assert "Ada is dead" in table.gm.post(characters.path(ada, call), {}, expect=422)["detail"]
    assert "Ada is dead" in characters.start(ada, {"sheet": {}}, expect=422)["detail"]


def test_the_gm_removes_a_character_that_is_in_no_open_fight(table, characters):
    ada = characters.make("Ada")
    fight = characters.start(ada, {"sheet": {}})
    table.gm.delete(characters.path(ada), expect=409)
    table.gm.post(characters.at(fight, "/set-aside"))
    table.gm.delete(characters.path(ada))
    assert table.gm.get(characters.all)["items"] == []


def test_one_exchange_of_deadly_weapons_is_attack_less_defense_and_armor(table):
    asked = {"blow": {"attack": 2, "defense": 1, "armor": 6}, "dice": [5, 3, 1, 2]}
    assert table.gm.post(f"{table.path}/systems/deadly_weapons/exchanges", asked)["result"]["damage"] == 2


def test_openapi_shows_each_systems_requests(web):
    document = web.request("GET", "/openapi.json").json()
    assert "RexCheck" in str(document["components"]["schemas"]["AskedCheck"])
    paths = document["paths"]
    assert "SolasRollOdds" in str(paths["/api/v1/odds/roll"])
    assert "ItdrDeclaration" in str(
        paths["/api/v1/campaigns/{campaign_id}/encounters/{encounter_id}/actions"]
    )


def test_an_edit_refuses_a_null_that_would_clear_nothing(table, characters):
    ada = characters.make("Ada", table.robin)
    refusal = table.gm.patch(characters.path(ada), {"name": None, "reason": "Nameless"}, expect=422)
    assert "cannot be null" in refusal["detail"]
    assert characters.edit(ada, player_id=None)["player"] is None
