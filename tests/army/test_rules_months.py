"""What the close does to an army: the levy, upkeep and training."""

from dataclasses import replace

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Tier, Traits, Unit
from domains.rules.realm.army import training, units
from domains.rules.realm.army.upkeep import pay_upkeep
from domains.rules.realm.army.veterans import earn_training
from domains.rules.realm.construction.closing import build, collect_income, keep_up_structures
from domains.rules.realm.economy.levy import check_levy, raise_levy
from domains.rules.realm.economy.orders import Muster
from domains.rules.realm.marches.state import Aim, Engagement, March
from tests.support.one_domain import RULES, OneDomain, house

CONSCRIPT, SOLDIER, CHAMPION = Tier
FOOT = Unit("foot", "Foot", CONSCRIPT, 70, ("spear",))
GUARD = Unit("guard", "Guard", SOLDIER, 20)
OGRE = Unit("ogre", "Ogre", CONSCRIPT, 1, traits=Traits(individual=True))


def victors(*troops, **fields):
    town = OneDomain(units=troops, **fields)
    town.domain = earn_training(town.domain, [unit.id for unit in troops])
    town.do(training.instruct, [], True)
    return town


def crowd(tier, count=200):
    return tuple(Unit(f"u{number}", f"Band {number}", tier, 100) for number in range(count))


def test_a_domain_with_no_troops_or_projects_passes_untouched():
    town = OneDomain(rules=house("realm", upkeep_per_head=1))
    for step in (pay_upkeep, training.train, collect_income, keep_up_structures, build):
        assert step(town.domain, town.clerk) is town.domain
    assert town.clerk.events == []


def test_one_in_a_hundred_trains_each_month_and_each_rises_once():
    town = victors(FOOT)
    town.close()
    assert town.units == [("Foot", CONSCRIPT, 40), ("Foot (soldiers)", SOLDIER, 30)]
    town.close(3)
    assert town.units == [("Foot (soldiers)", SOLDIER, 70)]
    assert (town.booked(), town.domain.holdings.units[0].kit) == ([-30, -30, -10], ("spear",))


def test_listed_units_train_first_and_a_champion_costs_10s():
    town = victors(FOOT, GUARD)
    town.do(training.instruct, ["guard"], True)
    town.close()
    assert (town.booked(), town.unit("guard").tier) == ([-200, -10], CHAMPION)


def test_training_goes_as_far_as_the_treasury_and_then_waits():
    town = victors(GUARD, treasury=59)
    assert "waits" in town.close(2)
    assert (town.veterans, town.treasury) == ([15, 0], 9)


def test_nobody_trains_without_both_a_victory_and_an_instruction():
    idle, untried = victors(FOOT), OneDomain(units=(FOOT,))
    idle.do(training.instruct, [], False)
    untried.do(training.instruct, ["foot"], True)
    for town in (idle, untried):
        town.close()
        assert town.units == [("Foot", CONSCRIPT, 70)]


@pytest.mark.parametrize("unit", [OGRE, replace(GUARD, tier=CHAMPION)])
def test_champions_and_individuals_rise_no_further(unit):
    town = victors(unit)
    assert town.veterans == [0]
    with pytest.raises(Illegal, match="rise no further"):
        town.do(training.instruct, [unit.id], False)


def test_victories_do_not_stack():
    town = victors(replace(FOOT, count=10))
    town.domain = earn_training(town.domain, ["foot"])
    town.close(3)
    assert town.units == [("Foot", SOLDIER, 10)]


def test_newcomers_are_no_veterans_and_veterans_share_the_losses():
    town = victors(FOOT)
    town.hold(units=(FOOT, replace(FOOT, id="new", count=30)))
    town.do(units.merge, FOOT, ["new"])
    assert town.veterans == [70]
    town.hold(units=(replace(FOOT, count=55),))
    assert town.veterans == [38]


@pytest.mark.parametrize(
    "duty", [{"engaged": Engagement("b1", ("foot",))}, {"marches": (March("m1", "d2", Aim.AID, ("foot",)),)}]
)
def test_busy_troops_do_not_train_and_leave_their_places_to_others(duty):
    town = victors(FOOT, GUARD, **duty)
    town.do(training.train)
    assert town.units == [("Foot", CONSCRIPT, 70), ("Guard", CHAMPION, 20)]


def test_training_waits_when_there_is_no_room_for_another_unit():
    town = victors(*crowd(CONSCRIPT))
    assert "at most 200 units" in town.close()
    assert town.booked() == []


@pytest.mark.parametrize(("rate", "paid"), [(0, []), (2, [-180]), (0.25, [-22])])
def test_upkeep_is_a_house_rule(rate, paid):
    town = OneDomain(units=(FOOT, GUARD), rules=house("realm", upkeep_per_head=rate))
    town.close()
    assert town.booked("upkeep") == paid


@pytest.mark.parametrize(
    ("treasury", "left"),
    [
        (202, {"Foot": 70, "Ogre": 1, "Guard": 20, "Late": 10}),
        (201, {"Foot": 70, "Ogre": 1, "Guard": 20, "Late": 9}),
        (100, {"Foot": 29, "Ogre": 1, "Guard": 20}),
        (10, {"Ogre": 1, "Guard": 4}),
        (1, {}),
    ],
)
def test_the_unpaid_desert_lowest_tier_and_newest_first(treasury, left):
    troops = (FOOT, OGRE, GUARD, Unit("late", "Late", CONSCRIPT, 10))
    town = OneDomain(treasury, units=troops, rules=house("realm", upkeep_per_head=2))
    town.close()
    assert ({name: count for name, _, count in town.units}, town.treasury) == (left, treasury % 2)


def test_troops_in_an_unfinished_battle_do_not_desert():
    rules = house("realm", upkeep_per_head=1)
    town = OneDomain(5, units=(FOOT, GUARD), engaged=Engagement("b1", ("foot",)), rules=rules)
    town.close()
    assert (town.units, town.treasury) == ([("Foot", CONSCRIPT, 70)], 0)


def test_upkeep_is_paid_before_training_and_training_before_wages():
    town = victors(FOOT, treasury=1000 + 70 + 30 + 99, rules=house("realm", upkeep_per_head=1))
    town.build("gatehouse")
    assert "stalls" in town.close()
    assert town.booked() == [-1000, -70, -30]


def test_at_200_units_a_levy_joins_its_like():
    town = OneDomain(units=crowd(CONSCRIPT, 199))
    check_levy(town.domain, (), RULES)
    town.do(raise_levy, ())
    assert [unit[1:] for unit in town.units[198:]] == [(CONSCRIPT, 700), (SOLDIER, 30)]


def test_at_200_units_a_levy_with_nobody_to_join_is_refused_and_so_is_a_split():
    town = OneDomain(units=crowd(CONSCRIPT))
    check_levy(town.domain, (Muster("Mob", 5),), RULES)
    with pytest.raises(Illegal, match="at most 200 units"):
        check_levy(town.domain, (Muster("Pikes", 5, kit=("spear",)),), RULES)
    with pytest.raises(Illegal, match="at most 200 units"):
        town.do(units.split, town.unit("u0"), 1, "Scout")


def test_a_unit_whose_kit_cannot_be_paid_musters_unarmed():
    town = OneDomain(150)
    town.do(raise_levy, (Muster("Pikes", 20, kit=("spear",)), Muster("Bows", 100, kit=("bow",))))
    assert ([unit.kit for unit in town.domain.holdings.units], town.treasury) == ([(), ("bow",)], 50)
