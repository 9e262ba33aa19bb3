"""Who fights whom, and where."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from pydantic import with_config

from domains.rules.base.fields import EXACT, Id
from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Battery, Points, Unit, Wall, with_labels
from domains.rules.characters.fight import Side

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
    #: Engines that are there but take no part, because there is no money for their shots.
    idle: tuple[Battery, ...] = ()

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

    @property
    def heads(self) -> int:
        return sum(unit.count for unit in self.units)

    @property
    def flies(self) -> bool:
        """Ruling: individuals beside flying units are carried over, and need no wings of their own."""
        units = [unit for unit in self.units if not unit.individual] or self.units
        return bool(units) and all(unit.traits and unit.traits.flying for unit in units)

    def labelled(self, owners: Mapping[str, str] | None = None) -> "Force":
        """With no two units of one name. ``owners`` says whose each is, by its id."""
        units = iter(with_labels(self.units, owners))
        troops = tuple(next(units) if isinstance(each, Unit) else each for each in self.troops)
        return replace(self, troops=troops)

    def name_of(self, places: Iterable[int]) -> str:
        """For the troops at these places, who fight as one."""
        members = [self.troops[place] for place in places]
        names = (troop.name if isinstance(troop, Unit) else f"{troop.engine} battery" for troop in members)
        first, *others = dict.fromkeys(names)
        return f"{first} and {len(others)} other units" if others[2:] else " and ".join([first, *others])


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
