"""A siege in the close, step by step."""

from dataclasses import replace

import pytest

from domains.rules.base import limits
from domains.rules.battle.troops import Tier, Traits, Unit, Wall
from domains.rules.realm.domain import Revolt, Status
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches.state import Aim, Engagement, MarchStage
from domains.rules.realm.plans import Plan, StandingPlan, Steward
from domains.rules.realm.revolts import restore
from domains.rules.realm.sieges.course import Course
from domains.rules.realm.sieges.state import Ending
from domains.rules.realm.sieges.supplies import supplies_of
from domains.rules.realm.sieges.terms import SiegeOrder, SurrenderTerms
from domains.rules.realm.stances.state import Stance, StandingStance
from tests.support.domains_at_war import band, realm, to
from tests.support.heads import assert_heads_balance, lines_of
from tests.support.sieges import Played, besieger, town

RULERS = {"town": ["sam"], "foe": ["robin"]}
STEWARD = StandingPlan(Plan(steward=Steward.WEALTH), 1)


def test_it_begins_with_no_battle_and_no_hunger():
    war = Played(town(), besieger())
    assert (war.supplies, war.pairings, war["town"].besieged) == ((3, 3), [], True)
    assert (war.world.sieges["town"].began, war["foe"].holdings.marches[0].stage) == (1, MarchStage.CAMPED)
    public = [each.text for each in war.clerk.events if each.audience is Audience.PUBLIC]
    assert public == ["Foe lays siege to town."]


@pytest.mark.parametrize(
    "target", [realm("town", 1), town(1), realm("town", 1, wall=Wall("stone", damage=8)), town(0)]
)
def test_with_no_wall_that_counts_it_is_a_conquest_whatever_the_terms(target):
    war = Played(target, besieger(500, terms=SurrenderTerms.FEALTY))
    assert (war.log.conquests, war.world.sieges, war["town"].troops) == ({"town": "foe"}, {}, 500)


@pytest.mark.parametrize(
    ("outside", "inside", "begins"), [(30, 10, True), (29, 10, False), (80, 80, True), (79, 80, False)]
)
def test_it_takes_one_in_a_hundred_of_the_populace_and_the_strength_inside(outside, inside, begins):
    war = Played(town(inside), besieger(outside))
    assert (war["town"].besieged, "too weak to besiege" in war.told("foe")) == (begins, not begins)
    assert (war["foe"].troops, bool(war["foe"].holdings.marches)) == (outside, begins)


def test_strength_is_heads_times_hit_points():
    ogres = Unit("ogres", "Ogres", Tier.CONSCRIPT, 10, (), Traits(hp=100))
    assert not Played(town(units=(ogres,)), besieger(100))["town"].besieged


def test_a_siege_that_has_become_too_weak_is_lifted_before_a_surrender():
    war = Played(town(), besieger()).with_troops("town", 101).close(town="surrender")
    assert (war.endings, war["foe"].holdings.marches, war.log.conquests) == ([Ending.TOO_WEAK], (), {})
    assert "the besiegers withdraw" in war.told("town")


def test_no_small_army_pins_a_town_whose_own_is_back_at_the_same_close():
    out_raiding = town(units=(band("guard", 10), band("host", 500)), marches=(to(Aim.RAID, "far", "host"),))
    war = Played(out_raiding, besieger(), realm("far"))
    assert (war["town"].besieged, war["foe"].holdings.marches) == (False, ())


@pytest.mark.parametrize(("rolls", "left"), [((3, 3), (3, 3)), ((4, 3), (2, 3)), ((3, 6), (3, 2))])
def test_a_roll_over_its_supplies_costs_a_side_one(rolls, left):
    war = Played(town(), besieger()).close(*rolls)
    assert war.supplies == left
    assert not any(each.rolls for each in war.clerk.events)


def test_a_supplied_besieger_pays_a_shilling_a_head_if_it_can():
    war = Played(town(), besieger(treasury=199, supplied=True)).close(outside=6)
    assert (war.supplies, war["foe"].treasury) == ((3, 3), 99)
    war.close(outside=6)
    assert (war.supplies, war["foe"].treasury) == ((3, 2), 99)
    assert "the treasury does not hold 100s" in war.told("foe")


