"""The rulings on revolts that are still open at a close."""

from dataclasses import replace

from domains.rules.battle.troops import Tier, Traits, Wall
from domains.rules.dice.sources import digest
from domains.rules.realm.battles.clash import home_guard
from domains.rules.realm.domain import Revolt, Status
from domains.rules.realm.marches.state import Aim, Engagement, MarchStage
from domains.rules.realm.revolts import restore
from tests.support.domains_at_war import SEED, Closed, band, realm, to


def risen(*rebels, month=1):
    return tuple(Revolt(f"r{place}", month, heads) for place, heads in enumerate(rebels))


def test_conscripts_with_simple_weapons_attack_with_no_wall_and_the_months_dice():
    after = Closed(realm("a", 500, revolts=risen(1), wall=Wall("stone")))
    (fought,) = after.log.battles
    (rebels,) = fought.clash.battle.attacker.units
    assert (rebels.tier, rebels.kit, fought.clash.battle.wall) == (Tier.CONSCRIPT, ("pitchfork",), None)
    assert fought.seed == digest(SEED, "a/battle/1")
    assert (after["a"].status, after["a"].holdings.revolts) == (Status.ACTIVE, ())


def test_winning_rebels_become_the_garrison_of_a_domain_that_keeps_its_treasury():
    fallen = Closed(realm("a", 1, revolts=risen(300, 200)))["a"]
    assert (fallen.status, fallen.troops, fallen.treasury) == (Status.USURPED, 500, 5000)
    assert Closed(fallen, month=3, default_focus="taxation")["a"] == fallen
    assert (restore(fallen).status, restore(fallen).troops) == (Status.ACTIVE, 0)


def test_a_rulers_characters_neither_hold_a_domain_alone_nor_fight_for_its_usurpers():
    hero = band("hero", 1, traits=Traits(individual=True))
    after = Closed(realm("a", revolts=risen(30), characters=(hero,)))
    assert (after["a"].status, after.pairings) == (Status.USURPED, [])
    assert [unit.name for unit in home_guard(after["a"]).units] == ["Rebels"]


def test_a_draw_leaves_the_revolt_open():
    # The one head has no effect on 101, whose d6 + 5 − 3 cannot do 1,000 damage in 99 rounds.
    statue = band("a", 1, traits=Traits(hp=1000, armour=3))
    after = Closed(realm("a", units=(statue,), revolts=risen(101)))
    assert after.log.battles[0].result.rounds == 100
    assert (after["a"].status, after["a"].holdings.revolts) == (Status.ACTIVE, risen(101))


def test_troops_about_to_march_fight_the_rebels_first():
    after = Closed(realm("a", 500, to(Aim.RAID, "t"), revolts=risen(1)), realm("t"))
    assert (after.pairings, after["a"].treasury) == ([("a",), ("a", "t")], 8000)


def test_troops_on_the_road_do_not_defend_their_home():
    march = replace(to(Aim.RAID, "t"), stage=MarchStage.OUTBOUND, due=5)
    after = Closed(realm("a", 500, march, revolts=risen(1)), realm("t"))
    assert (after["a"].status, after["a"].troops, after["a"].holdings.marches) == (Status.USURPED, 1, ())


def test_a_revolt_waits_for_the_gm_under_that_house_rule():
    assert Closed(realm("a", revolts=risen(30)), revolts="gm")["a"].holdings.revolts == risen(30)


def test_a_battle_at_the_table_costs_nobody_a_domain():
    after = Closed(realm("a", 1, revolts=risen(500), engaged=Engagement("b", ("a",))))
    assert (after["a"].status, after["a"].holdings.revolts) == (Status.ACTIVE, risen(500))
