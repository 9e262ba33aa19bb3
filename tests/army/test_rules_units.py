from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Battery, Tier, Traits, Unit
from domains.rules.realm.army import engines, gm_edits, offers, training, units
from domains.rules.realm.army.veterans import earn_training
from domains.rules.realm.domain import Status
from domains.rules.realm.marches.availability import strength_lost
from domains.rules.realm.marches.state import Aim, Engagement, Engines, March, Wound
from domains.rules.realm.world import World
from tests.support.one_domain import OneDomain

FOOT = Unit("foot", "Foot", Tier.CONSCRIPT, 100, ("spear",))
MORE = replace(FOOT, id="more", name="More", count=50)
OGRE = Unit("ogre", "Ogre", Tier.CONSCRIPT, 1, traits=Traits(hp=12, individual=True))
MARCH = March("m1", "d2", Aim.RAID, ("foot",), (Engines("catapult", 2),))


def wounds(domain):
    return [strength_lost(domain, [unit.id]) for unit in domain.holdings.units]


def test_only_missing_kit_is_bought_and_kit_laid_down_brings_nothing():
    town = OneDomain(units=(FOOT,))
    for kit in (("spear", "shield"), (), ("spear",)):
        town.do(units.equip, town.unit("foot"), kit)
    assert town.booked() == [-500, -1000]


@pytest.mark.parametrize(
    ("kit", "complaint"), [(("club", "shield"), "two hands"), (("wand",), "no kit"), (("horse",), "10,000s")]
)
def test_impossible_kit_is_refused(kit, complaint):
    with pytest.raises(Illegal, match=complaint):
        OneDomain(9999, units=(FOOT,)).do(units.equip, FOOT, kit)


@pytest.mark.parametrize(
    ("other", "ids", "complaint"),
    [
        (replace(MORE, kit=()), ["more"], "tier, kit and traits"),
        (replace(MORE, tier=Tier.SOLDIER), ["more"], "tier, kit and traits"),
        (OGRE, ["ogre"], "individual"),
        (MORE, ["foot"], "itself"),
        (MORE, ["more", "more"], "once"),
        (replace(MORE, count=10**8), ["more"], "at most 100,000,000"),
    ],
)
def test_only_like_units_merge(other, ids, complaint):
    with pytest.raises(Illegal, match=complaint):
        OneDomain(units=(FOOT, other)).do(units.merge, FOOT, ids)


def test_no_more_leave_a_unit_than_it_has():
    town = OneDomain(units=(FOOT,))
    with pytest.raises(Illegal, match="Leave at least one"):
        town.do(units.split, FOOT, 100, "Van")
    with pytest.raises(Illegal, match="numbers 100, not 101"):
        town.do(units.disband, FOOT, 101)


@pytest.mark.parametrize("duty", [{"marches": (MARCH,)}, {"engaged": Engagement("b1", ("foot",))}])
@pytest.mark.parametrize(
    "command",
    [
        (units.equip, FOOT, ()),
        (units.split, FOOT, 1, "Van"),
        (units.merge, FOOT, ["more"]),
        (units.merge, MORE, ["foot"]),
        (units.disband, FOOT, 1),
        (partial(offers.make_offer, World({})), OneDomain(key="d2").domain, FOOT),
    ],
)
def test_busy_troops_cannot_be_changed(duty, command):
    with pytest.raises(Illegal, match=r"Foot is (under orders|in a battle)"):
        OneDomain(units=(FOOT, MORE), **duty).do(*command)


def test_a_split_a_merge_or_a_hand_over_heals_nobody_before_the_close():
    town = OneDomain(units=(FOOT, MORE), wounds=(Wound("foot", 4),))
    town.do(units.split, FOOT, 10, "Van")
    assert wounds(town.domain) == [4, 0, 4]
    town.do(units.merge, MORE, ["foot"])
    assert wounds(town.domain) == [4, 4]
    _, ally = offers.hand_over(town.domain, OneDomain(key="d2").domain, town.unit("more"), town.clerk)
    assert wounds(ally) == [4]
    town.close()
    assert wounds(town.domain) == [0, 0]


