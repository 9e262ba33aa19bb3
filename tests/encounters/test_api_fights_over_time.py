"""A fight, and what happens to its characters and its page while it is open."""

import json

import pytest

from domains.rules.characters.systems.itdr import strike
from tests.support.characters import GIANT, SYSTEMS, WEAKLING, fighter, told


def shown(**values):
    return {"headers": {"Margrave-Shown": json.dumps(values)}}


def die(characters, character):
    characters.gm.post(characters.path(character, "/death"), {"reason": "Plague"})


def one_blow(characters, victim, damage, *dice):
    fight = characters.start({"name": "Ogre", "sheet": GIANT}, victim, first="attacker")
    characters.act(fight, "Ogre", "melee", "Ada", [damage, *dice])
    return characters.act(fight, "Ada", "yield")


@pytest.mark.parametrize("verdict", [{}, {"overwrite": True}])
@pytest.mark.parametrize(("blows", "lost"), [((4, 4), (8, 0)), ((7, 3), (10, 0)), ((7, 6), (10, 3))])
def test_the_wounds_of_two_open_fights_add_up(table, characters, verdict, blows, lost):
    ada = characters.make("Ada", sheet={"hp": 10})
    for fight in [one_blow(characters, ada, damage) for damage in blows]:
        table.gm.post(characters.at(fight, "/apply"), verdict)
    assert (characters.sheet(ada)["hp_lost"], characters.sheet(ada)["strength_lost"]) == lost


def test_wounds_that_kill_only_in_sum_are_asked_about(
    table,
    characters,
):
    ada = characters.make("Ada", sheet={"hp": 10, "strength": 5})
    first, second = one_blow(characters, ada, 9), one_blow(characters, ada, 9)
    table.gm.post(characters.at(first, "/apply"))
    assert fighter(table.gm.get(characters.at(second)), "Ada")["dies_of_the_sum"]
    assert "would kill Ada" in table.gm.post(characters.at(second, "/apply"), expect=409)["detail"]
    table.gm.post(characters.at(second, "/apply"), {"overwrite": True})
    assert characters.get(ada)["dead"]


def test_what_healed_during_a_fight_stays_healed(table, characters):
    ada = characters.make("Ada", sheet={"hp": 10, "hp_lost": 5})
    fight = one_blow(characters, ada, 2)
    table.close()
    table.gm.post(characters.at(fight, "/apply"))
    assert characters.sheet(ada)["hp_lost"] == 2


def test_rex_wounds_add_up_part_by_part_and_arrows_run_down_twice(table, characters):
    gear = [{"item": "bow", "place": "equipped"}, {"item": "arrows"}]
    ada = characters.make("Ada", system="rex", sheet={"strength": 18, "gear": gear})
    fights = [characters.start(ada, {"name": "Wolf", "sheet": {"life": 9}}, distance=20) for _ in range(2)]
    for fight in fights:
        characters.act(fight, "Wolf", "attack", "Ada")
        # The shot misses, the quiver drops a step, and 3 damage lands on the head of 5 HP.
        characters.act(fight, "Ada", "shoot", "Wolf", [20, 20, 19, 19, 1, 3, 20])
        characters.act(fight, "Wolf", "yield")
    for fight in fights:
        table.gm.post(characters.at(fight, "/apply"))
    sheet = characters.sheet(ada)
    assert (sheet["wounds"], sheet["other_damage"]) == ([{"part": "head", "lost": 5, "injured": True}], 1)
    assert sheet["gear"][1]["usage"] == 6


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_character_who_dies_during_a_fight_is_out_at_once(table, characters, system):
    ada, cai, bram = (characters.make(name, system=system) for name in ("Ada", "Cai", "Bram"))
    sides = {
        "attackers": [{"character_id": ada}, {"character_id": cai}],
        "defenders": [{"character_id": bram}],
    }
    fight = table.gm.post(characters.fights, sides | {"first": "attacker"})
    die(characters, ada)
    fight = table.gm.get(characters.at(fight))
    assert (fight["waiting"], fighter(fight, "Ada")["standing"]) == ([cai], False)
    fight = table.gm.post(characters.at(fight, "/finish"))
    _, death, since = told(fight).partition("Ada has died, and is out of the fight.")
    assert death and "Ada" not in since
    table.gm.post(characters.at(fight, "/apply"))
    assert characters.get(ada)["dead"]


