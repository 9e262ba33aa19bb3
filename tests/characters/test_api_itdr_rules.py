"""Into the Dungeon: Revived, by its book."""

import pytest

from tests.support.characters import fighter, offered, rolled, told

SWORD, BOW = {"hp": 40, "kit": ["sword"]}, {"hp": 40, "kit": ["longbow"]}


def test_nobody_shoots_while_engaged_in_melee(characters):
    fight = characters.stage({"Ada": BOW}, {"Bors": SWORD}, distance=60)
    characters.act(fight, "Ada", "missile", "Bors", [3])
    assert "missile" not in offered(characters.act(fight, "Bors", "advance"), "Ada")
    characters.act(fight, "Ada", "missile", "Bors", [3], expect=422)
    assert "Ada punches Bors" in told(characters.act(fight, "Ada", "auto", dice=[3]))


@pytest.mark.parametrize(("struck", "shoots"), [("Cai", True), ("Ada", False)])
def test_an_archer_behind_an_ally_shoots_until_a_foe_comes_at_her(characters, struck, shoots):
    fight = characters.stage({"Bors": SWORD}, {"Ada": BOW, "Cai": SWORD})
    assert ("missile" in offered(characters.act(fight, "Bors", "melee", struck, [1]), "Ada")) is shoots


@pytest.mark.parametrize(("deed", "dice", "lost"), [("missile", [1], 5), ("pass", [], 4)])
def test_a_shield_gives_nothing_to_one_who_is_shooting(characters, deed, dice, lost):
    fight = characters.stage({"Ada": BOW | {"kit": ["longbow", "shield"]}}, {"Bors": BOW}, distance=60)
    characters.act(fight, "Ada", deed, "Bors", dice)
    assert fighter(characters.act(fight, "Bors", "missile", "Ada", [5]), "Ada")["sheet"]["hp_lost"] == lost


def test_the_odds_of_a_shot_at_an_archer_leave_out_the_shield(table):
    blow = {"attacker": {"sheet": BOW}, "defender": {"sheet": {"kit": ["longbow", "shield"]}}}
    assert table.gm.post("/odds/damage", blow)["mean"] == pytest.approx(3.5)


@pytest.mark.parametrize(
    ("kit", "options", "sides"),
    [
        (["sword", "dagger"], {}, [6, 6]),
        (["dagger", "dagger"], {}, [6, 6]),
        (["dagger", "masterwork blade"], {}, [8, 6]),
        (["sword", "dagger"], {"both_hands": True}, [8]),
        (["sword", "dagger", "shield"], {}, [6]),
        (["sword", "staff"], {}, [8]),
    ],
)
def test_two_weapons_roll_both_dice_and_keep_the_higher(characters, kit, options, sides):
    fight = characters.stage({"Ada": {"kit": kit}}, {"Bors": SWORD})
    fight = characters.act(fight, "Ada", "melee", "Bors", [2, 5][-len(sides) :], **options)
    assert (rolled(fight), fighter(fight, "Bors")["sheet"]["hp_lost"]) == (sides, 5)


@pytest.mark.parametrize(("deed", "sides"), [("missile", 6), ("melee", 4)])
def test_a_duellist_impairs_only_the_rivals_melee_attacks_on_others(characters, deed, sides):
    party = {"Ada": SWORD | {"features": ["duellist"]}, "Cai": SWORD}
    fight = characters.stage(party, {"Bors": BOW | {"kit": ["longbow", "sword"]}, "Dag": SWORD})
    characters.act(fight, "Ada", "challenge", "Bors")
    for name in party:
        characters.act(fight, name, "pass")
    assert rolled(characters.act(fight, "Bors", deed, "Cai", [1])) == [sides]


def test_a_swashbuckler_hits_a_second_target_with_any_weapon_and_no_bonus_dice(characters):
    archer = BOW | {"features": ["swashbuckler", "warrior"]}
    fight = characters.stage({"Ada": archer}, {"Bors": SWORD, "Dag": SWORD}, distance=60)
    fight = characters.act(fight, "Ada", "auto", dice=[1, 4, 3])
    assert rolled(fight) == [6, 4, 6]
    assert [fighter(fight, name)["sheet"]["hp_lost"] for name in ("Bors", "Dag")] == [4, 3]


