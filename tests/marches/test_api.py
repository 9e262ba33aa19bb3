"""Marches and conquests over HTTP."""

import pytest

from tests.support.armies import army, enlist, march
from tests.support.characters import Characters


def known(table, member):
    return member.get(f"{table.path}/marches")["items"]


def decisions(table):
    events = table.gm.get(f"{table.path}/events?limit=1000")["items"]
    return [line["text"] for line in events if line["kind"] == "decision"]


def answer(member, domain_id, ordered, expect=None, **terms):
    path = f"/domains/{domain_id}/marches/{ordered['id']}/answer"
    return member.post(path, {"agree": True, **terms}, expect=expect)


def test_a_raid_is_secret_and_waits_for_the_gm(table):
    raid = march(table.robin, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 9))
    assert [(each["domain"], each["target"], each["awaits"]) for each in known(table, table.gm)] == [
        ("Ashford", "Saltmarch", "gm")
    ]
    assert decisions(table) == ["Ashford asks to march to raid Saltmarch."]
    assert known(table, table.sam) == table.sam.get(f"/domains/{table.saltmarch}/marches")["items"] == []
    answer(table.sam, table.saltmarch, raid, expect=404)
    answer(table.robin, table.ashford, raid, expect=403)
    table.close()
    assert table.books(table.saltmarch)["treasury"] == 5000
    answer(table.gm, table.ashford, raid)
    table.close()
    assert (table.books(table.saltmarch)["treasury"], known(table, table.gm)) == (2000, [])
    table.assert_ledgers_balance()


def test_aid_from_a_hidden_domain_is_answered_without_learning_its_name(table):
    lair = table.domain("Wolfden", hidden=True, player_id=table.robin.id)
    aid = march(table.robin, lair, "aid", table.saltmarch, enlist(table, lair, 500))
    (offered,) = known(table, table.sam)
    assert (offered["domain"], offered["domain_id"], offered["units"]) == ("an unknown domain", None, [])
    assert (offered["awaits"], decisions(table)) == ("ruler", [])
    answer(table.robin, lair, aid, expect=403)
    answer(table.sam, table.saltmarch, aid, travel=3, expect=403)
    answer(table.sam, table.saltmarch, aid)
    march(table.gm, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 1))
    table.close()
    assert table.books(table.saltmarch)["treasury"] == 5000
    (battle,) = table.sam.get(f"{table.path}/battles")["items"]
    for path in ("/events?limit=1000", f"/battles/{battle['id']}/report", "/battles.csv"):
        text = table.sam.raw("GET", table.path + path).text
        assert "Wolfden" not in text
        assert lair not in text


def test_aid_to_a_domain_of_the_gms_is_their_decision(table):
    aid = march(table.robin, table.ashford, "aid", table.domain("Unktar"), enlist(table, table.ashford, 9))
    assert (aid["awaits"], decisions(table)) == ("gm", ["Ashford asks to march to aid Unktar."])
    answer(table.gm, table.ashford, aid, agree=False)
    assert army(table, table.ashford)["units"][0]["duty"] is None


def test_a_march_is_called_off_at_home_or_turns_back_on_the_road(table):
    order = table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 9)
    table.robin.delete(f"/domains/{table.ashford}/marches/{march(table.robin, *order)['id']}")
    far = march(table.gm, *order, travel=3)
    table.close()
    path = f"/domains/{table.ashford}/marches/{far['id']}"
    table.sam.delete(path, expect=403)
    table.robin.delete(path)
    table.robin.delete(path, expect=409)
    assert [(each["stage"], each["due"]) for each in known(table, table.robin)] == [("returning", 3)]


def test_impossible_marches_are_refused_with_the_cause(table):
    ours, theirs = enlist(table, table.ashford, 9), enlist(table, table.saltmarch, 9)
    second = table.domain("Second", player_id=table.robin.id)

    def refusal(target, *units, expect=422, **terms):
        return march(table.robin, table.ashford, "raid", target, *units, expect=expect, **terms)["detail"]

    assert "no unit" in refusal(table.saltmarch, theirs)
    assert "at least one unit" in refusal(table.saltmarch)
    assert "twice" in refusal(table.saltmarch, ours, ours)
    assert "cannon" in refusal(table.saltmarch, ours, engines=[{"engine": "cannon", "count": 1}])
    assert "You rule" in refusal(second, ours)
    assert "GM" in refusal(table.saltmarch, ours, travel=1, expect=403)
    assert "no such domain" in refusal(table.domain("Lair", hidden=True), ours, expect=404)
    march(table.robin, table.ashford, "aid", second, ours)
    assert "under orders" in refusal(table.saltmarch, ours)


def test_a_removed_players_march_does_not_set_out(table):
    raid = march(table.robin, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 9))
    answer(table.gm, table.ashford, raid)
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    table.close()
    assert "no longer rules" in table.report(table.ashford)


@pytest.mark.parametrize("at_once", [False, True])
def test_a_conquest_hands_over_the_domain_and_nothing_personal(table, at_once):
    characters, lost, friend = Characters(table), f"/domains/{table.saltmarch}", table.domain("Friend")
    ada = characters.make("Ada", table.sam)
    table.sam.put(f"{lost}/throne", {"ruler_id": ada})
    table.sam.put(characters.path(ada, "/army"), {"domain_id": table.saltmarch})
    table.gm.put(f"{lost}/plan", {"sequence": [{"focus": "prosperity"}]})
    table.sam.post(f"{lost}/offers", {"to": friend, "unit_id": enlist(table, table.saltmarch, 1), "count": 1})
    # With a conscript's HP, one lucky blow from Ada would break them in about one battle of sixteen.
    spears = enlist(table, table.ashford, 5000, traits={"hp": 100})
    if at_once:
        sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": table.saltmarch}}
        table.gm.post(f"{table.path}/battles", {**sides, "stakes": "conquer"})
    else:
        march(table.gm, table.ashford, "conquer", table.saltmarch, spears)
        table.close()
    assert [player["name"] for player in table.robin.get(lost)["players"]] == ["Robin"]
    assert "Saltmarch is conquered." in table.sam.raw("GET", f"{table.path}/chronicle.md").text
    assert table.robin.get(f"{lost}/throne")["ruler"] is None
    assert table.robin.get(f"{lost}/plan")["plan"] is None
    assert army(table, friend)["offers"] == army(table, table.saltmarch)["offers"] == []
    table.sam.delete(characters.path(ada, "/army"), expect=409)
    assert [each["defender"] for each in table.sam.get(f"{table.path}/battles")["items"]] == ["Saltmarch"]
