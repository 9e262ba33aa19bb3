"""A round's dice come in this order: checks, then each blow's damage, Defense and location."""

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.encounter import replay
from tests.support.rex import ARM, CHEST, LEG, RULES, encounter, hero, npc, open_to, play, wound

DUEL = ["orc attack ada", "ada attack orc"]
SHOT = ["orc pass", "ada shoot orc"]
ARCHER = hero("bow", packed=["arrows"])


def thp(fighters):
    return [fighter.sheet.thp for fighter in fighters.values()]


def versus(ada, orc, declared, faces, **setting):
    return play({"ada": ada}, {"orc": orc}, declared, faces, **setting)


@pytest.mark.parametrize(
    ("faces", "left"),
    [([1, 1, 5], [20, 15]), ([1, 20, 5, 3, CHEST], [17, 15]), ([20, 20, 3, CHEST], [17, 20])],
)
def test_two_successes_deal_one_deals_and_takes_and_none_takes(faces, left):
    assert thp(versus(hero(), npc(), DUEL, faces)) == left


def test_the_highest_damage_die_explodes_and_defense_is_one_die():
    orc = npc("leather", "helmet", "shield")
    assert thp(versus(hero("long sword"), orc, DUEL, [1, 1, 6, 6, 2, 6, 1, 6])) == [20, 20 - (13 - 6)]


def test_the_damage_die_is_a_house_rule():
    rules = RULES.with_house_rules({"rex_damage_die": 10})
    assert thp(versus(hero(), npc(), DUEL, [1, 1, 10, 6], rules=rules)) == [20, 4]


def test_a_flail_ignores_a_shield_and_a_two_handed_weapon_leaves_no_arm_for_one():
    assert thp(versus(hero("flail"), npc("shield"), DUEL, [1, 1, 5, 1, 1])) == [20, 15]
    assert thp(versus(hero(), npc("shield", "claymore"), DUEL, [1, 1, 5])) == [20, 15]


def test_each_extra_opponent_is_minus_one_and_a_point_at_its_own_location():
    foes = {"a": npc(), "b": npc("sword"), "c": npc()}
    declared = ["a attack ada", "b attack ada", "c attack ada", "ada attack a"]
    ada = play({"ada": hero()}, foes, declared, [12, 12, 4, 1, CHEST, ARM, LEG])["ada"].sheet
    assert [(each.part, each.lost) for each in ada.wounds] == [
        ("chest", 4),
        ("right arm", 1),
        ("left leg", 1),
    ]
    assert thp(play({"ada": hero()}, foes, declared, [11, 11, 4])) == [20, 16, 20, 20]


def test_the_highest_die_shown_acts_first_and_the_fallen_strike_no_blow():
    party = {"ada": hero(), "bo": hero()}
    declared = ["orc pass", "ada attack orc", {"actor": "bo", "edge": "advantage"}]
    assert thp(play(party, {"orc": npc(life=3)}, declared, [15, 15, 1, 2, 18, 3])) == [20, 20, 0]


def test_blows_on_one_check_land_together():
    fighters = versus(hero(other_damage=19), npc(life=1), DUEL, [1, 20, 1, 1, CHEST])
    assert [fighter.sheet.dead for fighter in fighters.values()] == [True, True]


def test_between_npcs_the_attacker_checks():
    declared = ["ada attack orc", "orc attack ada"]
    assert thp(versus(npc(), npc(agility=3), declared, [13, 13, 4])) == [20, 16]


@pytest.mark.parametrize(
    ("faces", "left"),
    [([1, 2, 13, 20, 4, CHEST], [20, 16]), ([5, 20, 6, 20, 4, CHEST], [16, 20]), ([5, 20, 5, 15], [20, 20])],
)
def test_two_player_characters_make_an_opposed_check(faces, left):
    assert thp(versus(hero(), hero(), ["ada attack orc", "orc attack ada"], faces)) == left