def test_the_books_do_not_tell_of_supplying_a_hidden_towns_siege():
    war = Played(replace(town(), hidden=True), besieger(supplied=True)).close()
    in_books = [it for it in war.clerk.events if it.domain_id == "foe" and it.audience is Audience.BOOKS]
    assert [it.text for it in in_books if it.amount] == ["100s is paid in private."]
    assert not any("Supplying" in it.text for it in in_books)
    assert "Supplying the army" in war.told("foe")


def test_a_besieged_home_supplies_nobody():
    foe = besieger(supplied=True, holdings={"wall": Wall("wood")})
    foe = foe.with_holdings(units=(*foe.holdings.units, band("guard", 5)))
    war = Played(town(), foe, besieger(key="third", target="foe")).close(outside=6)
    assert (war.supplies[1], war["foe"].treasury) == (2, 5000)


def test_when_both_run_out_the_besieger_goes_home():
    war = Played(town(), besieger()).close(6, 6).close(6, 6).close(6, 6)
    assert (war.endings, war["foe"].holdings.marches, war["town"].ruler) == ([Ending.HUNGRY], (), "TOWN")
    assert [supplies_of(war["town"])] + [supplies_of(war.close()["town"]) for _ in range(4)] == [
        0,
        1,
        2,
        3,
        3,
    ]


def test_after_a_surrender_the_garrison_lives_and_the_besiegers_join_it():
    war = Played(town(), besieger(), rulers=RULERS).close(town="surrender", foe="withdraw")
    assert (war.endings, war["town"].troops, war["foe"].troops) == ([Ending.SURRENDERED], 110, 0)
    assert (war.world.players["town"], war["town"].besieged) == ({"robin": "robin"}, False)
    assert (war.pairings, war["foe"].holdings.marches) == ([], ())


def test_besiegers_for_whom_the_garrison_leaves_no_room_go_home():
    crowded = town(units=tuple(band(f"u{n}", 1) for n in range(limits.UNITS_A_SIDE)))
    war = Played(crowded, besieger(300)).close(town="surrender")
    assert (war["town"].troops, war["foe"].troops, war["foe"].holdings.marches) == (200, 300, ())


def test_an_army_of_the_loser_that_is_on_the_road_is_told_of():
    away = town(units=(band("guard", 10), band("host", 70)), marches=(to(Aim.RAID, "far", "host", travel=5),))
    war = Played(away, besieger(), realm("far")).close(town="surrender")
    assert (war["town"].troops, "disbands: host 70" in war.told("town")) == (110, True)


def test_fealty_leaves_the_domain_with_its_rulers_and_brings_its_tribute():
    war = Played(town(), besieger(terms=SurrenderTerms.FEALTY, amount=300), rulers=RULERS).close(
        town="surrender"
    )
    oath = war.world.treaties.oath_of("town")
    assert (oath.liege_id, oath.binding_to, war.world.players["town"]) == ("foe", 14, {"sam": "sam"})
    assert (war["town"].troops, war["foe"].troops, war["foe"].holdings.marches) == (10, 100, ())
    assert (war.close()["town"].treasury, war["foe"].treasury) == (4700, 5300)


def test_a_tribute_by_surrender_is_paid_though_another_siege_begins_at_that_close():
    war = Played(town(), besieger(terms=SurrenderTerms.FEALTY, amount=300)).put(besieger(key="late"))
    assert war.close(town="surrender").world.sieges["town"].besieger_id == "late"
    assert war.close()["foe"].treasury == 5300


def test_rebels_who_take_a_besieged_town_are_besieged_and_swear_nothing():
    war = Played(town(), besieger(terms=SurrenderTerms.FEALTY)).with_troops("town", 0)
    war.put(war["town"].with_holdings(revolts=(Revolt("r", 1, 40),))).close()
    assert (war["town"].status, war["town"].besieged) == (Status.USURPED, True)
    before = war.world.domains.values()
    assert (war.close(town="surrender").log.conquests, war["town"].troops) == ({"town": "foe"}, 140)
    assert_heads_balance(before, lines_of(war.clerk), war.world.domains.values())
    assert restore(war["town"]).troops == 140


