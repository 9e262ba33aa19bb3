"""What every system's sheets, tables and requests are built from.

Web forms are generated from the JSON schema of sheets and requests. Give each field a title, bounds
and, where it helps, a description. Keep to numbers, booleans, text, enums, tuples of those, and tuples
of flat models; no dicts, and no unions but ``X | None``.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetJsonSchemaHandler, ValidationError
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from domains.rules.base import limits
from domains.rules.base.fields import Money, Name, Note
from domains.rules.base.mistakes import placed
from domains.rules.base.refusal import Illegal

#: How many dice are rolled at once.
DiceCount = Annotated[int, Field(ge=0, le=limits.DICE_IN_A_ROLL)]
Figure = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]


class Model(BaseModel):
    """Frozen, strict about misspelt fields, and the same after a trip through JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    #: In a request: the fields that only a GM may set, and the values of ``kind`` that only a GM may choose.
    gm_only: ClassVar[frozenset[str]] = frozenset()
    gm_kinds: ClassVar[frozenset[str]] = frozenset()

    def left_to_gm(self) -> list[str]:
        """Whatever in this request a player may not ask for."""
        fields = type(self).model_fields
        chosen = [name for name in sorted(self.gm_only) if getattr(self, name) != fields[name].default]
        kind = getattr(self, "kind", None)
        return [f"the kind {kind}", *chosen] if kind in self.gm_kinds else chosen

    def changed(self, **fields: object) -> Self:
        """A copy with other values, checked again so that whatever is stored can be read back."""
        return parse(type(self), {**self.__dict__, **fields})


ModelT = TypeVar("ModelT", bound=Model)


def parse(model: type[ModelT], given: object) -> ModelT:
    """Read decoded JSON as ``model``, or refuse it, naming the fields at fault."""
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise Illegal("; ".join(map(placed, error.errors()[:5]))) from error


@dataclass(frozen=True)
class OneOf:
    """Marks text that names a row of a table: ``Annotated[Name, OneOf("weapons")]``.

    ``System.schema`` turns it into an enum of ``System.choices()["weapons"]``. It checks nothing:
    the system refuses a name that it does not know.
    """

    table: str

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {**handler(schema), "choices": self.table}


class Edge(StrEnum):
    """Each system gives these its own meaning."""

    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @property
    def sign(self) -> int:
        """1 for advantage, −1 for disadvantage, and otherwise 0."""
        return (self is Edge.ADVANTAGE) - (self is Edge.DISADVANTAGE)

    def against(self, disadvantages: int) -> "Edge":
        """With so many disadvantages more."""
        return Edge.net(self.sign, disadvantages)

    @classmethod
    def net(cls, advantages: int, disadvantages: int) -> "Edge":
        """They cancel one for one, and what is left counts once."""
        if advantages == disadvantages:
            return cls.NONE
        return cls.ADVANTAGE if advantages > disadvantages else cls.DISADVANTAGE


class Sheet(Model):
    """What lasts from one scene to the next, wounds included. The name and owner are kept elsewhere."""

    purse: Money = Field(0, title="Purse", description="In shillings.")
    dead: bool = Field(False, title="Dead")
    notes: Note = Field("", title="Notes", description="Whatever the GM applies by hand.")


class Purchase(Model):
    """Gear to buy from the purse."""

    items: tuple[Annotated[Name, OneOf("for_sale")], ...] = Field(min_length=1, max_length=50, title="Items")


class HouseRules(Model):
    """A system's house rules: fields with a default, a title and a description.

    Field names are shared by all systems, so prefix them: ``rex_damage_die``.
    """


@dataclass(frozen=True, slots=True)
class Outcome:
    """A check: the total, successes or face; whether it passed; and the sheet after any cost."""

    value: int
    passed: bool
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Contest:
    """An opposed check. ``winner`` is 0 for the first character, 1 for the second, None for a tie."""

    first: Outcome
    second: Outcome
    winner: int | None


@dataclass(frozen=True, slots=True)
class BattleProfile:
    """A character's figures in a battle, on foot. Dice are given by their sides, weapon die first."""

    hp: int
    strength: int
    wil: int
    armour: int
    dice: tuple[int, ...]
    missile_dice: tuple[int, ...]
    fearless: bool
    #: Names from the kit table of war, for what dice do not show: a horse, a firearm.
    kit: tuple[str, ...]
