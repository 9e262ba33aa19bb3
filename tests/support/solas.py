"""A table to play SOLAS at, with forced dice."""

from domains.rules.characters.encounter import Encounter, replay
from domains.rules.characters.log import Log
from domains.rules.characters.models import parse
from domains.rules.characters.systems.solas.sheet import SolasSheet
from domains.rules.dice.sources import TypedDice
from seeds.rulebook import character_rules

RULES = character_rules()
SOLAS = RULES.system("solas")
SWORD = {"name": "sword", "damage_type": "slashing"}
BOW = {"name": "bow", "damage_type": "piercing", "range": "medium"}


def sheet(**fields):
    return parse(SolasSheet, {"weapons": [SWORD], **fields})


def forced(*faces):
    return Log(TypedDice(faces))


def fighter(name, side, player=False, **fields):
    sheet_ = sheet(**fields)
    return {"id": name, "name": name, "side": side, "system": "solas", "player": player, "sheet": sheet_}


def pair(ada=(), orc=()):
    return [fighter("Ada", "attacker", True, **dict(ada)), fighter("Orc", "defender", **dict(orc))]


def do(actor, action, target=None, dice=(), **fields):
    """A declaration that must use exactly these dice."""
    return {"actor": actor, "action": action, "target": target, "dice": dice, **fields}


def play(fighters, *declarations, first="attacker", seed="00" * 32, **fields):
    given = {"fighters": fighters, "seed": seed, "first": first, "declarations": declarations, **fields}
    return replay(RULES, parse(Encounter, given))


def open_to(scene, name):
    return {action.key: action.targets for action in scene.fighters[name].actions}
