"""The figures that a unit or a character fights with."""

from domains.rules.battle.profiles import unit_profile
from domains.rules.battle.troops import Unit
from domains.rules.realm.rulebook import Rulebook
from domains.services.core.schemas import View


class Figures(View):
    """What one head fights with, from its tier, kit and traits."""

    hp: int
    strength: int
    """STR when unhurt."""
    wil: int
    armour: int
    melee: list[int]
    """The sides of each die, weapon die first."""
    missile: list[int]

    @classmethod
    def of(cls, unit: Unit, rules: Rulebook) -> "Figures":
        return cls.model_validate(unit_profile(unit, rules.war), from_attributes=True)
