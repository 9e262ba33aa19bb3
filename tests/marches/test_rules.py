"""The rulings on campaigning."""

from dataclasses import replace

import pytest

from domains.rules.base import limits
from domains.rules.battle.troops import Battery, Traits, Wall
from domains.rules.realm.army.state import Offer, Training
from domains.rules.realm.army.veterans import veterans
from domains.rules.realm.domain import Revolt, Status
from domains.rules.realm.marches.state import Aim, Engagement, Engines, MarchStage, Wound
from tests.support.domains_at_war import Closed, band, realm, to

RAID, CONQUER, AID = Aim.RAID, Aim.CONQUER, Aim.AID
HERO = band("hero", 1, traits=Traits(individual=True))
ROBIN = {"a": frozenset({"robin"})}


@pytest.mark.parametrize(("treasury", "loot"), [(5000, 3000), (120, 120), (0, 0)])
def test_a_raid_takes_up_to_a_months_tax_and_comes_home(treasury, loot):
    after = Closed(realm("a", 500, to(RAID, "t")), realm("t", 1, treasury=treasury))
    assert (after["a"].treasury, after["t"].treasury) == (5000 + loot, treasury - loot)
    assert (after["a"].troops, after["a"].holdings.marches, after["t"].troops) == (500, (), 0)


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_several_attack_in_the_order_of_the_dice_and_of_equals_the_first_has_the_plunder(order):
    after = Closed(realm("a", 500, to(RAID, "t")), realm("b", 500, to(RAID, "t")), realm("t", 1), order=order)
    assert after.pairings == [(key, "t") for key in order]
    assert [after[key].treasury for key in order + "t"] == [8000, 5000, 2000]


def test_a_friends_token_raid_does_not_use_up_the_months_plunder():
    after = Closed(realm("f", 1, to(RAID, "t")), realm("a", 500, to(RAID, "t")), realm("t"), order="fa")
    assert [after[key].treasury for key in "fat"] == [5000, 8000, 2000]


def test_a_target_that_was_plundered_this_month_yields_nothing_more():
    after = Closed(realm("a", 500, to(RAID, "t")), realm("t", raided=2))
    assert after["t"].treasury == 5000
    assert "already plundered" in after.told("a")


def test_loot_cannot_be_stolen_in_the_close_that_won_it():
    after = Closed(realm("a", 9, to(RAID, "b")), realm("b", 9, to(RAID, "c"), treasury=0), realm("c"))
    assert [after[key].treasury for key in "abc"] == [5000, 3000, 2000]


def test_a_token_raid_on_a_guarded_domain_wins_nothing_and_trains_nobody():
    after = Closed(realm("a", 1, to(RAID, "t")), realm("t", 500))
    assert (after["a"].troops, after["t"].treasury, veterans(after["t"])) == (0, 5000, {"t": 0})


def test_a_walkover_earns_no_training():
    assert veterans(Closed(realm("a", 500, to(RAID, "t")), realm("t"))["a"]) == {"a": 0}


@pytest.mark.parametrize(("hp", "trainable"), [(600, 200), (599, 0)])
def test_only_beating_an_equal_or_stronger_army_earns_training(hp, trainable):
    # The 200 have a strength of 600. The ogre cannot hurt them, and takes d8 + 5 a round.
    ogre = band("ogre", 1, traits=Traits(hp=hp, strength=1))
    after = Closed(realm("a", 200, to(RAID, "t")), realm("t", units=(ogre,)))
    assert after["t"].troops == 0
    assert veterans(after["a"]) == {"a": trainable}


def test_the_winner_of_a_meeting_goes_on_and_stays_as_the_garrison():
    after = Closed(realm("a", 500, to(CONQUER, "b")), realm("b", 1, to(RAID, "a")), order="ba")
    assert after.pairings == [("b", "a"), ("a", "b")]
    assert (after["a"].troops, after["b"].troops, after["b"].ruler) == (0, 500, "A")
    assert (after["a"].treasury, after.log.conquests) == (5000, {"b": "a"})


def test_all_armies_leave_home_together_and_one_whose_home_falls_disbands():
    after = Closed(realm("a", 1, to(CONQUER, "b")), realm("b", 500, to(RAID, "c")), realm("c"))
    assert (after["b"].ruler, after["b"].troops, after["c"].treasury) == ("A", 1, 2000)


