from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from domains.rules.base.refusal import Illegal
from domains.rules.battle.at_the_table import SpentSeed
from domains.rules.battle.instructions import Instructions, Override
from domains.rules.battle.read_aloud import read_aloud
from domains.rules.battle.report import Ending, Report
from domains.rules.battle.results import Winner
from domains.rules.battle.troops import Battery, Wall
from tests.support.battles import (
    RULES,
    SEED,
    A,
    D,
    asked_for,
    attacks,
    battle,
    dummy,
    forced,
    hero,
    play,
    sides,
    targets,
    turn,
    unit,
)

DUEL = battle([unit("Blue", 200, "axe", tier="soldier")], [unit("Red", 100, "spear", "shield")], first=None)
SKIRMISH = battle(
    [dummy("a", 100, "axe", tier="soldier"), dummy("b", 50)],
    [unit("x", 100), unit("y", 90, "axe"), hero("Yur", wil=18, commander=True), Battery("ballista", 1)],
)


def overriding(*overrides, dice=()):
    return {"overrides": overrides, "dice": dice}


def test_a_missing_die_is_asked_for_by_name():
    assert asked_for(DUEL, []) == (6, "who goes first (the attacker on 1 to 3)")
    assert asked_for(DUEL, [1], []) == (8, "the attack of Blue (attacker)")
    assert asked_for(DUEL, [1], [5]) == (4, "the bonus die in the attack of Blue (attacker)")
    assert asked_for(DUEL, [1], [5, 2]) == (20, "the STR save of Red (defender)")
    assert asked_for(DUEL, [1], [5, 2, 19]) == (20, "the WIL save of Red (defender)")
    heroes = battle([unit("a", 10)], [hero("x"), hero("y")])
    assert asked_for(heroes, [], [1, 1]) == (4, "the attack of a (attacker) on y")


@pytest.mark.parametrize(("faces", "cause"), [((7,), "A d6 cannot show 7"), ((1, 1), "Too many dice")])
def test_impossible_dice_are_refused(faces, cause):
    with pytest.raises(Illegal, match=cause):
        play(DUEL, SEED, [Instructions(dice=faces)], RULES)


def test_the_report_reads_out_each_die_and_modifier():
    report = forced(DUEL, [2], [5, 2, 19, 11]).report
    assert read_aloud(report).splitlines() == [
        "Attacker fielded Blue (200: 5 HP, STR 12, Armour 0).",
        "Defender fielded Red (100: 3 HP, STR 10, Armour 1).",
        "The d6 showed 2: Attacker went first.",
        "",
        "Round 1, approach",
        "Attacker made no attack.",
        "Defender made no attack.",
        "",
        "Round 2",
        "Attacker’s turn:",
        "  Melee, Blue (200) against Red (100): d8 showed 5, d4 showed 2, keeping 5, +2 for numbers, "
        "−1 for Armour, making 6.",
        "  Hit on Red: 6 damage. HP 3 to 0. STR 10 to 7. STR save: 19 against 7, failed. Halved to 50. "
        "WIL save: 11 against 10, failed. Red: broken and disbanded!",
        "",
        "Defender had no unit left. Attacker won.",
    ]
    reports = TypeAdapter(Report)
    assert reports.validate_json(reports.dump_json(report)) == report


def test_the_report_suits_a_side_with_a_plural_name():
    duel = replace(DUEL, attacker=replace(DUEL.attacker, name="Spears"))
    lines = read_aloud(forced(duel, [2], [5, 2, 19, 11]).report).splitlines()
    assert [line for line in lines if "Spears" in line] == [
        "Spears fielded Blue (200: 5 HP, STR 12, Armour 0).",
        "The d6 showed 2: Spears went first.",
        "Spears made no attack.",
        "Spears’ turn:",
        "Defender had no unit left. Spears won.",
    ]


def test_the_gm_says_who_is_first_from_that_round_on():
    report = forced(
        battle([dummy("a", 9)], [dummy("d", 9)], first=None), {"first": A}, {"first": D}, []
    ).report
    assert (report.first_roll, [played.turns[0].side for played in report.rounds]) == (None, [A, D, D])


