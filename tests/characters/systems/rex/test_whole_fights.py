"""Properties that hold for Rex's game and for Deadly Weapons, which runs on it."""

from random import Random

import pytest

from domains.rules.characters.encounter import replay, take_the_field
from domains.rules.characters.fight import Fight
from domains.rules.characters.log import Log
from domains.rules.characters.loop import Loop
from domains.rules.characters.models import parse
from domains.rules.dice.sources import SeededDice
from tests.support.rex import RULES, assert_agrees, encounter, hero

SYSTEMS = pytest.mark.parametrize("name", ["rex", "deadly_weapons"])


def rolled_encounter(system, random, **setting):
    log = Log(SeededDice(random.randbytes(8)))

    def anyone():
        if random.random() < 0.5:
            profession = random.choice(system.choices()["professions"])
            return system.create(system.creation_model(profession=profession), log)
        kind = random.choice(system.choices()["npcs"][:25])
        return system.npc(system.npc_model(kind=kind), log)

    sides = [{f"{side}{at}": anyone() for at in range(random.randint(1, 3))} for side in "ad"]
    distance, seed = random.choice([0, 30, 80, 500]), random.randbytes(32).hex()
    return encounter(*sides, system=system.name, distance=distance, seed=seed, **setting)


@SYSTEMS
def test_a_fight_left_to_itself_is_decided_and_replays_alike(name):
    random = Random(1)
    for _ in range(25):
        fight = rolled_encounter(RULES.system(name), random, run_to_end=True)
        scene = replay(RULES, fight)
        assert scene.over
        assert scene.round < 100
        assert scene == replay(RULES, parse(type(fight), fight.model_dump(mode="json")))


@SYSTEMS
def test_every_offered_action_is_legal_and_leaves_a_playable_sheet(name, monkeypatch):
    monkeypatch.setattr("domains.rules.characters.loop.ROUNDS", 15)
    random, system = Random(2), RULES.with_house_rules({"rex_criticals": True}).system(name)
    for _ in range(40):
        met = rolled_encounter(system, random)
        fight = Fight(
            take_the_field(system, met.fighters), Log(SeededDice(met.seed.encode())), None, met.distance
        )
        loop = Loop(system, fight)
        while loop.waiting:
            actor = random.choice(loop.waiting)
            offered = system.actions(fight, actor)
            action = random.choice([*offered, *offered[:1] * 4])
            target = random.choice(action.targets or [None])
            loop.declare(system.declaration_model(actor=actor.id, action=action.key, target=target))
        for fighter in fight.fighters:
            sheet = system.sheet_after(fighter.state)
            system.admit(sheet)
            assert sheet.dead or sheet.thp > 0


@pytest.mark.parametrize(
    ("name", "guard"),
    [("rex", ("chain mail", "round shield")), ("deadly_weapons", ("chain", "heater shield"))],
)
def test_rolled_damage_agrees_with_the_exact_odds(name, guard):
    system, ada, bo = RULES.system(name), hero("long sword"), hero(*guard)
    fighters = encounter({"ada": ada}, {"bo": bo}, system=name).fighters

    def blow(log):
        fight = Fight(take_the_field(system, fighters), log)
        return system.damage_step(fight, *fight.fighters, False)

    assert_agrees(system.damage_odds(ada, bo), blow)