def test_a_conquest_keeps_revolts_but_not_the_losers_characters_training_or_offers():
    offer, revolt = Offer("o", 1, "t", "f", Battery("cannon", 1)), Revolt("r", 2, 30)
    lost = {"characters": (HERO,), "training": Training(everyone=True)}
    after = Closed(
        realm("a", 500, to(CONQUER, "t")),
        realm("t", 1, revolts=(revolt,), **lost),
        realm("f"),
        offers=(offer,),
    )
    held = after["t"].holdings
    assert (held.revolts, held.characters, held.training) == ((revolt,), (), Training())
    assert after.world.offers == ()


def test_a_second_conqueror_fights_the_first_ones_garrison():
    armies = realm("a", 1, to(CONQUER, "t")), realm("b", 500, to(CONQUER, "t"))
    after = Closed(*armies, realm("t"), order="ab")
    assert (after.log.conquests, after["t"].troops, after["a"].troops) == ({"t": "b"}, 500, 0)


def test_two_armies_of_one_ruler_do_not_fight_over_a_conquest():
    armies = realm("a", 1, to(CONQUER, "t")), realm("b", 500, to(CONQUER, "t"))
    after = Closed(*armies, realm("t"), order="ab", rulers=ROBIN | {"b": ROBIN["a"]})
    assert (after.log.conquests, after["b"].troops) == ({"t": "a"}, 500)


def test_a_conquered_domain_goes_to_those_who_played_its_conqueror_when_the_fighting_began():
    armies = realm("a", 1, to(CONQUER, "b")), realm("b", 500, to(CONQUER, "c")), realm("c")
    after = Closed(*armies, rulers=ROBIN | {"b": {"will", "marian"}})
    assert [set(after.world.players_of(key)) for key in "abc"] == [{"robin"}, {"robin"}, {"marian", "will"}]
    first_unread = [after.clerk.events[after.log.losses[key]].text for key in "bc"]
    assert first_unread == ["b is now played by robin.", "c is now played by marian and will."]


def test_a_conqueror_with_no_players_leaves_the_domain_to_the_gms():
    after = Closed(realm("b", 500, to(CONQUER, "a")), realm("a"), rulers=ROBIN)
    assert not after.world.players_of("a")
    assert after.told("a").endswith("a is now played by the GMs.")


def test_a_ruler_can_retake_a_usurped_domain_of_their_own():
    fallen = replace(realm("t", 1), status=Status.USURPED)
    army = realm("a", 500, to(CONQUER, "t", ordered_by="robin"))
    assert Closed(army, fallen, rulers=ROBIN | {"t": ROBIN["a"]})["t"].status is Status.ACTIVE


def test_accepted_aid_joins_the_defenders_and_goes_home():
    after = Closed(realm("a", 2, to(RAID, "t")), realm("b", 500, to(AID, "t")), realm("t", 1))
    assert after.pairings == [("a", "t", "b")]
    assert (after["a"].troops, after["b"].troops, after["t"].treasury) == (0, 500, 5000)
    assert after["b"].holdings.marches == ()


def test_aid_that_is_not_accepted_stays_at_home():
    after = Closed(realm("a", 2, to(RAID, "t")), realm("b", 500, to(AID, "t", agreed=False)), realm("t"))
    assert (after["t"].treasury, after["b"].holdings.marches[0].stage) == (2000, MarchStage.ORDERED)


@pytest.mark.parametrize(
    ("wars", "treasury", "waiting"), [("approve", 5000, 1), ("free", 2000, 0), ("off", 5000, 0)]
)
def test_a_players_attack_follows_the_house_rule(wars, treasury, waiting):
    army = realm("a", 9, to(RAID, "t", agreed=False, ordered_by="robin"))
    after = Closed(army, realm("t"), rulers=ROBIN, wars=wars).next()
    assert (after["t"].treasury, len(after["a"].holdings.marches)) == (treasury, waiting)


def test_travel_takes_its_months_each_way():
    after, seen = Closed(realm("a", 9, to(RAID, "t", travel=2)), realm("t")), []
    for _ in range(5):
        seen.append((after["t"].treasury, len(after["a"].holdings.marches)))
        after = after.next()
    assert seen == [(5000, 1), (5000, 1), (2000, 1), (2000, 1), (2000, 0)]


def test_characters_withdraw_from_a_lost_battle_and_alone_hold_no_domain():
    army = realm("a", 500, to(RAID, "t"), to(RAID, "u", "x"), units=(band("a", 500), band("x", 1)))
    after = Closed(army, realm("t", 1, characters=(HERO,)), realm("u", characters=(HERO,)))
    fielded = [[unit.id for unit in each.clash.battle.defender.units] for each in after.log.battles]
    assert fielded == [["t", "hero"], []]
    assert (after["t"].holdings.characters, after["a"].treasury) == ((HERO,), 11_000)