def test_a_withdrawal_comes_before_the_sally_and_takes_as_long_as_the_march():
    far = realm("foe", 100, to(Aim.BESIEGE, "town", siege=SiegeOrder(), travel=1))
    war = Played(town(), far).close().close(town="sally", foe="withdraw")
    assert (war.endings, war.pairings, war["foe"].holdings.marches[0].due) == ([Ending.WITHDRAWN], [], 4)


@pytest.mark.parametrize(
    ("choice", "fought", "ending"),
    [("hold", ("friend", "foe"), Ending.RELIEVED), ("sally", ("town", "friend", "foe"), Ending.SALLIED)],
)
def test_relief_fights_in_the_field_and_the_garrison_joins_only_if_it_sallies(choice, fought, ending):
    war = Played(town(), besieger()).put(realm("friend", 20_000, to(Aim.AID, "town")))
    war.close(town=choice, foe="assault")
    assert (war.pairings, war.endings, war.log.battles[0].clash.battle.wall) == ([fought], [ending], None)
    assert (war["foe"].troops, war["friend"].holdings.marches, war["town"].besieged) == (0, (), False)


def test_a_beaten_sally_leaves_the_place_to_the_assault():
    war = Played(town(), besieger()).with_troops("foe", 2000).close(town="sally", foe="assault")
    assert (war.pairings, war.endings) == ([("town", "foe"), ("foe", "town")], [Ending.STORMED])
    assert "town 10 of 10" in war.told("town")


def test_after_a_drawn_assault_the_siege_goes_on_and_the_choice_is_spent():
    war = Played(town(), besieger()).close(inside=6, foe="assault")
    assert (war.log.battles[0].victor, war.supplies) == (None, (2, 3))
    assert war.close().pairings == []


def test_a_storm_conquers_whatever_the_terms():
    war = Played(town(), besieger(terms=SurrenderTerms.FEALTY)).with_troops("foe", 2000).close(foe="assault")
    assert (war.endings, war.log.conquests, war["town"].troops) == ([Ending.STORMED], {"town": "foe"}, 2000)
    assert war.log.spoils[war.log.battles[0].seed].taken


#: As strong on paper as any conscripts, and proof against them.
HEROES = Unit("town", "Heroes", Tier.CONSCRIPT, 50, (), Traits(hp=1, armour=50, dice=(12,)))


def test_a_beaten_assault_ends_the_siege():
    war = Played(town(units=(HEROES,)), besieger(50))
    war.put(war["town"].with_holdings(wall=None)).close(foe="assault")
    assert (war.endings, war["foe"].troops, war["town"].troops) == ([Ending.REPULSED], 0, 50)


def test_a_last_sally_that_wins_saves_the_domain():
    war = Played(town(units=(HEROES,)), besieger(50), rulers=RULERS).starving().close(inside=2)
    assert (war.endings, war.log.conquests, supplies_of(war["town"])) == ([Ending.SALLIED], {}, 0)


@pytest.mark.parametrize(
    ("rulers", "choices", "battles"), [(RULERS, {}, 1), (RULERS, {"town": "hold"}, 0), (None, {}, 0)]
)
def test_only_a_players_domain_that_gave_no_choice_sallies_before_it_starves(rulers, choices, battles):
    war = Played(town(), besieger(), rulers=rulers).with_troops("foe", 2000).starving()
    war.close(inside=2, **choices)
    assert (len(war.pairings), war.endings) == (battles, [Ending.STARVED])
    assert war["town"].troops == 2010 - 10 * battles


def test_the_stragglers_of_a_garrison_that_surrenders_still_come_home():
    war = Played(town(), besieger())
    war.put(war["town"].with_holdings(stragglers=(band("fled", 7),)))
    course = Course(war.world, dict(war.world.domains), war.clerk, war.log)
    course.surrender(war.world.sieges["town"], Ending.STARVED)
    war.world = course.into(war.world)
    assert war.close()["town"].troops == 117


