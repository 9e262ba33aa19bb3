import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Log
from domains.rules.characters.models import parse
from domains.rules.characters.systems.opend6.requests import Creation, Npc
from domains.rules.characters.systems.opend6.tables import OpenD6Tables
from domains.rules.dice.sources import SeededDice, TypedDice
from tests.support.opend6 import GAME, sheet

SEVEN_DICE = {"sword": "5D", "dodge": "5D", "search": "4D+1", "command": "4D+2"}


def running(code, skill="athletics"):
    return [{"name": "Running", "skill": skill, "code": code}]


@pytest.mark.parametrize(
    "fields",
    [
        {"skills": SEVEN_DICE, "complications": ["age", "enemies"], "weapons": ["sword"]},
        {"might": "4D", "agility": "4D", "wit": "2D+2", "charm": "1D+1"},
        {"might": "5D", "wit": "1D", "perks": ["dwarf"]},
        {"agility": "5D", "wit": "1D", "perks": ["elf", "energy_blast"]},
        {"perks": ["robot", "lucky"], "specializations": running("6D")},
        {"might": "1D", "sidekick": True, "perks": ["robot"]},
    ],
)
def test_a_sheet_within_its_budgets_has_no_faults(fields):
    assert GAME.faults(sheet(**fields)) == []


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"might": "3D+1"}, "come to 12D+1"),
        ({"might": "2D+2"}, "come to 11D+2"),
        ({"might": "4D+1", "wit": "1D+2"}, "Might is 4D+1"),
        ({"might": "4D", "agility": "4D", "wit": "3D+1", "charm": "0D+2"}, "Charm is 0D+2"),
        ({"agility": "3D+1", "wit": "2D+2", "perks": ["dwarf"]}, "Agility is 3D+1"),
        ({"might": "3D+1", "wit": "2D+2", "perks": ["elf"]}, "Might is 3D+1"),
        ({"skills": {"sword": "5D+1"}}, "2D+1 over"),
        ({"own_skills": [{"name": "Sailing", "attribute": "wit", "code": "6D"}]}, "3D over"),
        ({"skills": {"sword": "2D"}}, "below Might"),
        ({"skills": SEVEN_DICE | {"lift": "3D+1"}}, "cost 7D+1"),
        ({"skills": SEVEN_DICE, "perks": ["recall"]}, "cost 8D"),
        ({"perks": ["robot", "lucky"], "specializations": running("6D+1")}, "cost 7D+1"),
        ({"specializations": running("4D", "dodge")}, "combat skill dodge"),
        ({"complications": ["age", "enemies", "crazy"]}, "at most 2"),
        ({"perks": ["dwarf", "elf"]}, "one racial"),
        ({"skills": {"sword": "4D"}, "weapons": ["sword"], "armour": ["leather"]}, "piece of gear"),
        ({"hero_points": 2}, "start at 1"),
        ({"character_points": 1}, "no character points"),
        ({"scale": "wagon"}, "GM's to give"),
        ({"might": "1D", "sidekick": True, "perks": ["energy_blast"]}, "may cost 4D"),
    ],
)
def test_each_broken_budget_is_named(fields, fault):
    (found,) = GAME.faults(sheet(**fields))
    assert fault in found


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"might": "51D"}, "limit of 50"),
        ({"might": "1000000D"}, "limit of 200"),
        ({"might": "3D+3"}, "as 4D"),
        ({"might": 3}, "is text"),
        ({"weapons": ["laser"]}, "no weapon called “laser”"),
        ({"weapons": ["energy_blast"]}, "comes with a perk"),
        ({"weapons": ["sword"] * 10_000}, "at most 20"),
        ({"armour": ["leather", "platemail"]}, "one suit"),
        ({"perks": ["reptoid", "reptoid"]}, "twice"),
        ({"own_skills": [{"name": "Pole Arm", "attribute": "wit", "code": "4D"}]}, "already the name"),
        ({"wound": "dead"}, "not marked as dead"),
    ],
)
def test_an_unplayable_sheet_is_refused(fields, cause):
    with pytest.raises(Illegal, match=cause):
        GAME.admit(sheet(**fields))