def test_lost_strength_counts_in_the_closes_battles_and_returns_at_its_end():
    after = Closed(realm("a", 1, to(RAID, "t")), realm("t", 500, wounds=(Wound("t", 4),)))
    assert after.log.battles[0].clash.battle.defender.strength_lost == {"t": 4}
    assert after["t"].holdings.wounds == ()


def test_a_wall_turns_away_an_army_without_engines():
    after = Closed(realm("a", 500, to(CONQUER, "t")), realm("t", 5, wall=Wall("stone")))
    assert (after["a"].troops, after["t"].troops, after["t"].ruler) == (500, 5, "T")


def test_too_few_on_a_wall_do_not_hold_it():
    assert Closed(realm("a", 501, to(CONQUER, "t")), realm("t", 5, wall=Wall("stone")))["t"].ruler == "A"


def test_a_breach_lasts_and_shots_are_paid_for():
    march = to(RAID, "t", engines=(Engines("cannon", 6),))
    after = Closed(
        realm("a", 500, march, batteries=(Battery("cannon", 6),)), realm("t", 5, wall=Wall("wood"))
    )
    shots = after.log.battles[0].result.attacker.batteries[0].shots
    assert shots >= 6
    assert (after["t"].holdings.wall, after["a"].treasury) == (Wall("wood", 6), 8000 - 25 * shots)


@pytest.mark.parametrize(("treasury", "fielded"), [(125, 1), (124, 0)])
def test_a_battery_needs_five_shots_an_engine_and_is_captured_either_way(treasury, fielded):
    cannon = (Battery("cannon", 1),)
    after = Closed(realm("a", 5000, to(RAID, "t")), realm("t", 1, treasury=treasury, batteries=cannon))
    assert len(after.log.battles[0].clash.battle.defender.batteries) == fielded
    assert (after["a"].holdings.batteries, after["t"].holdings.batteries) == (cannon, ())


@pytest.mark.parametrize("busy", "at")
def test_a_battle_at_the_table_puts_off_other_fights_and_recovery(busy):
    held = {busy: {"engaged": Engagement("b", ("x",)), "wounds": (Wound(busy, 2),)}}
    after = Closed(realm("a", 500, to(RAID, "t"), **held.get("a", {})), realm("t", 1, **held.get("t", {})))
    assert (after.pairings, after[busy].holdings.wounds) == ([], (Wound(busy, 2),))
    assert len(after["a"].holdings.marches) == 1


@pytest.mark.parametrize(
    ("home", "target", "rulers", "cause"),
    [
        ({"holdings": realm("a", 0, to(RAID, "t")).holdings}, {}, ROBIN, "none of its units"),
        ({"status": Status.RETIRED}, {}, ROBIN, "a is retired"),
        ({}, {"status": Status.RAZED}, ROBIN, "t is razed"),
        ({}, {"hidden": True}, ROBIN, "nowhere to be found"),
        ({}, {"id": "elsewhere"}, ROBIN, "nowhere to be found"),
        ({}, {}, {}, "no longer rules"),
        ({}, {}, ROBIN | {"t": ROBIN["a"]}, "same ruler"),
    ],
)
def test_an_overtaken_order_is_called_off_with_its_cause(home, target, rulers, cause):
    army = replace(realm("a", 9, to(RAID, "t", ordered_by="robin")), **home)
    after = Closed(army, replace(realm("t"), **target), rulers=rulers)
    assert (after.pairings, after["a"].holdings.marches) == ([], ())
    assert cause in after.told("a")


def test_an_army_on_the_road_to_a_razed_target_needs_as_long_to_return():
    first = Closed(realm("a", 9, to(RAID, "t", travel=3)), realm("t"))
    after = Closed(first["a"], replace(first["t"], status=Status.RAZED), month=3)
    assert [(march.stage, march.due) for march in after["a"].holdings.marches] == [(MarchStage.RETURNING, 4)]


def test_of_too_many_units_the_largest_fight():
    units = tuple(band(f"u{n}", n, traits=Traits(hp=n)) for n in range(1, limits.UNITS_A_SIDE + 6))
    after = Closed(realm("a", 1, to(RAID, "t")), realm("t", units=units))
    assert after.log.battles[0].clash.battle.defender.units == units[5:]


def test_kit_that_the_tables_have_lost_stops_the_battle_and_not_the_close():
    after = Closed(realm("a", 9, to(RAID, "t")), realm("t", units=(band("t", 5, "ray gun"),)))
    assert (after.pairings, after["a"].troops, after["a"].holdings.marches) == ([], 9, ())
    assert "ray gun" in after.told("a")
