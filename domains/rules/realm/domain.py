"""A domain, as the rules see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter
from typing import Self

from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Battery, Unit, Wall
from domains.rules.realm.allies.state import Exiles
from domains.rules.realm.army.state import Training
from domains.rules.realm.construction.state import Works
from domains.rules.realm.effects.terms import Effect
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.marches.state import Casualty, DrawnMarch, Engagement, March, Wound
from domains.rules.realm.plans import StandingPlan
from domains.rules.realm.stances.state import Stance, StandingStance
from domains.rules.realm.treaties.terms import Owed

UNKNOWN_DOMAIN = "an unknown domain"
_COUNT = attrgetter("count")


class Status(StrEnum):
    """Only an active domain takes orders and lives through a month."""

    ACTIVE = "active"
    USURPED = "usurped"
    RAZED = "razed"
    RETIRED = "retired"


@dataclass(frozen=True, slots=True)
class Revolt:
    """Rebels who rose at the close of `month` and are not yet put down."""

    id: str
    month: int
    rebels: int
    #: If they win they go home, and do not take the domain.
    disperse: bool = False


@dataclass(frozen=True, slots=True)
class Mention:
    """A domain as a fact of another's event. A hidden one is named only to those who know it."""

    id: str
    name: str
    hidden: bool

    def __str__(self) -> str:
        return UNKNOWN_DOMAIN if self.hidden else self.name


class _Copied:
    def changed(self, **changes: object) -> Self:
        """As ``replace``, which takes many times as long. A close makes several copies of every domain."""
        new, fields = object.__new__(type(self)), self.__dict__ | changes
        if len(fields) > len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no {fields.keys() - self.__dict__.keys()}")
        object.__setattr__(new, "__dict__", fields)
        return new


@dataclass(frozen=True)
class Holdings(_Copied):
    """All that a domain has besides people and money."""

    units: tuple[Unit, ...] = ()
    #: Characters who are with the army, as individuals. Each has its character's id.
    characters: tuple[Unit, ...] = ()
    #: What is left of broken units, on its way home. They are not among the troops until they arrive.
    stragglers: tuple[Unit, ...] = ()
    batteries: tuple[Battery, ...] = ()
    #: Its own. ``forts.wall_of`` is the one that an enemy faces.
    wall: Wall | None = None
    #: HP that the wall which counts has lost, beyond the damage to its own.
    fort_damage: int = 0
    revolts: tuple[Revolt, ...] = ()
    marches: tuple[March, ...] = ()
    #: Armies that were abroad when it fell. Only those for whom they fight, and the GMs, may learn of them.
    exiles: tuple[Exiles, ...] = ()
    engaged: Engagement | None = None
    wounds: tuple[Wound, ...] = ()
    casualties: tuple[Casualty, ...] = ()
    #: The last month in which a raid took money from the domain.
    raided: int | None = None
    #: Its gates are shut. The siege itself is in the ``World``.
    besieged: bool = False
    #: How far its Supplies are above those that it starts with, or after a siege below.
    stores: int = 0
    works: Works = Works()
    training: Training = Training()
    #: As secret as an order.
    plan: StandingPlan | None = None
    effects: tuple[Effect, ...] = ()
    #: It is not stored. A close and a forecast fill it in from the treaties, for stewards and payments.
    tributes: tuple[Owed, ...] = ()
    #: The players from whom it is not hidden, besides its rulers. Only the GMs may learn who they are.
    known_to: frozenset[str] = frozenset()
    #: Only the GMs may learn of these two.
    stance: StandingStance | None = None
    drawn_march: DrawnMarch | None = None


@dataclass(frozen=True)
class Domain(_Copied):
    id: str
    name: str
    siz: int
    treasury: int = 0
    ruler: str = ""
    status: Status = Status.ACTIVE
    hidden: bool = False
    conscription_barred: bool = False
    growth_disadvantage: bool = False
    holdings: Holdings = Holdings()
    #: Where it stands. The map may not have that hex, and a player may not know it.
    hex: Hex | None = None

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def besieged(self) -> bool:
        return self.holdings.besieged

    @property
    def still(self) -> bool:
        return self.holdings.stance is not None and self.holdings.stance.kind is Stance.STILL

    @property
    def known_as(self) -> str:
        """How words for a stranger may name this one."""
        return str(self.mention)

    @property
    def mention(self) -> Mention:
        return Mention(self.id, self.name, self.hidden)

    @property
    def troops(self) -> int:
        return sum(map(_COUNT, self.holdings.units))

    def require_active(self) -> None:
        if not self.active:
            raise Illegal(f"{self.name} is {self.status} and takes no orders.")

    def require_unbesieged(self, deed: str) -> None:
        if self.holdings.besieged:
            raise Illegal(f"{self.name} is under siege, and cannot {deed} until that is over.")

    def with_holdings(self, **changes: object) -> "Domain":
        return self.changed(holdings=self.holdings.changed(**changes))

    def made_known(self, member_ids: Iterable[str]) -> "Domain":
        return self.with_holdings(known_to=frozenset(member_ids))

    def resized(self, siz: int) -> "Domain":
        # Ruling: any rise in SIZ, a GM's included, lifts the bar on Conscription.
        return self.changed(siz=siz, conscription_barred=self.conscription_barred and siz <= self.siz)