def test_a_named_target_holds_for_one_round_and_the_others_choose_around_it():
    played = forced(SKIRMISH, [], overriding(Override(A, "a", target="y")), [])
    assert [targets(turn(played, n, A)) for n in (2, 3)] == [{"a": "y", "b": "x"}, {"a": "x", "b": "y"}]


def test_a_named_target_that_has_fallen_is_refused():
    fought = battle([dummy("a", 10, dice=(20,))], [unit("x", 10), unit("y", 9, "axe")])
    with pytest.raises(Illegal, match="No longer in the fight: x"):
        forced(fought, [], [20], overriding(Override(A, "a", target="x")))


@pytest.mark.parametrize(
    ("impaired", "enhanced", "dice"), [(True, None, [4]), (None, True, [8, 4, 12]), (True, True, [8, 4])]
)
def test_impaired_is_a_lone_d4_enhanced_adds_a_d12_and_they_cancel(impaired, enhanced, dice):
    played = forced(SKIRMISH, [], overriding(Override(A, "a", impaired=impaired, enhanced=enhanced)))
    assert sides(attacks(turn(played, 2, A))["a"]) == dice


def test_the_gm_can_lift_impaired_and_turn_engines_from_the_wall():
    fought = battle(
        [dummy("a", 10, "longbow"), Battery("ballista", 1)], [dummy("d", 10, "bow")], Wall("wood")
    )
    said = overriding(Override(A, "a", impaired=False), Override(A, "ballista", target="d"))
    taken = turn(forced(fought, said), 1, A)
    assert taken.wall is None
    assert {name: sides(attack) for name, attack in attacks(taken).items()} == {
        "a": [6],
        "ballista battery": [12],
    }


def test_a_commander_whom_the_gm_lets_fall_lends_no_more_wil():
    played = forced(SKIRMISH, [], overriding(Override(A, "b", target="Yur"), dice=[4, 12, 6, 1, 20, 15]))
    assert [(hit.target, hit.after.heads) for hit in turn(played, 2, A).hits] == [("x", 0), ("Yur", 0)]


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        (Override(A, "x"), "attacker has no unit with the id “x”"),
        (Override(A, "a", target="b"), "defender has no unit with the id “b”"),
        (Override(A, "a", target="ballista"), "cannot be targeted"),
    ],
)
def test_an_override_must_name_somebody_in_the_fight(override, cause):
    with pytest.raises(Illegal, match=cause):
        forced(SKIRMISH, overriding(override))


def test_a_retreat_gives_up_the_field_and_the_engines_without_more_losses():
    played = forced(SKIRMISH, [], {"retreat": D})
    result = played.result
    assert (result.winner, result.rounds, result.defender.losses) == (Winner.ATTACKER, 1, 0)
    assert (played.report.ending, result.defender.batteries[0].captured) == (Ending.RETREAT, True)
    with pytest.raises(Illegal, match="battle is over"):
        forced(SKIRMISH, {"retreat": D}, [])


def test_rounds_fought_with_a_spent_seed_keep_their_dice():
    fought, other = battle([dummy("a", 9, "spear")], [dummy("d", 9, "spear")]), bytes(32)
    rounds = [Instructions()] * 9
    old, new = (play(fought, seed, rounds, RULES).report.rounds for seed in (SEED, other))
    mixed = play(fought, other, rounds, RULES, spent=[SpentSeed(4, SEED.hex())]).report.rounds

    def dice(told):
        return [hit.attacks[0].dice for each in told for taken in each.turns for hit in taken.hits]

    assert dice(mixed) == dice(old[:4] + new[4:]) != dice(old)


def test_a_long_report_comes_in_parts_that_join_up(monkeypatch):
    fought = battle([dummy("a", 9, "spear")], [dummy("d", 9, "spear")])
    whole = play(fought, SEED, (), RULES, to_the_end=True)
    monkeypatch.setattr("domains.rules.battle.report_builder.REPORT_ATTACKS", 100)
    first = play(fought, SEED, (), RULES, to_the_end=True)
    # Round 1 has no attack, and every other round has two.
    assert (first.report.next_round, first.result) == (52, whole.result)
    rest = play(fought, SEED, (), RULES, to_the_end=True, told_from=52).report
    assert (first.report.rounds + rest.rounds, rest.next_round) == (whole.report.rounds, None)
