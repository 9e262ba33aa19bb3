"""Sheets, forced dice and one-call fights for the tests of Rex's game and Deadly Weapons."""

from collections import Counter
from contextlib import contextmanager
from math import sqrt
from random import Random

from domains.rules.characters.encounter import Encounter, replay
from domains.rules.characters.log import Log, SilentLog
from domains.rules.characters.models import parse
from domains.rules.characters.systems.rex.sheet import RexSheet
from domains.rules.dice.sources import TypedDice
from seeds.rulebook import character_rules

RULES = character_rules()
REX = RULES.system("rex")
#: Faces of the location die.
HEAD, ARM, CHEST, LEG = 20, 16, 10, 1


def hero(*equipped, packed=(), **fields):
    """Agility 14 and Vitality 10, strong enough for any gear, with no profession."""
    gear = [{"item": name, "place": "equipped"} for name in equipped] + [{"item": name} for name in packed]
    stats = {"strength": 18, "agility": 14, "dexterity": 14}
    return parse(RexSheet, {**stats, "gear": gear, **fields})


def npc(*equipped, **fields):
    return hero(*equipped, **{"life": 20, **fields})


def wound(part, lost, injured=False):
    return {"part": part, "lost": lost, "injured": injured}


@contextmanager
def forced(*faces):
    """A log whose dice must all be rolled, and no more."""
    dice = TypedDice(faces)
    yield Log(dice)
    assert dice.unused == 0


def encounter(attackers, defenders, declared=(), system="rex", **setting):
    """Fighters are keyed by name; those with body parts are player characters."""
    fighters = [
        {"id": name, "name": name, "side": side, "system": system, "sheet": sheet, "player": not sheet.is_npc}
        for side, sheets in (("attacker", attackers), ("defender", defenders))
        for name, sheet in sheets.items()
    ]
    declarations = [
        each
        if isinstance(each, dict)
        else dict(zip(("actor", "action", "target"), each.split(), strict=False))
        for each in declared
    ]
    return parse(Encounter, {"fighters": fighters, "seed": "0" * 64, "declarations": declarations, **setting})


def play(attackers, defenders, declared, faces, rules=RULES, **setting):
    """The fighters after these declarations, which must take exactly these dice."""
    dice = TypedDice(faces)
    scene = replay(rules, encounter(attackers, defenders, declared, **setting), dice)
    assert dice.unused == 0
    return scene.fighters


def open_to(fighter):
    return {action.key for action in fighter.actions}


class Stream:
    def __init__(self):
        self.random = Random(1)

    def roll(self, label, sides):
        return self.random.randint(1, sides)


def assert_agrees(odds, roll, trials=4000):
    """Each value turns up within four standard errors of its exact chance."""
    log = SilentLog(Stream())
    seen = Counter(roll(log) for _ in range(trials))
    assert set(seen) <= set(odds.distribution)
    for value, chance in odds.distribution.items():
        assert abs(seen[value] - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance)) + 2