def test_defending_needs_one_success_and_deals_nothing():
    assert thp(versus(hero(), npc(), ["orc attack ada", "ada defend"], [1, 20])) == [20, 20]
    assert thp(versus(hero(), npc(), ["orc attack ada", "ada pass"], [1, 20, 2, CHEST])) == [18, 20]


def test_a_defending_npc_is_attacked_at_a_disadvantage_and_does_not_strike():
    assert thp(versus(hero(), npc(), ["orc defend", "ada attack orc"], [1, 20, 20])) == [20, 20]


def test_the_gms_edge_and_modifier_for_an_npc_count_against_the_player():
    declared = [{"actor": "orc", "edge": "advantage", "modifier": 2}, "ada attack orc"]
    assert thp(versus(hero(), npc(), declared, [1, 12, 12, 3, CHEST])) == [17, 20]


def test_expertise_helps_an_attack_when_the_gm_says_so():
    declared = ["orc pass", {"actor": "ada", "expertise": "war"}]
    assert thp(versus(hero(expertise=["war"]), npc(), declared, [20, 1, 1, 4])) == [20, 16]


def test_assisting_gives_advantage():
    declared = ["orc pass", "ada attack orc", "bo assist ada"]
    fighters = play({"ada": hero(), "bo": hero()}, {"orc": npc()}, declared, [1, 20, 20, 1, 1, 4])
    assert thp(fighters) == [20, 20, 16]


@pytest.mark.parametrize(
    ("faces", "life", "die"), [([1, 1, 4, 2], 16, 8), ([1, 20, 4, 2, 1], 16, 6), ([20, 20, 3], 20, None)]
)
def test_one_success_with_a_missile_hits_and_rolls_the_usage_die_twice(faces, life, die):
    fighters = versus(ARCHER, npc(), SHOT, faces, distance=60)
    assert (fighters["orc"].sheet.thp, fighters["ada"].sheet.gear[1].usage) == (life, die)


def test_a_blundered_shot_drops_the_usage_die_unrolled_under_the_house_rule():
    rules = RULES.with_house_rules({"rex_criticals": True})
    ada = versus(ARCHER, npc(), SHOT, [8, 20, 4], distance=60, rules=rules)["ada"].sheet
    assert (ada.gear[1].usage, ada.experience) == (8, 1)


def test_a_long_bow_adds_a_die_to_its_arrows():
    ada = hero("long bow", packed=["arrows"])
    assert thp(versus(ada, npc(), SHOT, [1, 1, 2, 5, 9], distance=60)) == [20, 15]


@pytest.mark.parametrize("distance", [0, 101])
def test_shots_that_are_close_or_out_of_range_have_disadvantage(distance):
    assert thp(versus(ARCHER, npc(), SHOT, [1, 20, 20, 9], distance=distance)) == [20, 20]


def test_an_ally_beside_the_target_gives_disadvantage():
    declared = ["orc pass", "ada pass", "bo advance orc", *SHOT, "bo pass"]
    fighters = play({"ada": ARCHER, "bo": hero()}, {"orc": npc()}, declared, [1, 20, 20, 9], distance=60)
    assert thp(fighters) == [20, 20, 20]


@pytest.mark.parametrize(
    ("faces", "left"), [([1, 1, 9], 20), ([1, 20, 4, CHEST, 9, 9], 16), ([20, 20, 4, CHEST, 9], 16)]
)
def test_a_player_dodges_an_npcs_missile(faces, left):
    orc = npc("bow", packed=["arrows"])
    assert thp(versus(hero(), orc, ["orc shoot ada", "ada pass"], faces, distance=60)) == [left, 20]


def test_a_crossbow_takes_a_turn_to_reload():
    ada, miss = hero("cross bow", packed=["bolts"]), [20, 20, 9]
    spent = open_to(versus(ada, npc(), [*SHOT, "orc pass"], miss, distance=30)["ada"])
    assert spent & {"shoot", "reload"} == {"reload"}
    declared = [*SHOT, "orc pass", "ada reload", "orc pass"]
    assert "shoot" in open_to(versus(ada, npc(), declared, miss, distance=30)["ada"])


