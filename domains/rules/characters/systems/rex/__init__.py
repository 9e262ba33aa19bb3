"""Jacob Rex's 2d20 game."""

from domains.rules.characters.systems.rex.system import Rex

SYSTEM = Rex