def test_a_death_in_one_fight_ends_another_and_an_undo_brings_both_back(table, characters):
    ada, ogre = characters.make("Ada", sheet=WEAKLING), {"sheet": GIANT}
    fatal = characters.start(ogre, ada, first="attacker", run_to_end=True)
    other = characters.start(ada, ogre, first="attacker")
    table.close()
    table.gm.post(characters.at(fatal, "/apply"))
    assert table.gm.get(characters.at(other))["winner"] == "defender"
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Too soon", "confirm": True})
    assert table.gm.get(characters.at(other))["waiting"] == [ada]


def test_a_finished_report_outlasts_a_death_and_a_change_of_the_rules(table, characters, monkeypatch):
    ada = characters.make("Ada", sheet={"hp": 10})
    over = one_blow(characters, ada, 4)
    monkeypatch.setattr(strike, "one_hit", lambda best, bonus: 99)
    die(characters, ada)
    applied = table.gm.post(characters.at(over, "/apply"))
    assert (applied["log"], applied["winner"], applied["fighters"]) == (
        over["log"],
        "attacker",
        over["fighters"],
    )


def test_an_open_fights_past_is_never_told_anew(table, characters, monkeypatch):
    fight = characters.stage({"Ogre": GIANT}, {"Troll": GIANT})
    fight = characters.act(fight, "Ogre", "melee", "Troll", [9])
    monkeypatch.setattr(strike, "one_hit", lambda best, bonus: 99)
    assert "cannot go on" in table.gm.post(characters.at(fight, "/finish"), expect=409)["detail"]
    assert table.gm.post(characters.at(fight, "/set-aside"))["log"] == fight["log"]


def test_a_declaration_is_for_the_turn_shown_whatever_allies_do(table, characters):
    fight = characters.stage({"Ada": GIANT, "Cai": GIANT}, {"Troll": GIANT})
    for name in ("Ada", "Cai"):
        each = fighter(fight, name)
        table.gm.post(characters.at(fight, "/actions"), {"actor": each["id"]}, **shown(turn=each["turn"]))
    now = characters.act(fight, "Troll", "pass")
    again = table.gm.post(
        characters.at(fight, "/actions"), {"actor": each["id"]}, 409, **shown(turn=each["turn"])
    )
    assert "That turn has been played" in again["detail"]
    for call in ("/npc-actions", "/finish", "/set-aside"):
        table.gm.post(characters.at(fight, call), expect=409, **shown(progress=fight["progress"]))
    over = table.gm.post(characters.at(fight, "/finish"), **shown(progress=now["progress"]))
    table.gm.post(characters.at(fight, "/apply"), expect=409, **shown(progress=now["progress"]))
    table.gm.post(characters.at(fight, "/apply"), **shown(progress=over["progress"]))


def test_a_character_hidden_later_takes_its_fight_out_of_sight(table, characters):
    ada, spy = characters.make("Ada", table.robin), characters.make("Spy")
    fight = characters.start(ada, spy)
    characters.edit(spy, hidden=True)
    table.sam.get(characters.at(fight), expect=404)
    assert table.sam.get(characters.fights)["items"] == [] and table.robin.get(characters.at(fight))["hidden"]
    table.gm.post(characters.at(fight, "/finish"))
    table.gm.post(characters.at(fight, "/apply"))
    assert "Spy" not in str(table.sam.get(f"{table.path}/events"))


def test_a_hidden_champion_is_not_named_to_the_ruler_whose_revolt_it_settles(table, characters):
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    stake = {"domain_id": table.ashford, "revolt_id": table.books(table.ashford)["revolts"][0]["id"]}
    spy = characters.make("Spy", sheet=GIANT, hidden=True)
    fight = characters.start({"sheet": WEAKLING}, spy, stake=stake, run_to_end=True)
    table.gm.post(characters.at(fight, "/apply"))
    events = str(table.robin.get(f"{table.path}/events"))
    assert "ends the revolt" in events and "Spy" not in events


def test_fighters_of_one_name_are_told_apart(table, characters):
    ours, theirs = characters.make("Ada", table.robin), characters.make("Ada", table.sam)
    assert characters.start(ours, theirs)["name"] == "Ada (Robin) against Ada (Sam)"
    fight = characters.start(characters.make("Orc"), {"name": "Orc", "sheet": {}}, run_to_end=True)
    assert [each["name"] for each in fight["fighters"]] == ["Orc #1", "Orc #2"]
    assert "Orc #2" in told(fight)


def test_a_missing_die_is_asked_for_in_plain_words(characters):
    fight = characters.stage({"Ogre": GIANT}, {"Ada": {"hp": 1}})
    asked = characters.act(fight, "Ogre", "melee", "Ada", [5], expect=422)["detail"]
    assert asked == "Roll a d20 for Ada's STR save and add it to the dice."
