import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.base.refusal import Illegal
from tests.support.solas import BOW, SWORD, do, fighter, open_to, pair, play

ROUND = (do("Ada", "pass"), do("Orc", "pass"))


@pytest.mark.parametrize("side", ["attacker", "defender"])
def test_players_who_beat_the_best_enemy_act_first_and_then_groups_alternate(side):
    other = "defender" if side == "attacker" else "attacker"
    fighters = [
        fighter("Ada", side, True),
        fighter("Bo", side, True),
        fighter("Orc", other),
        fighter("Imp", other),
    ]
    passes = [do(name, "pass") for name in ("Ada", "Imp", "Orc")]
    waiting = [play(fighters, *passes[:n], first=None, opening_dice=[6, 4, 1, 5]).waiting for n in range(4)]
    assert waiting == [("Ada",), ("Orc", "Imp"), ("Orc",), ("Ada", "Bo")]


def test_tied_initiative_goes_to_the_enemies():
    assert play(pair(), first=None, opening_dice=[6, 6]).waiting == ("Orc",)


def test_the_gm_may_say_who_starts():
    assert play(pair(), first="defender", opening_dice=[]).waiting == ("Orc",)


def test_stamina_starts_at_three_returns_by_two_and_stops_at_three():
    blows = [do("Ada", "attack", "Orc", [1])] * 3
    assert "1 Stamina" in play(pair()).fighters["Orc"].condition
    assert "3 Stamina" in play(pair()).fighters["Ada"].condition
    assert "attack" not in open_to(play(pair(), *blows), "Ada")
    assert "2 Stamina" in play(pair(), *blows, *ROUND).fighters["Ada"].condition
    assert "3 Stamina" in play(pair(), *ROUND).fighters["Ada"].condition


def test_focus_returns_by_one_up_to_mind():
    sage, thoughts = pair({"mind": 2}), [do("Ada", "concentrate", dice=[1, 1])] * 2
    assert "concentrate" not in open_to(play(sage, *thoughts), "Ada")
    for rounds, focus in ((1, 1), (2, 2), (3, 2)):
        assert f"{focus} Focus" in play(sage, *thoughts, *ROUND * rounds).fighters["Ada"].condition


def with_fallen(**fields):
    return [*pair(), fighter("Bo", "attacker", True, heart_lost=10, **fields)]


def test_the_fading_cannot_act_and_die_as_their_fourth_turn_ends():
    for rounds in range(4):
        scene = play(with_fallen(), *ROUND * rounds)
        bo = scene.fighters["Bo"].sheet
        assert (scene.waiting, bo.exhaustion, bo.dead) == (("Ada",), rounds + 1, False)
    assert play(with_fallen(), *ROUND * 3, do("Ada", "pass")).fighters["Bo"].sheet.dead


@pytest.mark.parametrize(("healing", "dead"), [(0, True), (1, False)])
def test_healing_in_the_last_turn_saves_a_life(healing, dead):
    aid = do("Ada", "aid", "Bo", healing=healing, last=True)
    scene = play(with_fallen(exhaustion=3), aid, *([] if dead else [do("Bo", "pass")]))
    bo = scene.fighters["Bo"].sheet
    assert (scene.waiting, bo.dead, bo.exhaustion) == (("Orc",), dead, 4)


def test_heart_falls_below_zero():
    scene = play(with_fallen(), do("Ada", "pass"), do("Orc", "attack", "Bo", [6]))
    assert scene.fighters["Bo"].condition == "-2/10 Heart, exhaustion 1, fading"


def test_the_loser_of_a_duel_is_left_fading():
    scene = play(pair(orc={"heart_lost": 8}), do("Ada", "attack", "Orc", [6]))
    assert (scene.winner, scene.fighters["Orc"].condition) == ("attacker", "0/10 Heart, fading")
    with pytest.raises(Illegal, match="over"):
        play(pair(orc={"heart_lost": 8}), do("Ada", "attack", "Orc", [6]), do("Orc", "pass"))


def test_by_default_a_fighter_shoots_closes_and_strikes_until_out_of_stamina():
    fighters = pair({"weapons": [SWORD, BOW]})
    scene = play(
        fighters, do("Ada", "auto", dice=[4]), do("Ada", "auto"), do("Ada", "auto", dice=[6]), distance=30
    )
    assert (scene.waiting, scene.fighters["Orc"].sheet.heart_lost) == (("Orc",), 3)


SHEETS = st.fixed_dictionaries(
    {name: st.integers(0, 5) for name in ("strength", "dexterity", "constitution", "mind")}
    | {
        "exhaustion": st.integers(0, 3),
        "heart_lost": st.integers(0, 12),
        "weapons": st.sampled_from([[], [SWORD], [BOW], [BOW, SWORD]]),
        "resistances": st.sampled_from([[], ["slashing"]]),
    }
)
SIDES = st.lists(SHEETS, min_size=1, max_size=6)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(SIDES, SIDES, st.sampled_from([0, 7, 60, 300]), st.data())
def test_every_offered_action_is_legal_and_every_fight_ends(attackers, defenders, distance, data):
    fighters = [fighter(f"a{n}", "attacker", **each) for n, each in enumerate(attackers)]
    fighters += [fighter(f"d{n}", "defender", **each) for n, each in enumerate(defenders)]
    setting, declared = {"first": None, "distance": distance}, []
    while len(declared) < 12 and not (scene := play(fighters, *declared, **setting)).over:
        actor = data.draw(st.sampled_from(scene.waiting))
        action = data.draw(st.sampled_from(scene.fighters[actor].actions))
        target = data.draw(st.sampled_from(action.targets or [None]))
        declared.append(do(actor, data.draw(st.sampled_from([action.key, "auto"])), dice=None))
        if declared[-1]["action"] != "auto":
            declared[-1]["target"] = target
    scene = play(fighters, *declared, run_to_end=True, **setting)
    assert scene.over
    assert scene == play(fighters, *declared, run_to_end=True, **setting)