def test_the_last_arrow_ends_the_shooting():
    ada = hero(gear=[{"item": "bow"}, {"item": "arrows", "usage": 4}])
    assert "shoot" not in open_to(versus(ada, npc(), [*SHOT, "orc pass"], [1, 20, 4, 1], distance=60)["ada"])


def test_a_thrown_weapon_is_gone_until_the_fight_ends():
    fighters = versus(hero("spear"), npc(), ["orc pass", "ada throw orc", "orc pass"], [1, 1, 4], distance=30)
    assert thp(fighters) == [20, 16]
    assert "throw" not in open_to(fighters["ada"])
    assert fighters["ada"].sheet == hero("spear")


@pytest.mark.parametrize(("distance", "moves"), [(30, 0), (100, 1), (101, 3), (5000, 3)])
def test_nearby_is_free_far_takes_a_turn_and_distant_three(distance, moves):
    def can_attack(turns):
        declared = ["orc pass", "ada advance orc"] * turns + ["orc pass"]
        return "attack" in open_to(versus(hero(), npc(), declared, [], distance=distance)["ada"])

    assert [can_attack(turns) for turns in range(moves + 1)] == [False] * moves + [True]


@pytest.mark.parametrize(
    ("ada", "faces", "arrives"),
    [
        (hero("plate mail"), [1, 20], True),
        (hero("plate mail"), [20, 20], False),
        (hero(wounds=[wound("left leg", 7)]), [], False),
    ],
)
def test_slow_armour_needs_a_check_to_go_far_and_a_useless_leg_cannot(ada, faces, arrives):
    fighters = versus(ada, npc(), ["orc pass", "ada advance orc", "orc pass"], faces, distance=100)
    assert ("attack" in open_to(fighters["ada"])) is arrives


def test_falling_back_leaves_melee():
    assert "attack" not in open_to(versus(hero(), npc(), ["orc pass", "ada retreat"], [])["orc"])


@pytest.mark.parametrize(("condition", "stats"), [("pain", {"endurance": 12}), ("fear", {"charisma": 12})])
def test_pain_and_fear_allow_only_defence_until_a_save(condition, stats):
    ada = hero(conditions=[condition], **stats)
    assert open_to(versus(ada, npc(), ["orc pass"], [12, 12])["ada"]) == {"defend", "pass", "yield"}
    assert "attack" in open_to(versus(ada, npc(), ["orc pass"], [11, 12])["ada"])


def test_a_useless_arm_rules_out_a_two_handed_weapon():
    ada = hero("claymore", packed=["dagger"], wounds=[wound("left arm", 5)])
    assert thp(versus(ada, npc(), DUEL, [1, 1, 1, 4])) == [15, 16]
    with pytest.raises(Illegal, match=r"no claymore ready to attack with\. Choose from dagger"):
        versus(ada, npc(), ["orc pass", {"actor": "ada", "weapon": "claymore"}], [])


def test_the_side_that_starts_has_the_first_round_to_itself():
    assert thp(versus(hero(), npc(), ["ada attack orc"], [1, 20, 4], first="attacker")) == [20, 16]


def test_npcs_declare_before_the_players_answer():
    assert replay(RULES, encounter({"ada": hero(), "bo": hero()}, {"orc": npc()})).waiting == ("orc",)
    both = encounter({"ada": hero(), "bo": hero()}, {"orc": npc()}, ["orc pass"])
    assert replay(RULES, both).waiting == ("ada", "bo")


def test_a_fighter_whose_foe_has_come_to_it_does_not_advance():
    met = encounter({"ada": hero()}, {"orc": npc()}, ["orc advance ada", "ada advance orc"], distance=60)
    assert [line.text for line in replay(RULES, met).log if "feet" in line.text] == ["ada advances 60 feet."]
