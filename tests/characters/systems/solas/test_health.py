import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.systems.solas.health import fading, heart, speed
from domains.rules.characters.systems.solas.requests import SolasRest
from tests.support.solas import SOLAS, forced, sheet

TABLES = SOLAS.tables


def rest(character, **request):
    return SOLAS.rest(character, SolasRest(**request), forced())


def test_constitution_two_is_fifteen_heart():
    assert heart(TABLES, sheet(constitution=2)) == 15


def test_dexterity_one_is_twenty_five_feet_less_one_for_each_exhaustion():
    assert speed(TABLES, sheet(dexterity=1)) == 25
    assert speed(TABLES, sheet(dexterity=3, exhaustion=2)) == 33


def test_eight_hours_restore_all_heart_and_one_exhaustion():
    worn = sheet(heart_lost=9, exhaustion=3)
    assert rest(worn) == rest(worn, amount=8) == sheet(exhaustion=2)
    with pytest.raises(Illegal, match="8 hours"):
        rest(worn, amount=7)


def test_healing_stops_at_full_heart_and_leaves_exhaustion():
    assert rest(sheet(heart_lost=4, exhaustion=2), kind="healing", amount=9) == sheet(exhaustion=2)


def test_fading_ends_only_above_zero_heart():
    fallen = sheet(heart_lost=12)
    assert fading(TABLES, rest(fallen, kind="healing", amount=2))
    assert not fading(TABLES, rest(fallen, kind="healing", amount=3))


def test_the_fourth_sleepless_day_kills():
    weary = rest(sheet(), kind="sleepless", amount=3)
    assert (weary.exhaustion, weary.dead) == (3, False)
    assert rest(weary, kind="sleepless").dead


def test_only_the_fading_worsen_untended():
    assert rest(sheet(heart_lost=10), kind="untended", amount=4).dead
    with pytest.raises(Illegal, match="Only a fading"):
        rest(sheet(heart_lost=9), kind="untended")


def test_each_quiet_day_is_a_rest():
    fallen = sheet(heart_lost=12, exhaustion=3)
    after = [SOLAS.pass_days(fallen, days, forced()) for days in (0, 2, 30)]
    assert after == [fallen, sheet(exhaustion=1), sheet()]


def test_quiet_days_say_nothing_of_the_unhurt():
    log = forced()
    assert (SOLAS.pass_days(sheet(), 30, log), log.lines) == (sheet(), [])
