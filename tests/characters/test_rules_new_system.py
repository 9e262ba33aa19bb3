"""The example of docs/systems/adding.md, installed from the page's own text."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters import systems
from domains.rules.characters.encounter import Encounter, Fighter, replay
from domains.rules.characters.installed import installed
from domains.rules.characters.models import parse
from domains.rules.characters.roll_odds import RollRequest, roll_odds
from domains.rules.characters.rulebook import CharacterRules
from tests.support.itdr import RULES, act, attacker

PAGE = Path(__file__).parents[2] / "docs" / "systems" / "adding.md"


@pytest.fixture
def rules(tmp_path, monkeypatch):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))
    (tmp_path / "scuffle.py").write_text(blocks["python"], encoding="utf-8")
    monkeypatch.setattr(systems, "__path__", [*systems.__path__, str(tmp_path)])
    installed.cache_clear()
    yield RULES.changed(tables=RULES.tables | {"scuffle": tomllib.loads(blocks["toml"])})
    installed.cache_clear()
    del sys.modules[f"{systems.__name__}.scuffle"]


def scuffler(name, side):
    return Fighter(id=name, name=name, side=side, system="scuffle", sheet={"grit": 5})


def test_a_new_module_is_found_and_fights_in_the_shared_loop(rules):
    fighters = [scuffler("Ada", "attacker"), scuffler("Bors", "defender")]
    fight = Encounter(fighters=fighters, seed="00" * 32).then(act("Ada", "punch", "Bors", 5))
    assert replay(rules, fight).winner == "attacker"


def test_mixed_systems_are_refused_with_the_reason(rules):
    with pytest.raises(Illegal, match="Ada plays by Into the Dungeon: Revived and Bors by Scuffle"):
        parse(Encounter, {"fighters": [attacker(), scuffler("Bors", "defender")], "seed": "00" * 32})


def test_a_form_offers_the_names_in_the_tables(rules):
    system = rules.system("scuffle")
    assert system.schema(system.npc_model)["properties"]["kind"]["enum"] == ["ruffian"]


def test_a_house_rule_is_listed_changed_by_name_and_stored(rules):
    changed = CharacterRules.model_validate_json(
        rules.with_house_rules({"scuffle_die": 10}).model_dump_json()
    )
    (rule,) = (rule for rule in changed.list_house_rules() if rule.system == "scuffle")
    assert (rule.name, rule.value, rule.default, rule.schema["maximum"]) == ("scuffle_die", 10, 6, 20)
    assert [roll_odds(each, RollRequest(system="scuffle")).mean for each in (rules, changed)] == [3.5, 5.5]


@pytest.mark.parametrize(
    ("change", "reason"), [({"scuffle_die": 1}, "scuffle_die"), ({"x": 1}, "no house rule")]
)
def test_a_bad_house_rule_is_refused(rules, change, reason):
    with pytest.raises(Illegal, match=reason):
        rules.with_house_rules(change)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"system": "chess"}, "no system called “chess”"),
        ({"system": "itdr"}, "score"),
        ({"system": "itdr", "score": 9, "stat": 9}, "stat"),
    ],
)
def test_a_bad_request_for_odds_is_refused(body, reason):
    with pytest.raises(Illegal, match=reason):
        roll_odds(RULES, RollRequest(**body))