def test_the_dice_share_out_attributes_and_skills():
    # Might fills up first and then Agility, so a 1 means a different attribute each time.
    made = GAME.create(Creation(), Log(TypedDice([1, 1, 1, 1, 1, 1, 1, 2, *[1, 1] * 3])))
    assert [str(code) for code in (made.might, made.agility, made.wit, made.charm)] == [
        "4D",
        "4D",
        "2D",
        "2D",
    ]
    skills = {skill.name: str(skill.code) for skill in made.skills}
    assert skills == {"sword": "6D", "dodge": "6D", "lift": "5D", "stamina": "5D", "smithing": "5D"}
    assert made.hero_points == 1


def test_creation_rolls_only_d6s_and_rolls_again_where_they_do_not_divide_evenly():
    # A 5 or 6 picks none of four attributes. Two dice count from 0 to 35, so 25 skills end at 5 and 1.
    faces = [5, 6, 4, 4, 4, 3, 3, 3, 1, 2, 5, 2, 5, 1, *[1, 1] * 2]
    log = Log(TypedDice(faces))
    made = GAME.create(Creation(), log)
    assert [(roll.sides, roll.value) for roll in log.rolls] == [(6, face) for face in faces]
    assert [code.dice for code in (made.might, made.agility, made.wit, made.charm)] == [2, 2, 4, 4]
    assert [skill.name for skill in made.skills] == ["sword", "dodge", "ride", "lift", "stamina"]


@pytest.mark.parametrize("perks", [*([perk] for perk in GAME.tables.perks), ["energy_blast", "lucky"]])
def test_a_rolled_character_keeps_to_the_budgets(perks):
    for seed in range(5):
        assert GAME.faults(GAME.create(Creation(perks=perks), Log(SeededDice(bytes([seed]))))) == []


def test_perks_beyond_the_budget_cannot_be_rolled():
    with pytest.raises(Illegal, match="cost 8D"):
        GAME.create(Creation(perks=["flying", "robot"]), Log(SeededDice(b"")))


def test_the_knight_has_dodge_11_block_10_parry_14_and_soak_23():
    knight = sheet(
        {"dodge": "3D+2", "sword": "4D+2"}, might="3D+1", weapons=["sword"], armour=["platemail", "shield"]
    )
    for each in (knight, GAME.npc(Npc(kind="knight"), None)):
        assert "Dodge 11, Block 10, Parry 14, Soak 23" in GAME.summary(each)


def test_sword_5d_plus_1_is_parry_16():
    assert "Parry 16" in GAME.summary(sheet({"sword": "5D+1"}, weapons=["sword"]))


@pytest.mark.parametrize(
    ("armour", "value"), [("leather", 2), ("chainmail", 6), ("platemail", 9), ("shield", 4)]
)
def test_armour_adds_to_soak(armour, value):
    assert f"Soak {9 + value};" in GAME.summary(sheet(armour=[armour]))


@pytest.mark.parametrize(
    ("damage", "weapons"),
    [
        ("4D", "knife"),
        ("4D+1", "club hatchet mace crossbow"),
        ("4D+2", "staff"),
        ("5D", "rapier spear"),
        ("5D+2", "sword bow"),
        ("6D", "axe halberd warhammer"),
        ("6D+1", "two_handed_sword"),
    ],
)
def test_weapon_damage_with_might_3d(damage, weapons):
    for weapon in weapons.split():
        assert f"damage {damage};" in GAME.summary(sheet(weapons=[weapon]))


def test_perk_costs():
    by_cost = {
        1: "dwarf attractive favors recall",
        2: "elf reptoid daredevil destiny lucky perceptive",
        3: "sidekick esp regeneration sorcerer telekinesis x_ray_vision",
        4: "robot flying",
        5: "energy_blast",
    }
    costs = {name: cost for cost, names in by_cost.items() for name in names.split()}
    assert {name: perk.cost for name, perk in GAME.tables.perks.items()} == costs


def test_tables_that_lack_a_needed_row_are_refused():
    tables = GAME.tables.model_dump(mode="json")
    del tables["skills"]["dodge"]
    with pytest.raises(Illegal, match="needs a row for dodge"):
        parse(OpenD6Tables, tables)
