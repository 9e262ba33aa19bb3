"""Into the Dungeon: Revived, the default system, whose attack step battles share."""

from domains.rules.characters.systems.itdr.system import IntoTheDungeon

SYSTEM = IntoTheDungeon
