"""`margrave odds`."""

import json

import pytest
from typer.testing import CliRunner

from api.commands.battle_odds import commands

LEVY = [{"name": "Levy", "count": 5000, "kit": ["spear"]}]


def run(tmp_path, text):
    (tmp_path / "battle.json").write_text(text, encoding="utf-8")
    return CliRunner().invoke(commands, [str(tmp_path / "battle.json")])


def test_an_assault_without_engines_is_always_a_draw(tmp_path):
    shown = run(tmp_path, json.dumps({"attacker": LEVY, "defender": [{"count": 50}], "wall": "stone"})).output
    assert "Draw: 100.0%" in shown
    assert "Mean losses of Levy (attacker): 0.0 of 5,000" in shown


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "JSON"),
        (json.dumps({"attacker": LEVY}), "defender: "),
        (json.dumps({"attacker": LEVY, "defender": LEVY, "wall": "glass"}), "no wall material called"),
    ],
)
def test_a_mistake_is_named_in_one_line(tmp_path, text, cause):
    result = run(tmp_path, text)
    (line,) = result.output.splitlines()
    assert result.exit_code == 1
    assert cause in line
