"""Deadly Weapons v1.1, by Jacob Rex."""

from domains.rules.characters.systems.deadly_weapons.system import DeadlyWeapons

SYSTEM = DeadlyWeapons
