import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import parse
from domains.rules.characters.systems.rex.injury import take_damage
from domains.rules.characters.systems.rex.requests import RexAdvance, RexRest
from tests.support.rex import ARM, CHEST, HEAD, LEG, REX, forced, hero, npc, wound

TWO, ONE, NONE = (1, 1), (1, 20), (20, 20)


def hit(sheet, damage, *faces):
    with forced(*faces) as log:
        return take_damage(REX.game, sheet, damage, log, "Ada", None)


def rest(sheet, *faces, **request):
    with forced(*faces) as log:
        return REX.rest(sheet, parse(RexRest, request), log)


def lost(sheet):
    return {each.part: each.lost for each in sheet.wounds}


@pytest.mark.parametrize(
    ("where", "faces", "result"),
    [
        (HEAD, TWO, "unconscious"),
        (HEAD, ONE, "unconscious"),
        (HEAD, NONE, "dead"),
        (CHEST, TWO, ""),
        (CHEST, ONE, "unconscious"),
        (CHEST, NONE, "dead"),
        (7, NONE, "dead"),
        (ARM, TWO, ""),
        (ARM, ONE, "pain"),
        (LEG, NONE, "pain"),
    ],
)
def test_a_part_at_0_hp_is_injured_and_calls_for_an_endurance_check(where, faces, result):
    sheet = hit(hero(), 10, where, *faces)
    assert ("dead" if sheet.dead else "".join(sheet.conditions)) == result
    assert sheet.wounds[0].injured
    assert sheet.thp == 10


def test_a_lesser_wound_or_one_to_a_part_already_at_0_needs_no_check():
    assert hit(hero(), 4, ARM).thp == 16
    assert hit(hero(wounds=[wound("right arm", 5)]), 4, ARM).thp == 11


def test_an_earlier_injury_hinders_the_check():
    assert hit(hero(wounds=[wound("left leg", 7)]), 10, CHEST, 1, 20, 20).dead


def test_no_thp_or_life_is_death_without_a_check():
    assert hit(hero(), 20, LEG).dead
    assert hit(npc(), 20).dead


def test_a_long_rest_heals_the_successful_faces_but_no_injury():
    sheet = hero(wounds=[wound("chest", 9), wound("head", 5, True)], other_damage=1)
    assert lost(rest(sheet, 6, 8, 15)) == {"head": 5, "chest": 3}
    rested = rest(sheet, 9, 8, 7)
    assert (lost(rested), rested.other_damage) == ({"head": 5}, 0)


def test_a_bedroll_adds_a_d4():
    assert lost(rest(hero(packed=["bedroll"], wounds=[wound("chest", 9)]), 2, 10, 3)) == {"chest": 4}


def test_bed_rest_mends_1_hp_a_success_and_the_injury_lasts_until_the_part_is_whole():
    sheet = rest(hero(wounds=[wound("head", 5)]), 1, 1, 1, 1, 1, 20, kind="bed", days=2)
    assert (lost(sheet), sheet.wounds[0].injured) == ({"head": 2}, True)
    assert rest(sheet, 1, 1, 1, kind="bed").wounds == ()


def test_a_short_rest_ends_pain_and_wakes_on_a_vitality_success():
    sheet = hero(conditions=["pain", "unconscious"], other_damage=3, vitality=12)
    assert rest(sheet, 12, 12, kind="short").conditions == ("unconscious",)
    assert rest(sheet, 11, 12, kind="short") == sheet.changed(conditions=())


def test_an_npc_regains_its_cr_each_night():
    assert rest(npc(cr=3, other_damage=10), days=2).thp == 16


def test_lodging_is_paid_and_food_eaten_by_the_day():
    sheet = rest(hero(packed=["meat"], purse=10), 3, 1, days=3, lodging="common inn", uses=["meat"])
    assert (sheet.purse, sheet.gear) == (1, ())
    with pytest.raises(Illegal, match="costs 10"):
        rest(sheet, lodging="good inn")


def test_a_months_days_are_bed_rest_until_healed():
    with forced(*[1] * 9) as log:
        assert REX.pass_days(hero(wounds=[wound("head", 5)], conditions=["unconscious"]), 30, log) == hero()
    with forced() as log:
        assert REX.pass_days(hero(), 30, log) == hero()
    assert log.lines == []


def test_each_xp_raises_the_stat_on_a_higher_d20():
    with forced(14, 15, 15) as log:
        sheet = REX.advance(hero(experience=4), RexAdvance(points=3), log)
    assert (sheet.agility, sheet.experience) == (15, 1)


def test_xp_is_neither_overspent_nor_wasted_past_20():
    with forced(20) as log:
        sheet = REX.advance(hero(agility=19, experience=3), RexAdvance(points=3), log)
        assert (sheet.agility, sheet.experience) == (20, 2)
        with pytest.raises(Illegal, match="No d20"):
            REX.advance(sheet, RexAdvance(), log)
        with pytest.raises(Illegal, match="has 2"):
            REX.advance(sheet, RexAdvance(stat="faith", points=3), log)
