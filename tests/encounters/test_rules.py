import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters import duel
from domains.rules.characters.encounter import Encounter, replay, with_defaults
from domains.rules.characters.models import parse
from domains.rules.dice.sources import DieNeeded, SeededDice
from tests.support.itdr import RULES, act, attacker, defender, encounter, play

PAIR = [attacker(), defender()]


def test_a_missing_physical_die_is_asked_for_by_name():
    with pytest.raises(DieNeeded, match="Bors's STR save") as needed:
        play([attacker(), defender(hp=1)], act("Ada", "melee", "Bors", 5))
    assert needed.value.sides == 20


@pytest.mark.parametrize(
    ("declared", "reason"),
    [
        (act("Ada", "melee", "Bors", 5, 5), "given"),
        (act("Ada", "melee", "Bors", 9), "cannot show 9"),
        (act("Bors", "melee", "Ada", 5), "waiting for Ada"),
        (act("Eve", "pass"), "Nobody in this fight"),
        (act("Ada", "missile", "Bors"), "Choose from melee"),
        (act("Ada", "melee", "Ada"), "as its target: Bors"),
        (act("Ada", "melee"), "as its target: Bors"),
        (act("Ada", "melee", "Bors", modifier=10**6), "modifier"),
    ],
)
def test_a_bad_declaration_is_refused_with_the_reason(declared, reason):
    with pytest.raises(Illegal, match=reason):
        replay(RULES, encounter(PAIR).then(declared))


def test_yielding_ends_the_fight_and_nothing_follows():
    assert play(PAIR, act("Ada", "yield")).winner == "defender"
    with pytest.raises(Illegal, match="over"):
        play(PAIR, act("Ada", "yield"), act("Bors", "pass"))


def test_a_fight_that_nobody_can_win_is_a_draw_after_100_rounds():
    scene = play([attacker(kit=[], hp=1000), defender(kit=[], hp=1000)], run_to_end=True)
    assert (scene.over, scene.winner, scene.round) == (True, None, 100)


def test_every_logged_die_follows_from_the_seed():
    rolls = [roll for line in play(PAIR, run_to_end=True).log for roll in line.rolls]
    assert len({roll.label for roll in rolls}) == len(rolls) > 4
    assert all(SeededDice(bytes(32)).roll(roll.label, roll.sides) == roll.value for roll in rolls)


def test_the_seed_takes_over_after_physical_dice():
    scene = play(PAIR, act("Ada", "melee", "Bors", 8), run_to_end=True)
    assert (scene.log[0].rolls[0].value, scene.over) == (8, True)


def test_npcs_take_default_actions_until_a_player_must_declare():
    fight = encounter([attacker(), defender(), defender("Dag")], first="defender")
    fight = with_defaults(RULES, fight, {"Bors", "Dag"})
    assert [declared.actor for declared in fight.declarations] == ["Bors", "Dag"]
    assert replay(RULES, fight).waiting == ("Ada",)


@pytest.mark.parametrize(
    ("fighters", "reason"),
    [
        ([attacker()], "at least one defender"),
        ([attacker(), defender("Ada")], "only once"),
        ([attacker(), defender(dead=True)], "Bors is dead"),
        ([defender(), *(attacker(f"A{n}") for n in range(201))], "at most 200"),
    ],
)
def test_a_fight_that_cannot_start_is_refused(fighters, reason):
    with pytest.raises(Illegal, match=reason):
        parse(Encounter, {"fighters": fighters, "seed": "00" * 32})


def test_duel_odds_match_a_case_that_can_be_worked_out():
    # Against Armour 3 a d4 kills on a 4, so the first to strike wins (1/4) / (1 - (3/4)^2) = 4/7.
    frail = {"hp": 0, "strength": 1, "own_armour": 3, "kit": []}
    odds = duel.duel_odds(RULES, [attacker(**frail), defender(**frail)], b"seed", 2500)
    assert (odds.attacker, odds.trials, odds.margin) == pytest.approx((0.5, 2500, 0.0196), abs=0.03)
    odds = duel.duel_odds(RULES, [attacker(**frail), defender(**frail)], b"seed", 2500, duel.Side.ATTACKER)
    assert odds.attacker == pytest.approx(4 / 7, abs=odds.margin)


def test_long_fights_get_fewer_trials_and_a_wider_margin(monkeypatch):
    monkeypatch.setattr(duel, "EFFORT", 20_000)
    odds = duel.duel_odds(RULES, [attacker(hp=1000), defender(hp=1000)], b"seed")
    assert (odds.draw, odds.trials < 10, odds.margin > 0.3) == (1, True, True)


@pytest.mark.parametrize("trials", [0, 20_001])
def test_absurd_trials_are_refused(trials):
    with pytest.raises(Illegal, match="20,000"):
        duel.duel_odds(RULES, PAIR, b"seed", trials)
