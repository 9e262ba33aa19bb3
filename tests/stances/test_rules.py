"""A lone conscript, or nobody, is beaten on any dice, and ten times a host's number never is."""

from collections import Counter
from dataclasses import replace

import pytest

from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.estimates import chances_of_winning
from domains.rules.battle.troops import Battery, Wall
from domains.rules.dice.sources import RecordedDice, SeededDice
from domains.rules.realm.battles.clash import Contingent
from domains.rules.realm.domain import Revolt, Status
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches.state import Aim, DrawnMarch, Engagement, MarchStage
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import Choice, Plan, StandingPlan, Steward
from domains.rules.realm.revolts import rebel_unit
from domains.rules.realm.stances.drawing import draw_marches
from domains.rules.realm.stances.host import host_of
from domains.rules.realm.stances.state import Stance, StandingStance
from domains.rules.realm.stances.targets import Targets
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.rules.realm.world import World
from tests.support.domains_at_war import Closed, Loaded, band, realm, rules_with, to

RAIDER, CONQUEROR = Stance.RAIDER, Stance.CONQUEROR
RULES = rules_with()


def power(kind=RAIDER, heads=9000, key="r", foes=(), friends=(), **holdings):
    return realm(key, heads, stance=StandingStance(kind, foes, friends), **holdings)


def world_of(*domains, players=""):
    return World({each.id: each for each in domains}, players={key: {"p": "Pat"} for key in players})


def drawn(*domains, face=1, players="", **house):
    """By home, in month 9."""
    dice = Loaded({f"{each.id}/stance/1": face for each in domains})
    world = draw_marches(world_of(*domains, players=players), Clerk(9, rules_with(**house), dice))
    return {key: march for key, each in world.domains.items() if (march := each.holdings.drawn_march)}


def target(*domains, **terms):
    march = drawn(*domains, **terms).get("r")
    return march and march.target_id


def marching(aim, key="t", may_oust=(), heads=9000, **holdings):
    march = DrawnMarch("m1", key, aim, 7000, 100, frozenset(may_oust))
    return power(RAIDER if aim is Aim.RAID else CONQUEROR, heads, drawn_march=march, **holdings)


@pytest.mark.parametrize(("kind", "faces"), [(RAIDER, [1, 2]), (CONQUEROR, [1]), (Stance.PEACEFUL, [])])
def test_it_marches_on_its_faces_of_the_d6(kind, faces):
    assert [face for face in range(1, 7) if drawn(power(kind), realm("t"), face=face)] == faces


def test_a_raider_takes_the_richest_prize_that_it_would_beat():
    poor, fair, guarded = realm("a", treasury=10), realm("b", 1, treasury=2000), realm("c", 90_000)
    # A raid takes no more than a month's tax, which at SIZ 1 is 100s.
    hoard = replace(realm("d", treasury=10**6), siz=1)
    assert target(power(), poor, fair, guarded, hoard) == "b"
    assert target(power(), guarded, realm("e", treasury=0)) is None


def test_foes_come_first_if_it_would_beat_them_and_friends_never():
    others = realm("a", treasury=10), realm("b", treasury=2000), realm("c", 90_000), realm("d")
    assert target(power(foes=("a", "c")), *others) == "a"
    assert target(power(foes=("c",), friends=("d",)), *others) == "b"
    assert target(power(friends=("a", "b", "d")), *others) is None


def test_a_raider_takes_a_chance_that_a_conqueror_does_not():
    army = (band("r", 3000, "spear", "bow", "light armour"),)
    guard = (band("t", 3000, "club", "bow"),)
    (chance,) = chances_of_winning([Battle(Force(army), Force(guard))], RULES.war, 5000)
    assert 0.72 < chance < 0.79
    tried = [replace(power(kind, units=army), siz=0) for kind in (RAIDER, CONQUEROR)]
    assert [target(each, realm("t", units=guard)) for each in tried] == ["t", None]


def test_a_manned_wall_needs_engines():
    walled = realm("t", 200, wall=Wall("wood"))
    assert target(power(), walled) is None
    assert target(power(batteries=(Battery("oil pourer", 6),)), walled) is None
    assert target(power(batteries=(Battery("siege engine", 6),)), walled) == "t"


def test_it_weighs_eight_that_the_dice_draw_and_always_its_foes():
    others, seen = [realm(f"t{number:02}") for number in range(40)], Counter()
    home = power(foes=("t39",), friends=("t00",))
    for seed in range(60):
        dice = RecordedDice(SeededDice(bytes([seed])))
        targets = Targets(world_of(home, *others), Clerk(1, RULES, dice))
        weighed = [
            each.id for each in targets.weighed_by(Contingent(home, (), ()), home.holdings.stance, Aim.RAID)
        ]
        assert (len(set(weighed)), weighed[0]) == (8, "t39")
        assert len(dice.rolls) <= 10
        seen.update(weighed)
    assert set(seen) == {each.id for each in others[1:]}


