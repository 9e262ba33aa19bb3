"""Characters and forced dice for the OpenD6 tests."""

from domains.rules.characters.fight import Combatant, Fight, Side
from domains.rules.characters.log import Log
from domains.rules.characters.loop import Loop
from domains.rules.characters.models import parse
from domains.rules.characters.systems.opend6.requests import OpenD6Declaration
from domains.rules.characters.systems.opend6.sheet import OpenD6Sheet
from domains.rules.dice.sources import TypedDice
from seeds.rulebook import character_rules

GAME = character_rules().system("opend6")
TRADITIONAL = character_rules().with_house_rules({"opend6_combat": "traditional"}).system("opend6")


def sheet(skills=None, **fields):
    """3D in every attribute and one Hero Point, unless told otherwise."""
    listed = [{"name": name, "code": code} for name, code in (skills or {}).items()]
    return parse(OpenD6Sheet, {"skills": listed, **fields})


def forced(method, model, character, faces=(), **request):
    """Call a method of the system with exactly these dice."""
    dice = TypedDice(faces)
    result = method(character, parse(model, request), Log(dice))
    assert dice.unused == 0
    return result


class Bout:
    """Ada against Bo, with exactly the dice given at each step. Ada starts unless ``opening`` is rolled."""

    def __init__(self, ada, bo, game=GAME, distance=0, opening=None, others=()):
        self.game = game
        lined_up = [("ada", Side.ATTACKER, ada), ("bo", Side.DEFENDER, bo), *others]
        fighters = [Combatant(id, id.title(), side, True, game.enter(each)) for id, side, each in lined_up]
        first = Side.ATTACKER if opening is None else None
        self.fight = Fight(fighters, Log(TypedDice(opening or ())), first, distance)
        self.loop = Loop(game, self.fight)

    def do(self, actor, action, *faces, **fields):
        """Returns what the log gained."""
        dice = self.fight.log.source = TypedDice(faces)
        told = len(self.fight.log.lines)
        fields.setdefault("target", "bo" if actor == "ada" else "ada")
        self.loop.declare(OpenD6Declaration(actor=actor, action=action, **fields))
        assert dice.unused == 0
        return " ".join(line.text for line in self.fight.log.lines[told:])

    def __getitem__(self, fighter):
        return self.game.sheet_after(self.fight[fighter].state)

    @property
    def waiting(self):
        return [fighter.id for fighter in self.loop.waiting]