def test_a_later_enemy_that_loses_never_reaches_the_town():
    war = Played(town(), besieger()).with_troops("foe", 2000).put(realm("late", 5, to(Aim.RAID, "town")))
    assert (war.close().pairings, war.endings, war["town"].treasury) == ([("late", "foe")], [], 5000)


def test_a_later_enemy_that_wins_carries_out_its_aim():
    war = Played(town(), besieger()).put(realm("late", 20_000, to(Aim.RAID, "town"))).close()
    assert (war.pairings, war.endings) == ([("late", "foe"), ("late", "town")], [Ending.OUSTED])
    assert war["town"].treasury == 2000


def test_a_later_besieger_finds_the_supplies_as_they_stand():
    war = Played(town(100), besieger(100)).close(6, 6).put(besieger(10_000, "late")).close()
    assert war.endings == [Ending.OUSTED]
    assert (war.world.sieges["town"].besieger_id, war.supplies) == ("late", (2, 3))


def test_of_two_besiegers_at_one_close_the_second_fights_the_first():
    war = Played(town(100), besieger(100), besieger(10_000, "late"), order="foe late")
    assert (war.pairings, war.endings) == ([("late", "foe")], [Ending.OUSTED])
    assert war.world.sieges["town"].besieger_id == "late"


def test_no_army_attacks_the_camp_of_its_own_ruler():
    war = Played(town(), besieger(), rulers=RULERS | {"late": ["robin"]})
    war.put(realm("late", 20_000, to(Aim.CONQUER, "town"))).close()
    assert (war.pairings, war["town"].besieged, war["late"].holdings.marches) == ([], True, ())


def test_a_besieger_whose_home_falls_lifts_the_siege():
    war = Played(town(), besieger()).put(realm("late", 50, to(Aim.CONQUER, "foe"))).close(foe="assault")
    assert (war.pairings, war.endings, war["town"].besieged) == ([("late", "foe")], [Ending.HOME_FELL], False)
    assert "the besiegers’ own home has fallen" in war.told("town")


def test_a_siege_stands_still_while_a_side_is_at_the_table():
    war = Played(town(), besieger()).put(realm("friend", 20_000, to(Aim.AID, "town")))
    war.put(war["foe"].with_holdings(engaged=Engagement("b", ()))).close(6, 6, town="surrender")
    assert (war.supplies, war.pairings, war["friend"].holdings.marches[0].stage) == (
        (3, 3),
        [],
        MarchStage.ORDERED,
    )
    assert war.put(war["foe"].with_holdings(engaged=None)).close().endings == [Ending.SURRENDERED]


def test_a_march_that_had_not_left_lapses():
    war = Played(town(marches=(to(Aim.RAID, "foe", "town", agreed=False),)), besieger()).close()
    assert (war["town"].holdings.marches, "town is under siege" in war.told("town")) == ((), True)


def test_a_steward_holds_against_odds_and_sallies_beside_a_relief():
    war = Played(town(plan=STEWARD), besieger(1000), rulers=RULERS).close()
    assert (war.pairings, war.world.sieges.keys()) == ([], {"town"})
    war.put(realm("friend", 200_000, to(Aim.AID, "town"))).close()
    assert (war.endings, "The steward chooses to sally" in war.told("town")) == ([Ending.SALLIED], True)


@pytest.mark.parametrize(("rulers", "endings"), [(RULERS, []), (None, [Ending.SURRENDERED])])
def test_a_steward_with_no_troops_surrenders_only_a_domain_of_the_gms(rulers, endings):
    war = Played(town(), besieger(), rulers=rulers).with_troops("town", 0)
    assert war.put(war["town"].with_holdings(plan=STEWARD)).close().endings == endings


def test_a_conqueror_waits_before_a_wall_and_storms_one_that_no_longer_counts():
    war = Played(town(), besieger()).with_troops("foe", 1000)
    war.put(war["foe"].with_holdings(stance=StandingStance(Stance.CONQUEROR))).close()
    assert war.pairings == []
    assert war.with_troops("town", 1).close().endings == [Ending.STORMED]