@pytest.mark.parametrize("choice", [{"feature": "tactician"}, {"other_feature": "Tactician"}])
def test_a_tactician_rolls_hp_twice(characters, choice):
    assert characters.sheet(characters.make("Ada", roll=choice, dice=[3] * 12 + [2, 6]))["hp"] == 6


@pytest.mark.parametrize(
    ("features", "check", "chance"),
    [
        ([], {"nimble": True}, 0.25),
        ([], {}, 0.5),
        ([], {"nimble": True, "edge": "advantage"}, 0.5),
        (["ironclad"], {"nimble": True}, 0.5),
    ],
)
def test_full_armour_hinders_running_unless_ironclad(table, characters, features, check, chance):
    ada = characters.make("Ada", sheet={"kit": ["full armour"], "features": features})
    assert table.gm.post(characters.path(ada, "/odds"), {"check": check})["mean"] == pytest.approx(chance)
    dice = [10] if chance == 0.5 else [10, 11]
    assert table.gm.post(characters.path(ada, "/checks"), {"check": check, "dice": dice})["passed"] is (
        chance == 0.5
    )


@pytest.mark.parametrize(
    ("kit", "dice", "away"), [([], [10], True), ([], [11], False), (["full armour"], [10, 11], False)]
)
def test_fleeing_from_a_pursuer_takes_a_dex_save(characters, kit, dice, away):
    fight = characters.act(characters.stage({"Ada": {"kit": kit}}, {"Bors": SWORD}), "Ada", "flee", dice=dice)
    assert (fighter(fight, "Ada")["withdrawn"], fight["status"] == "over") == (away, away)


@pytest.mark.parametrize(("save", "routed"), [(15, False), (16, True)])
def test_a_groups_morale_is_one_save_by_its_leader(characters, save, routed):
    goblin = {"hp": 1, "strength": 1, "own_die": 4}
    band = {
        "A": goblin,
        "B": goblin | {"dexterity_lost": 10},
        "C": goblin,
        "Chief": goblin | {"willpower": 15},
    }
    fight = characters.act(characters.stage({"Ada": SWORD}, band), "Ada", "melee", "A", [8, save])
    assert [fighter(fight, name)["withdrawn"] for name in ("C", "Chief")] == [routed, routed]


@pytest.mark.parametrize(
    ("dice", "winner"),
    [([3, 4], "Ada"), ([5, 4], "Bram"), ([4, 4], "Bram"), ([11, 12], "Bram"), ([15, 19], None)],
)
def test_a_contest_goes_to_the_lower_pass_and_then_the_higher_score(table, characters, dice, winner):
    pair = characters.make("Ada", sheet={"strength": 10}), characters.make("Bram", sheet={"strength": 14})
    sides = {side: {"character_id": key} for side, key in zip(("first", "second"), pair, strict=True)}
    contest = table.gm.post(f"{table.path}/opposed-checks", {**sides, "dice": dice})
    assert (contest["winner"] or {}).get("name") == winner


def test_a_level_with_no_feature_asks_first(table, characters):
    ada = characters.make("Ada", table.robin, sheet={})
    characters.edit(ada, advances_granted=1)
    assert (
        "gives one feature" in table.robin.post(characters.path(ada, "/advances"), {}, expect=422)["detail"]
    )
    assert (characters.get(ada)["advances_granted"], characters.sheet(ada)["level"]) == (1, 1)
    table.robin.post(characters.path(ada, "/advances"), {"advance": {"no_feature": True}})
    assert characters.sheet(ada)["level"] == 2


def test_new_armour_replaces_the_old_only_when_asked(table, characters):
    ada = characters.make("Ada", table.robin, sheet={"kit": ["light armour", "staff"], "purse": 120})
    shop, purchase = characters.path(ada, "/purchases"), {"items": ["full armour"]}
    assert "light armour" in table.robin.post(shop, {"purchase": purchase}, expect=422)["detail"]
    table.robin.post(shop, {"purchase": purchase | {"replace": True}})
    assert (characters.sheet(ada)["kit"], characters.sheet(ada)["purse"]) == (["staff", "full armour"], 20)
