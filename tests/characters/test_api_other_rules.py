"""Rex's game and OpenD6 by their texts, and what holds in every system."""

import json

import pytest

from tests.support.characters import SYSTEMS, fighter, offered, rolled, told

STRONG = {"strength": 18, "agility": 14, "dexterity": 14}
BANDIT = STRONG | {"life": 30}
TWO_INJURIES = [{"part": part, "lost": 7, "injured": True} for part in ("left leg", "right leg")]
ARCHER = STRONG | {"gear": [{"item": "bow", "place": "equipped"}, {"item": "arrows"}]}


def holding(weapon):
    return STRONG | {"gear": [{"item": weapon, "place": "equipped"}]}


def test_expertise_with_two_disadvantages_is_a_plain_check(table, characters):
    ada = characters.make("Ada", system="rex", sheet=STRONG | {"wounds": TWO_INJURIES, "expertise": ["war"]})
    odds = table.gm.post(characters.path(ada, "/odds"), {"check": {"expertise": "war"}})
    assert list(odds["distribution"].values()) == pytest.approx([0.1225, 0.455, 0.4225])


def test_expertise_cancels_all_disadvantage_in_a_fight(characters):
    veteran = STRONG | {"wounds": TWO_INJURIES, "expertise": ["war"]}
    fight = characters.stage({"Ada": veteran}, {"Bandit": BANDIT}, system="rex")
    fight = characters.act(fight, "Ada", "attack", "Bandit", [20, 20], expertise="war")
    assert "(Agility 14): no successes" in told(fight)


@pytest.mark.parametrize(
    ("system", "weapon", "reaches"),
    [("rex", "spear", True), ("rex", "sword", False), ("deadly_weapons", "pike", True)],
)
def test_reach_strikes_a_foe_whom_a_move_does_not_bring_close(characters, system, weapon, reaches):
    fight = characters.stage({"Ada": holding(weapon)}, {"Bandit": BANDIT}, system=system, distance=50)
    assert ("attack" in offered(fight, "Ada")) is reaches


@pytest.mark.parametrize(("weapon", "dice", "struck"), [("spear", [], False), ("club", [2, 10], True)])
def test_a_foe_who_is_held_off_by_reach_does_not_strike_back(characters, weapon, dice, struck):
    fight = characters.stage(
        {"Ada": holding(weapon)}, {"Bandit": BANDIT}, system="rex", distance=30, first=None
    )
    characters.act(fight, "Bandit", "pass")
    assert (
        "Bandit hits Ada" in told(characters.act(fight, "Ada", "attack", "Bandit", [20, 20, *dice]))
    ) is struck


@pytest.mark.parametrize(("cover", "dice"), [(False, 2), (True, 3)])
def test_cover_is_a_disadvantage_for_a_shot(characters, cover, dice):
    fight = characters.stage({"Ada": ARCHER}, {"Bandit": BANDIT}, system="rex", distance=60)
    fight = characters.act(fight, "Ada", "shoot", "Bandit", [20] * dice + [9], cover=cover)
    assert (rolled(fight).count(20), "Hindered by the target's cover" in told(fight)) == (dice, cover)


def test_gear_is_bought_after_creation_at_the_price_shown(table, characters):
    ada = characters.make("Ada", table.robin, system="rex", sheet=holding("club") | {"purse": 200})
    shop, asked = (
        characters.path(ada, "/purchases"),
        {"purchase": {"items": ["sword", "helmet"], "equip": True}},
    )
    table.sam.post(shop, asked, expect=403)
    for shown in ({"price": 100}, {"prices": {"sword": 50}}):
        table.robin.post(shop, asked, headers={"Margrave-Shown": json.dumps(shown)}, expect=409)
    sheet = table.robin.post(shop, asked, headers={"Margrave-Shown": '{"price": 150}'})["character"]["sheet"]
    places = {each["item"]: each["place"] for each in sheet["gear"]}
    assert (sheet["purse"], places) == (50, {"club": "packed", "sword": "equipped", "helmet": "equipped"})
    assert "costs 150s, and the purse holds 50s" in table.robin.post(shop, asked, expect=422)["detail"]
    solas = characters.path(characters.make("Bram", system="solas"), "/purchases")
    assert "prices no gear" in table.gm.post(solas, asked, expect=422)["detail"]


def test_a_knockout_lasts_ten_dice_of_minutes(table, characters):
    ada = characters.make("Ada", system="opend6", sheet={"wound": "incapacitated", "unconscious": True})

    def still_out(minutes, dice):
        rest = {"rest": {"kind": "short", "minutes": minutes}, "dice": dice}
        return table.gm.post(characters.path(ada, "/rests"), rest)["character"]["sheet"]["unconscious"]

    assert [still_out(1, [3] * 10), still_out(28, []), still_out(1, [])] == [True, True, False]


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_entered_sheet_with_a_fortune_is_over_budget(table, characters, system):
    sheet = characters.sheet(characters.make("Rolled", system=system))
    rich = {"name": "Ada", "system": system, "sheet": sheet | {"purse": 9_000_000}}
    table.robin.post(characters.all, rich | {"sheet": sheet})
    assert "at most" in table.robin.post(characters.all, rich, expect=422)["detail"]


@pytest.mark.parametrize("level", [2, 5])
def test_no_level_brings_a_fortune(table, characters, level):
    rich = {"name": "Ada", "sheet": {"level": level, "hp": level, "purse": 9_000_000}}
    assert "not 9,000,000s" in table.robin.post(characters.all, rich, expect=422)["detail"]


@pytest.mark.parametrize("stored", [False, True])
def test_a_typed_in_monster_fights_as_an_npc(table, characters, stored):
    ogre = {"hp": 4, "own_die": 10}
    foe = characters.make("Ogre", sheet=ogre) if stored else {"name": "Ogre", "sheet": ogre}
    ada = characters.make("Ada", table.robin, sheet={"kit": ["sword"]})
    fight = characters.act(characters.start(ada, foe, opening_dice=[1]), "Ada", "melee", "Ogre", [4, 11])
    assert "Ada passes a DEX save" in told(fight) and fighter(fight, "Ogre")["withdrawn"]


@pytest.mark.parametrize(("player", "flees"), [(None, True), (True, False)])
def test_a_plain_sheet_against_the_party_is_an_npc_unless_the_gm_says(table, characters, player, flees):
    ada = characters.make("Ada", table.robin, sheet={"kit": ["sword"]})
    fight = characters.start(ada, {"name": "Thug", "sheet": {"hp": 4}, "player": player}, first="attacker")
    fight = characters.act(fight, "Ada", "melee", "Thug", [4, 11] if flees else [4])
    assert fighter(fight, "Thug")["withdrawn"] is flees


def test_a_duel_against_a_rolled_npc_has_odds_within_their_margin(table):
    """A badger of CR 1 has 1 to 8 Life, so its odds are the mean of those against each of the eight."""
    hero = {"sheet": {"agility": 8, "vitality": 1}, "player": True}

    def odds(foe, trials):
        duel = {"system": "rex", "attackers": [hero], "defenders": [foe], "trials": trials}
        return table.gm.post("/odds/duel", duel)

    badger = {"natural_armor": 1}
    each = [odds({"sheet": badger | {"life": life}}, 150)["attacker"] for life in range(1, 9)]
    assert max(each) - min(each) > 0.25
    for _ in range(4):
        found = odds({"npc": {"kind": "badger", "cr": 1}}, 600)
        # Three margins are five standard errors of the difference, so this does not fail by chance.
        assert found["attacker"] == pytest.approx(sum(each) / 8, abs=3 * found["margin"])
