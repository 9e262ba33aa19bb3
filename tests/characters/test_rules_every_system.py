"""What the interface promises, checked on every installed system."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.base.refusal import Illegal
from domains.rules.characters.duel import duel_odds
from domains.rules.characters.encounter import Encounter, Fighter, replay
from domains.rules.characters.fight import Side
from domains.rules.characters.installed import installed, read_sheet
from domains.rules.characters.log import Log
from domains.rules.characters.loop import ROUNDS
from domains.rules.characters.models import parse
from domains.rules.characters.rulebook import CharacterRules
from domains.rules.dice.sources import SeededDice, TypedDice
from seeds.rulebook import character_rules

RULES = character_rules()
MODELS = ["sheet", "creation", "npc", "check", "rest", "advance", "declaration", "odds"]

every_system = pytest.mark.parametrize(
    "system", [RULES.system(name) for name in installed()], ids=installed()
)
seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)
setups = st.fixed_dictionaries(
    {
        "seed": st.binary(min_size=32, max_size=32).map(bytes.hex),
        "first": st.sampled_from([None, *Side]),
        "distance": st.sampled_from([0, 0, 25, 120]),
    }
)
#: For each fighter of a side, whether it is a player character.
sides = st.lists(st.booleans(), min_size=1, max_size=3)


def someone(system, player, seed):
    log = Log(SeededDice(seed.encode()))
    if not player:
        kind = random.Random(seed).choice(system.choices()["npcs"])
        # Some creatures need figures from the GM; a rolled character stands in for those.
        with suppress(Illegal):
            return system.npc(parse(system.npc_model, {"kind": kind}), log)
    return system.create(system.creation_model(), log)


def muster(system, attackers, defenders, seed):
    return [
        Fighter(
            id=f"{side}{n}",
            name=f"{side} {n}",
            side=side,
            system=system.name,
            sheet=someone(system, player, f"{seed}{side}{n}"),
            player=player,
        )
        for side, players in zip(Side, (attackers, defenders), strict=True)
        for n, player in enumerate(players)
    ]


def test_the_rules_survive_json():
    assert CharacterRules.model_validate_json(RULES.model_dump_json()) == RULES


def test_house_rules_are_described_and_have_names_of_their_own():
    listed = RULES.list_house_rules()
    assert len({rule.name for rule in listed if rule.description}) == len(listed)
    assert RULES.with_house_rules({rule.name: rule.default for rule in listed}) == RULES


@every_system
@seeded
@given(attackers=sides, defenders=sides, setup=setups)
def test_every_encounter_ends_replays_and_leaves_sheets_that_can_be_stored(
    system, attackers, defenders, setup
):
    fight = Encounter(fighters=muster(system, attackers, defenders, setup["seed"]), run_to_end=True, **setup)
    scene = replay(RULES, fight)
    assert scene.over and scene.round <= ROUNDS
    assert replay(RULES, Encounter.model_validate_json(fight.model_dump_json())) == scene
    faces = TypedDice(roll.value for line in scene.log for roll in line.rolls)
    assert replay(RULES, fight, faces) == scene
    for fighter in scene.fighters.values():
        assert not (fighter.standing and (fighter.sheet.dead or scene.winner is fighter.side.enemy))
        assert read_sheet(system.name, fighter.sheet.model_dump(mode="json")) == fighter.sheet
        if not fighter.sheet.dead:
            healed = system.pass_days(fighter.sheet, 30, Log(SeededDice(b"month")))
            assert read_sheet(system.name, healed.model_dump(mode="json")) == healed


@every_system
@seeded
@given(attackers=sides, defenders=sides, setup=setups)
def test_every_action_offered_can_be_taken(system, attackers, defenders, setup):
    fight = Encounter(fighters=muster(system, attackers, defenders, setup["seed"]), **setup)
    choose = random.Random(setup["seed"]).choice
    while not (scene := replay(RULES, fight)).over and len(fight.declarations) < 12:
        actor = scene.fighters[choose(scene.waiting)]
        action = choose(actor.actions)
        fight = fight.then(
            {"actor": actor.id, "action": action.key, "target": choose(action.targets or [None])}
        )
    assert replay(RULES, fight.changed(run_to_end=True)).over


@every_system
@pytest.mark.parametrize("seed", "abcde")
def test_a_rolled_character_has_no_faults_and_nothing_to_heal(system, seed):
    sheet, log = someone(system, True, seed), Log(TypedDice([]))
    assert system.faults(sheet) == []
    assert (system.pass_days(sheet, 30, log), log.lines) == (sheet, [])
    assert system.summary(sheet)


@every_system
def test_odds_add_up(system):
    fighters = muster(system, [True], [True], "odds")
    damage = system.damage_odds(*(fighter.sheet for fighter in fighters))
    odds = duel_odds(RULES, fighters, b"seed", trials=30)
    assert sum(damage.distribution.values()) == pytest.approx(1)
    assert odds.attacker + odds.defender + odds.draw == pytest.approx(1)
    assert odds.draw < 0.5


@every_system
@pytest.mark.parametrize("model", MODELS)
def test_forms_need_no_box_of_json(system, model):
    schema = system.schema(getattr(system, f"{model}_model"))
    for part in (schema, *schema.get("$defs", {}).values()):
        for name, field in part.get("properties", {}).items():
            assert field.get("type") != "object", name
            assert len(field.get("anyOf", ())) <= 2, name
