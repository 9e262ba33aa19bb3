"""A fight under way, as a system sees it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Generic, TypeVar, cast

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Id, Name
from domains.rules.base.refusal import Illegal
from domains.rules.characters.editions import LATEST, Edition
from domains.rules.characters.log import Log
from domains.rules.characters.models import Edge, Model

StateT = TypeVar("StateT")

#: Actions that the loop itself offers in every system.
AUTO, PASS, YIELD = "auto", "pass", "yield"

#: Physical dice, in the order that they are asked for.
Faces = Annotated[
    tuple[Annotated[int, Field(ge=1, le=1000)], ...], Field(max_length=10 * limits.DICE_IN_A_ROLL)
]


class Side(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def enemy(self) -> "Side":
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER


class Declaration(Model):
    """What a fighter does. A system subclasses this to add fields, each with a default."""

    gm_only: ClassVar[frozenset[str]] = frozenset({"edge", "modifier"})

    actor: Id = Field(title="Fighter")
    action: Name = Field(AUTO, title="Action", description="An open action; auto takes the default one.")
    target: Id | None = Field(None, title="Target")
    edge: Edge = Field(Edge.NONE, title="Edge", description="The GM's advantage or disadvantage.")
    modifier: int = Field(0, ge=-100, le=100, title="Modifier", description="The GM's bonus or penalty.")
    dice: Faces | None = Field(
        None, title="Physical dice", description="Every die from this action up to the next declaration."
    )


@dataclass(frozen=True, slots=True)
class Action:
    """Something a fighter may declare. With ``targets``, the declaration names one of those ids."""

    key: str
    title: str
    targets: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Combatant(Generic[StateT]):
    """A place in the fight. ``state`` is a frozen dataclass of the system's own."""

    id: str
    name: str
    side: Side
    #: A player character, as opposed to an NPC.
    player: bool
    state: StateT
    #: Yielded or fled. The loop counts such a fighter as out, whatever its state.
    withdrawn: bool = False

    def change(self, **fields: object) -> None:
        """Replace its state with one that differs in these fields."""
        self.state = replace(cast(Any, self.state), **fields)


#: Fighters who act together, in whatever order they declare.
Turn = list[Combatant[StateT]]


@dataclass(slots=True)
class Fight(Generic[StateT]):
    """Everyone in the fight, fallen or not, in the order listed."""

    fighters: list[Combatant[StateT]]
    log: Log
    #: The side that the GM says starts, in place of a roll for initiative.
    first: Side | None = None
    #: Feet between the sides at the start; 0 is hand to hand.
    distance: int = 0
    edition: Edition = LATEST
    #: Counts from 1.
    round: int = 0
    _by_id: dict[str, Combatant[StateT]] = field(init=False)

    def __post_init__(self) -> None:
        self._by_id = {fighter.id: fighter for fighter in self.fighters}

    def __getitem__(self, fighter_id: str | None) -> Combatant[StateT]:
        if fighter_id not in self._by_id:
            raise Illegal(f"Nobody in this fight has the id {fighter_id}.")
        return self._by_id[fighter_id]

    def side(self, side: Side) -> list[Combatant[StateT]]:
        return [fighter for fighter in self.fighters if fighter.side is side]
