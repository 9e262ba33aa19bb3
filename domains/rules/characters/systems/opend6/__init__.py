"""Minimal OpenD6: die codes, the Wild Die, wound levels and Hero Points.

The game's mechanics are Open Game Content, to be used only under the Open Game License:
docs/open-game-license.md.
"""

from domains.rules.characters.systems.opend6.system import OpenD6

SYSTEM = OpenD6