def test_a_player_has_three_closes_of_respite_and_two_raiders_share_no_target():
    assert [target(power(), realm("t", raided=month), players="t") for month in (5, 6, 8)] == [
        "t",
        None,
        None,
    ]
    assert target(power(), realm("t", raided=8)) == "t"
    assert [target(power(), realm("t", treasury=held), players="t") for held in (749, 750)] == [None, "t"]
    assert target(power(), realm("t", raided=8), realm("u", treasury=10)) == "u"
    both = drawn(power(friends=("s",)), power(key="s", friends=("r",)), realm("t"), realm("u", treasury=10))
    assert {home: march.target_id for home, march in both.items()} == {"r": "t", "s": "u"}


def test_a_conqueror_turns_to_a_player_last_unless_it_is_a_foe():
    small = replace(realm("u"), siz=1)
    assert target(power(CONQUEROR), realm("t"), small) == "t"
    assert target(power(CONQUEROR), realm("t"), small, players="t") == "u"
    assert target(power(CONQUEROR, foes=("t",)), realm("t"), small, players="t") == "t"


def test_none_is_drawn_with_wars_off_or_by_a_domain_that_is_busy_fallen_or_weak():
    assert drawn(power(), realm("t"), wars="off") == {}
    busy = power(marches=(to(Aim.AID, "t", "r"),))
    for home in (busy, replace(power(), status=Status.USURPED), power(heads=600)):
        assert drawn(home, realm("t")) == {}


def test_the_worst_armed_stay_and_would_hold_a_revolt():
    units = band("mail", 500, "spear", "light armour"), band("mob", 4000, "club")
    mail, mob = host_of(power(units=units), doctrine_for(RULES)).units
    assert mail == units[0]
    assert 2000 < mob.count < 4000
    revolt = Battle(Force((rebel_unit(300),)), Force((replace(mob, count=4000 - mob.count),)))
    assert chances_of_winning([revolt], RULES.war, 2000)[0] <= 0.015


def test_a_raid_is_fought_told_to_all_without_figures_and_leaves_the_army_whole():
    closed = Closed(marching(Aim.RAID), realm("t", 1))
    assert closed["t"].treasury == 2000
    assert [unit.count for unit in closed["r"].holdings.units if unit.name == "r"] == [9000]
    assert (closed["r"].holdings.drawn_march, closed["r"].holdings.marches) == (None, ())
    public = [each.text for each in closed.clerk.events if each.audience is Audience.PUBLIC and each.other_id]
    assert public == ["t is raided by r."]


@pytest.mark.parametrize(
    ("home", "there", "house", "cause"),
    [
        (marching(Aim.RAID), replace(realm("t"), status=Status.RAZED), {}, "t is razed"),
        (replace(marching(Aim.RAID), status=Status.USURPED), realm("t"), {}, "r is usurped"),
        (marching(Aim.RAID), realm("t"), {"wars": "off"}, "Wars are off"),
        (marching(Aim.RAID), realm("t", engaged=Engagement("b", ())), {}, "t is in a battle"),
        (
            replace(marching(Aim.RAID, heads=100), conscription_barred=True, treasury=0),
            realm("t"),
            {},
            "needed at home",
        ),
        (marching(Aim.RAID, heads=3000), realm("t", 30_000), {}, "a chance of only 0%"),
        (marching(Aim.RAID), realm("t", 9, revolts=(Revolt("v", 1, 5),)), {"revolts": "gm"}, "to the rebels"),
        (marching(Aim.CONQUER), realm("t"), {"wars": "free"}, "no GM said yes"),
        (marching(Aim.CONQUER, may_oust=["former"]), realm("t"), {}, "no GM said yes"),
    ],
)
def test_what_has_become_impossible_lapses_and_only_the_gms_read_of_it(home, there, house, cause):
    closed = Closed(home, there, rulers={"t": ["pat"]}, **house)
    (line,) = (each for each in closed.clerk.events if each.other_id)
    assert (line.audience, closed.pairings, closed["r"].holdings.drawn_march) == (Audience.GM, [], None)
    assert cause in line.text
    assert "army.unit_split" not in [each.type for each in closed.clerk.events]


@pytest.mark.parametrize(("unrest", "treasury"), [(4, 8000), (5, 5000)])
def test_no_raid_falls_on_a_player_at_the_close_at_which_rebels_rise(unrest, treasury):
    world = replace(
        world_of(marching(Aim.RAID), realm("t", 1), players="t"), orders={"t": Order(Focus.TAXATION)}
    )
    clerk = Clerk(2, RULES, Loaded({"t/unrest/1": unrest}))
    assert close_month(world, clerk).domains["t"].treasury == treasury
    assert [roll.label for it in clerk.events for roll in it.rolls].count("t/unrest/1") == 1