def test_engines_sell_for_half_and_scrap_for_nothing():
    town = OneDomain()
    town.do(engines.buy, "catapult", 3)
    town.do(engines.load, "catapult", True)
    town.do(engines.sell, "catapult", 1)
    town.do(engines.scrap, "catapult", 1)
    assert (town.booked(), town.domain.holdings.batteries) == ([-300, 50], (Battery("catapult", 1, True),))


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ((engines.sell, "catapult", 4), "has 3"),
        ((engines.sell, "catapult", 2), "Only 1"),
        ((engines.load, "catapult", True), "Only 1"),
        ((engines.load, "cannon", True), "cannot throw bombs"),
        ((engines.buy, "ram", 1), "no engine called"),
    ],
)
def test_only_free_engines_of_the_domains_own_are_sold_or_loaded(command, complaint):
    with pytest.raises(Illegal, match=complaint):
        OneDomain(units=(FOOT,), batteries=(Battery("catapult", 3),), marches=(MARCH,)).do(*command)


@pytest.mark.parametrize(
    ("since", "complaint"),
    [
        (lambda town: town.do(units.equip, FOOT, ()), "cannot be handed over now"),
        (lambda town: town.do(units.disband, FOOT, 1), "cannot be handed over now"),
        (lambda town: town.hold(marches=(MARCH,)), "cannot be handed over now"),
        (lambda town: town.set(status=Status.USURPED), "cannot be handed over now"),
    ],
)
def test_an_offer_that_events_have_overtaken_is_not_accepted(since, complaint):
    town = OneDomain(units=(FOOT,))
    ally = OneDomain(key="d2").domain
    world = offers.make_offer(World({ally.id: ally}), town.domain, ally, FOOT, town.clerk)
    since(town)
    with pytest.raises(Illegal, match=complaint):
        offers.accept(world.with_domains([town.domain]), world.offers[0], town.clerk)


def test_the_gms_word_reaches_a_march_but_not_a_battle():
    town = OneDomain(units=(FOOT, MORE), marches=(MARCH,), engaged=Engagement("b1", ("more",)))
    town.do(gm_edits.remove_unit, FOOT, reason="Plague")
    assert town.domain.holdings.marches[0].unit_ids == ()
    with pytest.raises(Illegal, match="in a battle"):
        town.do(gm_edits.change_unit, replace(MORE, count=1), None, reason="Plague")


STEPS = st.lists(st.tuples(st.sampled_from("smegdc"), st.integers(0, 5), st.integers(1, 60)), max_size=25)


@settings(max_examples=60, derandomize=True)
@given(STEPS)
def test_no_shuffling_creates_heads_veterans_or_money(steps):
    town, ally, gone = OneDomain(3000, units=(FOOT, MORE)), OneDomain(0, key="d2"), 0
    town.domain = earn_training(town.domain, ["more"])
    town.do(training.instruct, [], True)
    for step, place, count in steps:
        if not (held := town.domain.holdings.units):
            break
        unit = held[place % len(held)]
        with suppress(Illegal):
            if step == "s":
                town.do(units.split, unit, count, "Part")
            elif step == "m":
                town.do(units.merge, unit, [held[count % len(held)].id])
            elif step == "e":
                town.do(units.equip, unit, ("spear", "shield")[: count % 3])
            elif step == "g":
                goods = replace(unit, count=count)
                town.domain, ally.domain = offers.hand_over(town.domain, ally.domain, goods, town.clerk)
            elif step == "d":
                town.do(units.disband, unit, count)
                gone += count
            else:
                town.close()
        risen = sum(heads for _, tier, heads in town.units + ally.units if tier is not Tier.CONSCRIPT)
        assert town.domain.troops + ally.domain.troops + gone == 150
        assert 50 - gone <= risen + sum(town.veterans + ally.veterans) <= 50
        assert town.treasury == 3000 + sum(town.booked())


def test_a_merge_needs_a_unit_to_join():
    with pytest.raises(Illegal, match="Choose at least one unit to join Foot"):
        OneDomain(units=(FOOT,)).do(units.merge, FOOT, [])


def test_events_suit_a_unit_with_a_plural_name():
    spears = replace(FOOT, name="Spears")
    town = OneDomain(units=(spears,))
    town.do(units.rename, spears, "Pikes")
    assert town.clerk.events[-1].text == "The unit Spears is renamed Pikes."
