import subprocess
import sys

import icepool
import pytest

from domains.rules.dice.odds import Odds


def test_odds_give_the_mean_and_the_chance_of_each_value():
    odds = Odds.of(2 @ icepool.d6)
    assert (odds.mean, odds.distribution[7], odds.at_least(11)) == pytest.approx((7, 1 / 6, 1 / 12))


def test_loading_the_rules_does_not_load_icepool():
    code = "import sys, seeds.rulebook as s; s.character_rules(); print('icepool' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "False"


def test_a_certain_roll_has_a_chance_of_exactly_one():
    assert Odds.of(icepool.d20).at_least(1) == 1