def test_a_march_by_hand_comes_first():
    closed = Closed(marching(Aim.RAID, marches=(to(Aim.RAID, "u", "r"),)), realm("t"), realm("u"))
    assert closed.pairings == [("r", "u")]
    assert "raided by" not in closed.told("u")


def test_a_conquest_is_peaceful_and_is_left_alone():
    closed = Closed(marching(Aim.CONQUER, may_oust=["pat"]), realm("t", 1), rulers={"t": ["pat"]})
    assert (closed["t"].ruler, closed.world.players["t"]) == ("R", {})
    assert closed["t"].holdings.stance == StandingStance(Stance.PEACEFUL, liege_id="r")
    vassal = closed["t"].with_holdings(units=())
    assert target(power(CONQUEROR), vassal) is None
    assert target(power(CONQUEROR, foes=("t",)), vassal) == "t"


def test_a_conquered_raider_raids_on_but_not_its_liege():
    vassal = Closed(marching(Aim.CONQUER), power(heads=1, key="t"))["t"]
    assert vassal.holdings.stance == StandingStance(RAIDER, liege_id="r")
    assert drawn(vassal, realm("r"), realm("u", treasury=10))["t"].target_id == "u"


def test_without_a_yes_it_takes_nothing_that_a_player_has_just_won():
    player = realm("p", 500, to(Aim.CONQUER, "t", ordered_by="pat"))
    prize = power(Stance.STILL, 1, key="t")
    closed = Closed(marching(Aim.CONQUER), player, prize, order="pr", rulers={"p": ["pat"]})
    assert (closed.pairings, closed.world.players["t"]) == ([("p", "t")], {"pat": "pat"})
    assert closed["t"].holdings.stance is None


def test_on_the_road_it_turns_back_from_a_domain_that_a_player_has_got():
    away = to(Aim.CONQUER, "t", "r", stage=MarchStage.OUTBOUND, due=2, travel=1, may_oust=frozenset())
    closed = Closed(power(CONQUEROR, marches=(away,)), realm("t"), rulers={"t": ["pat"]})
    assert closed.pairings == []
    assert "its target has changed hands" in closed.told("r")


def test_a_still_domain_has_no_focus_unrest_or_upkeep_unless_it_is_given_an_order():
    taxing = StandingPlan(Plan(sequence=(Choice(Focus.TAXATION),)), 1)
    ruin = power(Stance.STILL, plan=taxing)
    closed = Closed(ruin, upkeep_per_head=1, default_focus="taxation")
    tally = closed.clerk.tallies["r"]
    assert (closed["r"], tally.focus, tally.unrest_roll) == (ruin, None, None)
    clerk = Clerk(2, RULES, Loaded({}))
    after = close_month(World({"r": ruin}, {"r": Order(Focus.TAXATION)}), clerk)
    assert after.domains["r"].treasury == 8000
    assert clerk.tallies["r"].unrest_roll


def test_a_stance_brings_a_steward_and_leaves_the_plan_as_it_was():
    resting = StandingPlan(Plan(sequence=(Choice(Focus.PROSPERITY),)), 1)
    closed = Closed(power(Stance.PEACEFUL, 0, plan=resting))
    assert "the steward chooses Conscription" in closed.told("r").replace("Funding with ", "")
    held = closed["r"].holdings
    assert (held.plan, dict(held.stance.levied)) == (resting, {unit.id: unit.count for unit in held.units})


@pytest.mark.parametrize(("upkeep", "years"), [(0, 6), (0.25, 2)])
def test_among_stewards_raiders_keep_raiding_and_no_player_is_stripped(upkeep, years):
    """Stewards may outgrow the raiders, so one rich neighbour has no troops and is always worth a raid."""
    stewarded = StandingPlan(Plan(steward=Steward.WEALTH), 1)
    players = [replace(realm(key, 200, plan=stewarded), siz=siz) for siz, key in enumerate("abcd", 2)]
    players.append(realm("e", treasury=1_000_000))
    powers = [power(RAIDER, 630, "r"), power(RAIDER, 630, "s"), power(CONQUEROR, 630, "t")]
    world, rules, raids = world_of(*players, *powers, players="abcde"), rules_with(upkeep_per_head=upkeep), []
    for month in range(1, 12 * years + 1):
        clerk = Clerk(month, rules, SeededDice(str(month).encode()))
        world = close_month(draw_marches(world, clerk), clerk)
        raids += [
            (month, it.domain_id) for it in clerk.events if it.type == "battles.plundered" and it.amount
        ]
    assert all(world.players_of(key) for key in "abcde")
    assert len({(month - 1) // 24 for month, _ in raids}) == years // 2
    assert not [
        (month, key)
        for month, key in raids
        if key in "abcde"
        for back in (1, 2, 3)
        if (month - back, key) in raids
    ]
