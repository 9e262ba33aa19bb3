"""Fights with forced dice, for the tests of Into the Dungeon: Revived."""

from domains.rules.characters.encounter import Encounter, Fighter, replay
from domains.rules.characters.systems.itdr.sheet import ItdrSheet
from seeds.rulebook import character_rules

RULES = character_rules()
ITDR = RULES.system("itdr")


def fighter(name, side, player=True, **sheet):
    """With 20 HP and a sword in two hands (d8), unless the test says otherwise."""
    sheet = ItdrSheet(**{"hp": 20, "kit": ["sword"]} | sheet)
    return Fighter(id=name, name=name, side=side, system="itdr", sheet=sheet, player=player)


def attacker(name="Ada", **sheet):
    return fighter(name, "attacker", **sheet)


def defender(name="Bors", **sheet):
    return fighter(name, "defender", **sheet)


def act(actor, action, target=None, *dice, **options):
    return {"actor": actor, "action": action, "target": target, "dice": dice, **options}


def encounter(fighters, *declarations, **setup):
    setup = {"seed": "00" * 32, "first": "attacker"} | setup
    return Encounter(fighters=fighters, declarations=declarations, **setup)


def play(fighters, *declarations, **setup):
    """Fails unless each declaration uses exactly the dice given."""
    return replay(RULES, encounter(fighters, *declarations, **setup))


def sides_rolled(scene):
    return [roll.sides for line in scene.log for roll in line.rolls]


def left(scene, name="Bors"):
    """HP and STR."""
    sheet = scene.fighters[name].sheet
    return sheet.hp - sheet.hp_lost, sheet.strength - sheet.strength_lost
