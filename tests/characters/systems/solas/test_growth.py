import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import parse
from domains.rules.characters.systems.solas.requests import SolasAdvance, SolasCreation, SolasNpc
from domains.rules.characters.systems.solas.sheet import Ability
from domains.rules.characters.systems.solas.tables import SolasTables
from tests.support.solas import SOLAS, SWORD, forced, sheet


def scores(character):
    return [character.score(ability) for ability in Ability]


def test_ranges_and_damage_types_are_the_handbooks():
    assert SOLAS.tables.ranges == {"melee": 5, "close": 10, "short": 20, "medium": 40, "long": 80}
    assert SOLAS.tables.damage_types == {
        "physical": ("bludgeoning", "piercing", "slashing"),
        "elemental": ("acid", "poison", "fire", "cold", "lightning"),
        "supernatural": ("radiant", "necrotic", "force", "psychic"),
    }


def test_tables_that_contradict_themselves_are_refused():
    with pytest.raises(Illegal, match="no range called “long”"):
        parse(SolasTables, SOLAS.tables.model_dump() | {"ranges": {"melee": 5}})


def test_a_new_character_has_ones_and_a_chosen_two():
    hero = SOLAS.create(SolasCreation(ability="constitution"), forced())
    assert scores(hero) == [1, 1, 2, 1]
    assert SOLAS.faults(hero) == []


def test_an_ability_left_blank_is_rolled():
    assert scores(SOLAS.create(SolasCreation(), forced(4))) == [1, 1, 1, 2]


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("brute", [4, 1, 1, 1]), ("archer", [1, 4, 1, 1]), ("guard", [1, 1, 4, 1]), ("scholar", [1, 1, 1, 4])],
)
def test_an_npc_spends_its_levels_on_one_ability(kind, expected):
    npc = SOLAS.npc(SolasNpc(kind=kind, level=3), forced())
    assert (scores(npc), SOLAS.faults(npc)) == (expected, [])


def test_an_unknown_npc_is_refused():
    with pytest.raises(Illegal, match="no NPC called “dragon”"):
        SOLAS.npc(SolasNpc(kind="dragon"), forced())


def test_a_level_adds_one_point_within_the_budget():
    hero = SOLAS.advance(sheet(strength=2, heart_lost=3), SolasAdvance(ability="constitution"), forced())
    assert (hero.level, scores(hero), SOLAS.faults(hero)) == (2, [2, 1, 2, 1], [])
    assert "12/15 Heart" in SOLAS.summary(hero)


@pytest.mark.parametrize(
    ("fields", "cause"), [({"constitution": 100}, "above 100"), ({"heart_lost": 10}, "fading")]
)
def test_a_level_can_be_refused(fields, cause):
    with pytest.raises(Illegal, match=cause):
        SOLAS.advance(sheet(**fields), SolasAdvance(ability="constitution"), forced())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"strength": 3}, "add up to 6"),
        ({"strength": 2, "level": 2}, "at level 2 they add up to 6"),
        ({"strength": 3, "mind": 0}, "Mind is 0"),
        ({"strength": 2, "resistances": ["fire"]}, "resistance"),
        ({"strength": 2, "exhaustion": 5}, "4 is deadly"),
    ],
)
def test_a_sheet_off_budget_has_a_fault_that_the_gm_can_overrule(fields, cause):
    (fault,) = SOLAS.faults(sheet(**fields))
    assert cause in fault
    SOLAS.admit(sheet(**fields))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"strength": 10**9}, "strength"),
        ({"mind": -1}, "mind"),
        ({"heart_lost": 10**12}, "heart_lost"),
        ({"weapons": [SWORD] * 1000}, "weapons"),
        ({"weapons": [SWORD, SWORD]}, "its own name"),
        ({"weapons": [SWORD | {"range": "orbital"}]}, "no range called “orbital”"),
        ({"weapons": [SWORD | {"damage_type": "wet"}]}, "no damage type called “wet”"),
        ({"weaknesses": ["cake"]}, "no damage type called “cake”"),
        ({"charm": 2}, "charm"),
    ],
)
def test_an_absurd_sheet_is_refused(fields, cause):
    with pytest.raises(Illegal, match=cause):
        SOLAS.admit(sheet(**fields))


def test_forms_list_the_damage_types():
    schema = SOLAS.schema(SOLAS.sheet_model)
    assert len(schema["properties"]["weaknesses"]["items"]["enum"]) == 12
