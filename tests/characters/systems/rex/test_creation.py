import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log
from domains.rules.characters.models import parse
from domains.rules.characters.systems.rex.requests import RexCreation, RexNpc
from domains.rules.dice.sources import SeededDice, TypedDice
from tests.support.rex import REX, RULES, forced, hero, npc, wound


def create(faces=(4,) * 30, **request):
    with forced(*faces) as log:
        return REX.create(parse(RexCreation, request), log)


def places(sheet):
    return {each.item: each.place for each in sheet.gear}


def test_nine_rolls_of_3d6_go_where_the_player_wants_them():
    sheet = create([1, 1, 1, 5, 5, 5, 6, 6, 6, *[3] * 18, 1, 2, 3], priority=["faith"])
    assert (sheet.faith, sheet.agility, sheet.strength, sheet.charisma, sheet.purse) == (18, 15, 9, 3, 60)


@pytest.mark.parametrize(
    ("profession", "gold"), [("clergy", 12), ("peasant", 12), ("wanderer", 36), ("thief", 120)]
)
def test_starting_gold_follows_the_profession(profession, gold):
    assert create(profession=profession).purse == gold


def test_a_knight_chooses_arms_and_gets_the_professions_expertise():
    sheet = create(profession="knight", kit_choice=3)
    assert places(sheet) == dict.fromkeys(["plate mail", "closed helm", "claymore"], "equipped")
    assert sheet.expertise == ("armor", "nobility", "riding", "weaponry")


def test_armour_beyond_twice_strength_stays_at_home():
    assert places(create([2] * 30, profession="knight"))["plate mail"] == "stored"


def test_purchases_come_out_of_the_starting_gold():
    sheet = create(buy=["torch", "dagger"])
    assert sheet.purse == 120 - 26
    assert [each.count for each in sheet.gear if each.item == "torch"] == [5]
    assert places(sheet)["dagger"] == "packed"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"buy": ["zweihander"]}, "cost 600"),
        ({"profession": "pilot"}, "no profession called “pilot”"),
        ({"kit_choice": 2}, "no kit 2"),
        ({"expertise": ["brewing"]}, "no expertise in brewing"),
        ({"profession": "scholar", "expertise": list("abcdefg")}, "at most 6"),
    ],
)
def test_creation_outside_the_rules_is_refused(asked, cause):
    with pytest.raises(Illegal, match=cause):
        create(**asked)


@pytest.mark.parametrize("name", ["rex", "deadly_weapons"])
def test_every_profession_and_npc_can_be_rolled_and_played(name):
    system = RULES.system(name)
    for profession in system.choices()["professions"]:
        for dice in (TypedDice([1] * 30), TypedDice([6] * 30), SeededDice(profession.encode())):
            sheet = system.create(RexCreation(profession=profession), Log(dice))
            system.admit(sheet)
            assert system.faults(sheet) == []
    for kind in system.choices()["npcs"]:
        sheet = system.npc(system.npc_model(kind=kind, cr=2), Log(SeededDice(b"npc")))
        system.admit(sheet)
        assert "CR 2" in system.summary(sheet)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"agility": 19}, "3 to 18"),
        ({"purse": 181}, "at most 180"),
        ({"gear": [{"item": "plate mail"}]}, "at most 180"),
        ({"strength": 6}, "load is 14"),
        ({"experience": 1}, "no XP"),
        ({"natural_armor": 3}, "Only NPCs"),
        ({"life": 50}, "Life"),
        ({"profession": None}, "needs a profession"),
        ({"expertise": ["magic"]}, "no expertise in magic"),
    ],
)
def test_an_entered_sheet_is_checked_against_the_budgets(changes, fault):
    (found,) = REX.faults(create().changed(**changes))
    assert fault in found


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"strength": 10**9}, "strength"),
        ({"packed": ["club"] * 101}, "gear"),
        ({"natural_damage": 10**6}, "natural_damage"),
        ({"packed": ["laser"]}, "no item called “laser”"),
        ({"gear": [{"item": "arrows", "usage": 20}]}, "usage die"),
        ({"gear": [{"item": name, "place": "equipped"} for name in ("leather", "gambeson")]}, "Only one"),
        ({"wounds": [wound("head", 1)] * 2}, "once"),
        ({"wounds": [wound("head", 1)], "life": 5}, "no body parts"),
        ({"other_damage": 20}, "no THP"),
    ],
)
def test_an_absurd_sheet_is_refused(fields, cause):
    with pytest.raises(Illegal, match=cause):
        REX.admit(hero(**fields))


def test_a_sample_npc_has_cr_d8_life_gold_by_cr_squared_and_its_professions_kit():
    with forced(8, 1, 4, 2, 2, 2) as log:
        sheet = REX.npc(RexNpc(kind="soldier"), log)
    assert (sheet.life, sheet.purse, sheet.strength, sheet.agility, sheet.wisdom) == (13, 54, 13, 14, 10)
    assert REX.defense(REX.enter(sheet)) == 1 + 2 + 3


def test_a_wizard_rolls_5d10_and_a_bat_has_1_life():
    with forced(*[10] * 5, 1, 1, 1) as log:
        assert REX.npc(RexNpc(kind="wizard"), log).life == 50
        assert REX.npc(RexNpc(kind="bat"), log).life == 1


def test_a_creature_needs_a_cr_which_is_also_its_defense():
    with forced(1, 2, 3) as log:
        with pytest.raises(Illegal, match="no Challenge Rating"):
            REX.npc(RexNpc(kind="ogre"), log)
        ogre = REX.npc(RexNpc(kind="ogre", cr=3, damage=4), log)
    assert (ogre.life, ogre.strength, ogre.natural_damage, REX.defense(REX.enter(ogre))) == (6, 10, 4, 3)


def test_the_summary_gives_scores_arms_and_wounds():
    assert REX.summary(npc("sword", "leather", other_damage=5)).endswith("sword, Defense 2; 15/20 Life")
