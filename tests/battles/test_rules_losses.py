"""Casualties, stragglers and flying."""

from dataclasses import replace

import pytest

from domains.rules.battle.instructions import Instructions
from domains.rules.battle.odds import odds
from domains.rules.battle.read_aloud import read_aloud
from domains.rules.battle.troops import Wall
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Revolt
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.month import close_month
from domains.rules.realm.world import World
from tests.support.battles import RULES, SEED, A, battle, dummy, hero, play, unit
from tests.support.domains_at_war import Loaded, band, realm, to
from tests.support.one_domain import OneDomain, house

BLOODY = RULES.model_copy(update={"casualties": 0.25, "stragglers": 0.5})
APPROACH, GIVE_UP = Instructions(dice=()), Instructions(retreat=A)
OGRES = dummy("Ogres", 100, dice=(12,))


def foot(name="Foot", count=100):
    return unit(name, count, hp=4, strength=10, wil=10)


def test_a_survivor_loses_its_share_of_the_damage_once_the_battle_is_over():
    # A hit of 7 takes half of HP 4 and STR 10. The save passes.
    fought, rounds = battle([OGRES], [foot()]), [APPROACH, Instructions(dice=(7, 1, 1))]
    assert play(fought, SEED, rounds, BLOODY).standing.defender.survivors == 100
    ended = play(fought, SEED, [*rounds, GIVE_UP], BLOODY)
    assert (ended.result.defender.survivors, ended.result.defender.casualties) == (88, 12)
    assert "Defender’s casualties after the battle: Foot 12." in read_aloud(ended.report, ended.result)
    assert play(fought, SEED, [*rounds, GIVE_UP], RULES).result.defender.survivors == 100


def test_splitting_a_unit_spares_nobody():
    fought = battle([OGRES], [foot(f"Foot {n}", 5) for n in range(20)])
    ended = play(fought, SEED, [APPROACH, Instructions(dice=(7, 1, 1)), GIVE_UP], BLOODY)
    assert ended.result.defender.survivors == 88


@pytest.mark.parametrize(("dice", "stragglers"), [((7, 20, 20), 25), ((12, 1, 1), 0)])
def test_half_of_a_broken_units_last_heads_get_away(dice, stragglers):
    rounds = [APPROACH, Instructions(dice=dice), *[Instructions(dice=(12,))] * (not stragglers)]
    defender = play(battle([OGRES], [foot()]), SEED, rounds, BLOODY).result.defender
    assert (defender.survivors, defender.stragglers) == (0, stragglers)


def test_losses_change_no_odds_and_are_in_the_expected_ones():
    fought = battle([unit("a", 400, "spear")], [unit("d", 400, "spear")], first=None)
    plain, bloody = (odds(fought, 300, SEED, rules) for rules in (RULES, BLOODY))
    assert plain.odds == bloody.odds
    (before,), (after,) = plain.attacker_losses, bloody.attacker_losses
    assert after.mean_casualties > 0 and after.mean_stragglers > 0
    assert after.mean_losses == pytest.approx(before.mean_losses + after.mean_casualties)
    real = play(fought, SEED, [], BLOODY, to_the_end=True).result.defender
    (first,) = odds(fought, 1, SEED, BLOODY).defender_losses
    assert (first.mean_losses, first.mean_stragglers) == (real.losses, real.stragglers)


@pytest.mark.parametrize(
    ("attackers", "stopped"),
    [
        ([unit("Wyverns", 50, flying=True)], False),
        ([unit("Wyverns", 50, flying=True), hero("Rider")], False),
        ([hero("Dragon", flying=True)], False),
        ([unit("Wyverns", 50, flying=True), unit("Foot", 1)], True),
        ([hero("Dragon", flying=True), unit("Foot", 50)], True),
    ],
)
def test_a_wall_does_not_count_against_a_side_that_flies(attackers, stopped):
    played = play(battle(attackers, [foot()], Wall("stone")), SEED, [], RULES, to_the_end=True)
    assert (played.result.rounds == 0, played.result.wall_damage) == (stopped, 0)
    assert ("flew over the stone wall" in read_aloud(played.report)) is not stopped


def test_stragglers_come_home_unarmed_at_the_next_close_and_join_their_like():
    home = OneDomain(units=(replace(band("Levy", 10), kit=()),))
    home.hold(stragglers=(replace(band("Foot", 25), kit=()), unit("Guard", 4, tier="soldier")))
    assert "Stragglers come home, unarmed: Foot 25, Guard 4, 29 in all." in home.close()
    assert home.units == [("Levy", "conscript", 35), ("Guard", "soldier", 4)]
    assert home.domain.holdings.stragglers == ()


def test_stragglers_scatter_when_their_home_falls():
    rules, fled = house("war", stragglers=0.5), 0
    for month in range(2, 30):
        domains = realm("a", 1000, to(Aim.CONQUER, "b")), realm("b", 400)
        clerk, log = Clerk(month, rules, Loaded({"b/battle/1": month})), WarLog()
        after = close_month(World({each.id: each for each in domains}), clerk, log).domains["b"]
        if log.conquests and (heads := log.battles[0].result.defender.stragglers):
            fled += 1
            assert after.holdings.stragglers == ()
            assert any(f"and scatter: b {heads}." in event.text for event in clerk.events)
    assert fled


def test_stragglers_are_home_in_time_to_meet_a_revolt():
    home = OneDomain(stragglers=(unit("Foot", 500),), revolts=(Revolt("r", 0, 1),))
    home.close()
    assert home.domain.active and home.domain.troops == 500
