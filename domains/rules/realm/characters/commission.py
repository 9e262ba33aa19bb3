"""The terms on which a character serves, and the unit that it makes in a battle."""

from dataclasses import asdict, replace

from pydantic import field_validator

from domains.rules.base.legible import require_legible
from domains.rules.battle.troops import Kit, Tier, Traits, Unit
from domains.rules.characters.models import Model, Sheet
from domains.rules.characters.system import AnySystem


class OwnProfile(Model):
    """What is left out is a champion's."""

    tier: Tier = Tier.CHAMPION
    kit: Kit = ("sword",)
    traits: Traits = Traits()

    @field_validator("*")
    @classmethod
    def _legible(cls, value: object) -> object:
        require_legible(value)
        return value

    def unit(self, character_id: str, name: str, *, commander: bool) -> Unit:
        traits = replace(self.traits, individual=True, commander=commander)
        return Unit(character_id, name, self.tier, 1, self.kit, traits)


class Commission(Model, use_attribute_docstrings=True):
    commander: bool = False
    """Lends its WIL to every unit of its side that has less."""
    profile: OwnProfile | None = None
    """The GM's figures. Without them, a sheet gives its own if its system can, or else a champion's."""

    def unit(self, character_id: str, name: str, system: AnySystem, sheet: Sheet) -> Unit | None:
        """None while the character is out of action."""
        if sheet.dead or not system.standing(system.enter(sheet)):
            return None
        profile = self.profile or _from_sheet(system, sheet)
        return profile.unit(character_id, name, commander=self.commander)


def _from_sheet(system: AnySystem, sheet: Sheet) -> OwnProfile:
    figures = system.battle_profile(sheet)
    if figures is None:
        return OwnProfile()
    own = asdict(figures)
    kit = own.pop("kit")
    return OwnProfile(kit=kit, traits=Traits(**own))
