"""What Deadly Weapons can be asked beyond Rex's game."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from domains.rules.base.fields import Name
from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import DiceCount, Figure, Model, OneOf, Positive
from domains.rules.characters.systems.deadly_weapons.exchange import Footing
from domains.rules.characters.systems.rex.requests import RexNpc

OtherDamage = Annotated[Name, OneOf("conversions")]


class DeadlyNpc(RexNpc):
    converted: OtherDamage | None = Field(
        None, title="Damage in another game", description="Converted, in place of the unarmed damage."
    )


class DeadlyBlow(Model):
    """One exchange without characters, to roll or to ask the odds of."""

    attack: Annotated[DiceCount, Field(ge=1)] | None = Field(None, title="Attack")
    converted: OtherDamage | None = Field(
        None, title="Damage in another game", description="Converted, in place of Attack."
    )
    defense: DiceCount = Field(0, title="Defense")
    armor: Figure = Field(0, title="Armor die", description="Its sides, or 0 for none.")
    poise: Positive | None = Field(None, title="Poise", description="Blank for the base Poise.")
    footing: Footing = Field(Footing.STEADY, title="Defender's footing")

    @model_validator(mode="after")
    def _has_one_attack(self) -> Self:
        if (self.attack is None) == (self.converted is None):
            raise Illegal("Give either attack, or another game's damage as converted.")
        return self
