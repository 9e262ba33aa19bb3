import pytest

from tests.support.characters import GIANT, WEAKLING, ranks

HERO = {**GIANT, "willpower": 20, "kit": ["sword"]}
HOST = {"name": "Host", "tier": "champion", "count": 2000, "kit": ["sword"], "reason": "For the war"}


def march(table, aim, character, **terms):
    units = [unit["id"] for unit in table.gm.get(f"/domains/{table.saltmarch}/army")["units"]]
    order = {"target_id": table.ashford, "aim": aim, "unit_ids": [*units, character], **terms}
    table.gm.post(f"/domains/{table.saltmarch}/marches", order)


def battle(table, **terms):
    sides = {"attacker": {"domain_id": table.saltmarch}, "defender": {"domain_id": table.ashford}}
    return table.gm.post(f"{table.path}/battles", {**sides, **terms})


def at(table, fought):
    return f"{table.path}/battles/{fought['id']}"


def test_a_commander_wins_a_battle_and_its_sheet_is_untouched(table, characters):
    ada = characters.command(table.saltmarch, "Ada", HERO)
    bram = characters.command(table.ashford, "Bram", {"hp": 1, "strength": 1})
    table.gm.post(f"/domains/{table.saltmarch}/units", HOST)
    before = characters.sheet(ada), characters.sheet(bram)
    fought = battle(table)
    assert fought["result"]["winner"] == "attacker"
    assert "Ada" in table.gm.get(at(table, fought) + "/report")["text"]
    assert (characters.sheet(ada), characters.sheet(bram)) == before
    assert [unit.id for unit in ranks(table)] == [bram]


def test_a_character_on_the_march_cannot_leave_and_its_death_does_not_stop_a_close(table, characters):
    ada = characters.command(table.saltmarch, "Ada", HERO)
    march(table, "raid", ada, travel=2)
    table.close()
    assert "away on a march" in table.gm.delete(characters.path(ada, "/army"), expect=422)["detail"]
    table.gm.post(characters.path(ada, "/death"), {"reason": "Fever"})
    table.close()
    (marching,) = table.gm.get(f"/domains/{table.saltmarch}/marches")["items"]
    assert [each["name"] for each in marching["units"]] == ["Levy"]


@pytest.mark.parametrize("by_march", [True, False])
def test_a_conquest_ends_the_reign_and_empties_the_ranks(table, characters, by_march):
    ada = characters.command(table.saltmarch, "Ada", HERO)
    table.gm.post(f"/domains/{table.saltmarch}/units", HOST)
    bram, heir = characters.command(table.ashford, "Bram", WEAKLING | {"hp": 1}), characters.make("Cole")
    table.gm.put(f"/domains/{table.saltmarch}/throne", {"ruler_id": ada})
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": bram, "heir_id": heir})
    if by_march:
        march(table, "conquer", ada)
        table.close()
    else:
        battle(table, stakes="conquer")
    deposed = characters.get(bram)
    assert (deposed["rules"], deposed["army"], characters.get(heir)["heir_to"]) == ([], None, [])
    assert (ranks(table), table.books(table.ashford)["ruler"]) == ((), "Ada")
    assert characters.get(ada)["army"]["domain"]["id"] == table.saltmarch


@pytest.mark.parametrize(
    ("sheets", "winner"), [((HERO, WEAKLING), "attacker"), ((WEAKLING, HERO), "defender")]
)
def test_a_duel_between_the_commanders_settles_an_unfinished_battle(table, characters, sheets, winner):
    ada = characters.command(table.saltmarch, "Ada", {"hp": 1} | sheets[0])
    bram = characters.command(table.ashford, "Bram", {"hp": 1} | sheets[1])
    fought = battle(table, at_the_table=True)
    stake = {"battle_id": fought["id"]}
    duel = characters.start(ada, bram, stake=stake, run_to_end=True)
    assert duel["stake"]["matter"] == "the battle of Saltmarch against Ashford"
    assert table.player("Onlooker").get(characters.at(duel))["stake"] is None
    assert not table.gm.get(at(table, fought))["finished"]
    table.gm.post(characters.at(duel, "/apply"))
    assert table.gm.get(at(table, fought))["result"]["winner"] == winner
    assert characters.get(bram if winner == "attacker" else ada)["dead"]
    assert "finished" in characters.start({"sheet": HERO}, {"sheet": HERO}, stake=stake, expect=409)["detail"]


def test_a_duel_whose_battle_ended_meanwhile_can_still_wound(table, characters):
    characters.command(table.saltmarch, "Ada", HERO)
    bram = characters.command(table.ashford, "Bram", WEAKLING | {"hp": 1})
    fought = battle(table, at_the_table=True)
    duel = characters.start({"sheet": HERO}, bram, stake={"battle_id": fought["id"]}, run_to_end=True)
    table.gm.post(at(table, fought) + "/settle", {"winner": "defender", "reason": "Nightfall"})
    table.gm.post(characters.at(duel, "/apply"), expect=409)
    table.gm.post(characters.at(duel, "/apply"), {"settle": False})
    assert characters.sheet(bram)["strength_lost"] == 1
    assert table.gm.get(at(table, fought))["result"]["winner"] == "defender"


def test_a_commander_who_dies_during_a_battle_does_not_keep_it_from_ending(table, characters):
    ada = characters.command(table.saltmarch, "Ada", HERO)
    characters.command(table.ashford, "Bram", HERO)
    fought = battle(table, at_the_table=True)
    table.gm.post(characters.path(ada, "/death"), {"reason": "Poison"})
    assert table.gm.post(at(table, fought) + "/finish")["finished"]
    assert ranks(table, table.saltmarch) == ()


def test_a_duel_cannot_settle_a_revolt_that_is_being_played_at_the_table(table, characters):
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    characters.command(table.ashford, "Ada", HERO)
    (revolt,) = table.books(table.ashford)["revolts"]
    stake = {"domain_id": table.ashford, "revolt_id": revolt["id"]}
    duel = characters.start({"sheet": WEAKLING}, {"sheet": HERO}, stake=stake, run_to_end=True)
    table.gm.post(f"/domains/{table.ashford}/revolts/{revolt['id']}/fight", {"at_the_table": True})
    assert "played at the table" in table.gm.post(characters.at(duel, "/apply"), expect=409)["detail"]


@pytest.mark.parametrize(
    "stake", [{}, {"domain_id": "a"}, {"domain_id": "a", "revolt_id": "b", "battle_id": "c"}]
)
def test_a_stake_is_one_revolt_or_one_battle(characters, stake):
    refusal = characters.start({"sheet": HERO}, {"sheet": HERO}, stake=stake, expect=422)
    assert "or else battle_id" in refusal["detail"]
