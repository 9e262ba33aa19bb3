"""What holds for any forces."""

from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.battle import at_the_table
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.fight import fight_and_transcribe
from domains.rules.battle.instructions import Instructions
from domains.rules.battle.odds import odds
from domains.rules.battle.read_aloud import read_aloud
from domains.rules.battle.results import Winner
from domains.rules.battle.targets import choose_targets
from domains.rules.battle.troops import Battery, Tier, Traits, Unit, Wall
from domains.rules.characters.fight import Side
from tests.support.battles import RULES, fight, play

KITS = [
    (),
    ("staff",),
    ("spear", "shield"),
    ("bow",),
    ("musket", "light armour"),
    ("longbow", "axe"),
    ("horse", "lance", "shield", "light armour"),
    ("horse", "bow"),
    ("full armour", "greatsword"),
]
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
heads = st.sampled_from([1, 2, 30, 100, 101, 600, 10**8]) | st.integers(1, 2000)
dice = st.lists(st.sampled_from([4, 8, 12]), max_size=3).map(tuple)
seeds = st.binary(min_size=32, max_size=32)
batteries = st.builds(Battery, st.sampled_from(list(RULES.engines)), st.integers(1, 12))


@st.composite
def forces(draw):
    units = []
    for name in "abcde"[: draw(st.integers(1, 5))]:
        individual = draw(st.integers(0, 3)) == 3
        own = st.builds(
            Traits,
            wil=st.integers(1, 20),
            dice=dice,
            missile_dice=dice,
            blast=st.booleans(),
            fearless=st.booleans(),
            individual=st.just(individual),
            commander=st.just(individual),
        )
        count, traits = (1, draw(own)) if individual else (draw(heads), draw(st.none() | own))
        units.append(
            Unit(name, name, draw(st.sampled_from(Tier)), count, draw(st.sampled_from(KITS)), traits)
        )
    return Force((*units, *draw(st.lists(batteries, max_size=2))), {"a": draw(st.integers(0, 9))})


walls = st.none() | st.builds(Wall, st.sampled_from(list(RULES.walls)), st.integers(0, 8))
battles = st.builds(Battle, forces(), forces(), walls, st.none() | st.sampled_from(Side))


@seeded
@given(battles, seeds)
def test_every_battle_ends_and_creates_no_heads_or_str(battle, seed):
    result = fight(battle, seed, RULES)
    assert result.rounds <= 100
    for side in Side:
        force, left = battle.force(side), result.force(side)
        for unit, after in zip(force.units, left.units, strict=True):
            assert 0 <= after.survivors <= unit.count
            assert after.strength_lost >= force.strength_lost.get(unit.id, 0)
        troops = [after for unit, after in zip(force.units, left.units, strict=True) if not unit.individual]
        assert any(after.survivors for after in troops or left.units) == (result.winner != side.enemy)


@settings(seeded, max_examples=25)
@given(st.lists(st.tuples(battles, seeds), min_size=2, max_size=8))
def test_a_battle_is_the_same_in_a_batch_as_alone(pairs):
    written = fight_and_transcribe(*zip(*pairs, strict=True), RULES)
    assert [result for result, _ in written] == [fight(battle, seed, RULES) for battle, seed in pairs]
    alone = [at_the_table.play(battle, seed, (), RULES, to_the_end=True) for battle, seed in pairs]
    assert written == [(each.result, each.transcript) for each in alone]


@seeded
@given(battles, seeds)
def test_the_calculator_and_the_table_fight_the_same_battle(battle, seed):
    result, found = fight(battle, seed, RULES), odds(battle, 1, seed, RULES)
    assert (getattr(found.odds, result.winner), found.mean_rounds) == (1, result.rounds)
    assert bool(found.breach) == result.breached
    losses = [loss.mean_losses for loss in (*found.attacker_losses, *found.defender_losses)]
    assert losses == [unit.losses for unit in (*result.attacker.units, *result.defender.units)]
    played = play(battle, seed, [Instructions()] * result.rounds, RULES)
    assert played.result == result
    assert ("It was a draw" in read_aloud(played.report)) == (result.winner is Winner.DRAW)


@seeded
@given(battles, seeds)
def test_a_report_adds_up(battle, seed):
    played = play(battle, seed, (), RULES, to_the_end=True)
    lost = dict.fromkeys(Side, 0)
    for turn in (turn for fought in played.report.rounds for turn in fought.turns):
        for hit in turn.hits:
            for attack in hit.attacks:
                assert all(1 <= die.face <= die.sides for die in attack.dice)
                highest = max(die.face for die in attack.dice)
                assert attack.result == highest + attack.numbers + attack.against_individual - attack.armour
            assert hit.damage == max(max(attack.result for attack in hit.attacks) + hit.ganging_up, 0)
            lost[turn.side.enemy] += hit.before.heads - hit.after.heads
    assert lost == {side: played.result.force(side).losses for side in Side}


@seeded
@given(
    st.integers(1, 40).flatmap(
        lambda depth: st.lists(
            st.lists(
                st.tuples(st.booleans(), heads | st.sampled_from([0, 6, 12, 2 * 10**10])),
                min_size=depth,
                max_size=depth,
            ),
            min_size=1,
            max_size=3,
        )
    )
)
def test_targets_are_chosen_as_by_exact_fractions(battles):
    attacking, enemies = np.moveaxis(battles, 2, 0)
    enemies = np.sort(enemies)[:, ::-1]
    expected = {}
    for positions in np.arange(enemies.size).reshape(enemies.shape).tolist():
        targets = [each for each in positions if enemies.item(each)]
        for attacker in (each for each in positions if targets and attacking.item(each)):
            taken = list(expected.values())
            expected[attacker] = max(targets, key=lambda it: Fraction(enemies.item(it), 1 + taken.count(it)))
    chosen = choose_targets(attacking > 0, enemies)
    assert dict(zip(chosen.attackers.tolist(), chosen.targets.tolist(), strict=True)) == expected
