"""Who fights whom, and where."""

from collections import Counter
from dataclasses import dataclass, field

from pydantic import with_config

from domains.rules.characters.fight import Side
from domains.rules.fields import EXACT, Id
from domains.rules.refusal import Illegal
from domains.rules.war.troops import Battery, Points, Unit, Wall

#: The sides in the order in which arrays and dice number them.
SIDES = (Side.ATTACKER, Side.DEFENDER)


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Force:
    """One side's units, individuals and batteries. Their order breaks ties when they are ranked."""

    troops: tuple[Unit | Battery, ...] = ()
    #: By unit id: STR lost in earlier battles of the same close.
    strength_lost: dict[Id, Points] = field(default_factory=dict, hash=False)
    #: What the report calls this side.
    name: str = ""

    def __post_init__(self) -> None:
        ids = [unit.id for unit in self.units]
        if len(set(ids)) < len(ids):
            raise Illegal(f"The unit {Counter(ids).most_common(1)[0][0]} is listed twice on one side.")

    @property
    def units(self) -> tuple[Unit, ...]:
        return tuple(troop for troop in self.troops if isinstance(troop, Unit))

    @property
    def batteries(self) -> tuple[Battery, ...]:
        return tuple(troop for troop in self.troops if isinstance(troop, Battery))


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Battle:
    attacker: Force
    defender: Force
    #: The defender's.
    wall: Wall | None = None
    #: None leaves it to one d6 for the whole battle.
    first: Side | None = None

    def force(self, side: Side) -> Force:
        return self.attacker if side is Side.ATTACKER else self.defender
