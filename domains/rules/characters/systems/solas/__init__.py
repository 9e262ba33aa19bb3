"""SOLAS: pools of d6, Stamina and Focus. docs/systems/solas.md lists the rulings."""

from domains.rules.characters.systems.solas.system import Solas

SYSTEM = Solas
