import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.requests import Advance
from domains.rules.characters.systems.opend6.sheet import code_for
from tests.support.opend6 import GAME, forced, sheet

VETERAN = sheet(
    {"sword": "4D+2", "search": "4D"},
    wit="3D+1",
    agility="4D",
    character_points=40,
    complications=["age"],
    own_skills=[{"name": "History", "attribute": "wit", "code": "5D"}],
    specializations=[{"name": "Herbs", "skill": "medicine", "code": "5D+2"}],
)


def advance(character=VETERAN, **request):
    return forced(GAME.advance, Advance, character, **request)


def dice(character, *names):
    return [str(code_for(character, name, GAME.tables)) for name in names]


@pytest.mark.parametrize(
    ("field", "name", "code", "cost"),
    [
        ("skill", "sword", "5D", 4),
        ("skill", "lift", "3D+1", 3),
        ("other_skill", "History", "5D+1", 5),
        ("other_skill", "Herbs", "6D", 3),
        ("skill", "wit", "3D+2", 30),
    ],
)
def test_the_price_of_a_pip(field, name, code, cost):
    after = advance(**{field: name})
    assert (dice(after, name), after.character_points) == ([code], 40 - cost)


def test_an_attribute_lifts_everything_under_it():
    assert dice(advance(skill="wit"), "search", "History", "Herbs", "sword") == ["4D+1", "5D+1", "6D", "4D+2"]


def test_a_new_specialization_starts_from_its_skill():
    after = advance(other_skill="Traps", specializes="search")
    assert (dice(after, "Traps", "search"), after.character_points) == (["4D+1", "4D"], 38)


def test_no_pip_is_free():
    after = advance(sheet(wit="0D", character_points=10), skill="wit")
    assert (after.wit, after.character_points) == (Code(0, 1), 0)


def test_an_award_ends_the_session_and_a_complication_counts_once():
    spent = VETERAN.changed(perks=["lucky"], used_perks=["lucky"])
    after = advance(spent, award=5, complications=["age", "age"], hero_points=1)
    assert (after.character_points, after.hero_points, after.used_perks) == (46, 2, ())


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({}, "Award some points"),
        ({"skill": "agility"}, "cannot pass 4D"),
        ({"other_skill": "Feints", "specializes": "sword"}, "combat skill"),
        ({"other_skill": "Herbs", "specializes": "search"}, "twice"),
        ({"complications": ["crazy"]}, "does not have"),
        ({"skill": "sword", "other_skill": "Herbs"}, "one thing at a time"),
    ],
)
def test_what_cannot_be_bought(wanted, cause):
    with pytest.raises(Illegal, match=cause):
        advance(**wanted)


def test_a_pip_must_be_paid_for():
    with pytest.raises(Illegal, match="costs 4"):
        advance(VETERAN.changed(character_points=3), skill="sword")
