"""What a domain's holdings remember of war."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import with_config

from domains.rules.base.fields import EXACT, Heads, Name
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.ways import Way
from domains.rules.realm.sieges.terms import SiegeOrder


class Aim(StrEnum):
    RAID = "raid"
    CONQUER = "conquer"
    BESIEGE = "besiege"
    AID = "aid"
    #: Whatever the aim of the leader's march is.
    JOIN = "join"
    #: Against a site.
    CLEAR = "clear"

    @property
    def in_battle(self) -> "Aim":
        """An army that came to besiege fights for the domain, if it fights."""
        return Aim.CONQUER if self is Aim.BESIEGE else self

    @property
    def deed(self) -> str:
        """What a march is to do, in words that the target's name follows."""
        return "join an ally against" if self is Aim.JOIN else self.value

    @property
    def takes_the_domain(self) -> bool:
        return self.in_battle is Aim.CONQUER


class MarchStage(StrEnum):
    #: The troops are still at home.
    ORDERED = "ordered"
    OUTBOUND = "outbound"
    #: Before the wall of the domain that it besieges.
    CAMPED = "camped"
    #: In the garrison of the domain that it came to aid.
    STAYING = "staying"
    RETURNING = "returning"


@with_config(EXACT)
@dataclass(frozen=True, slots=True)
class Engines:
    """Some of a domain's engines of one kind."""

    engine: Name
    count: Heads


@dataclass(frozen=True, slots=True)
class March:
    """Its troops stay in their domain's holdings, and on its payroll, wherever they are."""

    id: str
    target_id: str
    aim: Aim
    #: Of units, and of characters who go with them.
    unit_ids: tuple[str, ...]
    engines: tuple[Engines, ...] = ()
    #: The player who gave the order. None for a GM.
    ordered_by: str | None = None
    #: The GM has approved the attack, or the target's ruler has accepted the aid.
    agreed: bool = False
    #: Months, each way.
    travel: int = 0
    stage: MarchStage = MarchStage.ORDERED
    #: Once it has set out: the month at whose close it reaches its target, or its home.
    due: int | None = None
    #: As in the ``DrawnMarch`` that it was. None for one that somebody ordered.
    may_oust: frozenset[str] | None = None
    #: None with no map, from or to a domain that has no hex, and when a GM has set ``travel`` by hand.
    way: Way | None = None
    #: If its target is a site, what that was called when the order was given.
    site: str | None = None
    #: Only for a march to besiege.
    siege: SiegeOrder | None = None
    #: Only for aid: it stays as a garrison.
    stay: bool = False
    #: Only for a march to join: the ally whose march on the same target it joins, and whether it agrees.
    leader_id: str | None = None
    welcomed: bool = False
    #: Others have joined it.
    followed: bool = False
    #: For a leader or a joiner: the closes at which it has stood at their meeting place.
    mustered: int = 0

    @property
    def ally_id(self) -> str | None:
        """Its host, or its leader."""
        return self.target_id if self.stay else self.leader_id

    @property
    def helped_id(self) -> str | None:
        """The domain that it aids, or its leader."""
        return self.leader_id if self.hostile else self.target_id

    @property
    def allied(self) -> bool:
        return self.followed or self.ally_id is not None

    @property
    def staying(self) -> bool:
        return self.stage is MarchStage.STAYING

    @property
    def stationed(self) -> bool:
        """At its target, for as long as it takes."""
        return self.camped or self.staying

    @property
    def arrived(self) -> bool:
        """For a leader or a joiner: it is where the others can fight beside it."""
        return self.camped or self.mustered > 0

    @property
    def camped(self) -> bool:
        return self.stage is MarchStage.CAMPED

    @property
    def drawn(self) -> bool:
        return self.may_oust is not None

    @property
    def away(self) -> bool:
        return self.stage is not MarchStage.ORDERED

    @property
    def hostile(self) -> bool:
        return self.aim is not Aim.AID

    def arrival(self, month: int) -> int:
        """The month at whose close it reaches the end of its road, if nothing holds it up after ``month``."""
        return month + self.travel if self.due is None else max(self.due, month)

    def home_by(self, month: int) -> int:
        """If it turns back in that month. Ruling: it needs as long to return as it has travelled."""
        to_go = max((self.due or month) - month, 0)
        return month + (
            to_go if self.stage is MarchStage.RETURNING else self.travel - to_go * (not self.mustered)
        )

    def due_by(self, month: int) -> bool:
        """Whether it is away, and reaches the end of its road by that month's close."""
        return self.due is not None and self.due <= month

    @property
    def day(self) -> int | None:
        """The day of the month on which it arrives, if the map says so."""
        return self.way.last_day if self.way else None

    def place(self, month: int) -> int:
        """Where among its way's hexes it stands while that month is open.

        Ruling: on the way home it camps where it camped on the way out.
        """
        if self.way is None or not self.away:
            return 0
        to_go = max((self.due or month) - month, 0)
        if self.stage is MarchStage.OUTBOUND:
            return self.way.reached(self.travel - to_go)
        return self.way.reached(to_go + 1) if self.stage is MarchStage.RETURNING else len(self.way.hexes) - 1

    def hex_in(self, month: int) -> Hex | None:
        """None while it is at home, or has no way."""
        return self.way.hexes[self.place(month)] if self.way and self.away else None


@dataclass(frozen=True, slots=True)
class DrawnMarch:
    """A stance's, for the open month's close. Until then it holds no troops, so it shows in no books."""

    id: str
    target_id: str
    aim: Aim
    #: Its host and its chance of winning, as they were at the draw.
    heads: int
    percent: int
    #: The players from whom a GM has said that it may take the target.
    may_oust: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Engagement:
    """A domain's part in a battle that is still being played at the table."""

    battle_id: str
    unit_ids: tuple[str, ...]
    engines: tuple[Engines, ...] = ()
    #: The revolts whose rebels it is fighting.
    revolt_ids: tuple[str, ...] = ()
    #: The domain's march whose troops these are.
    march_id: str | None = None


@dataclass(frozen=True, slots=True)
class Wound:
    """STR that a unit has lost. It returns at the end of the close."""

    unit_id: str
    strength: int


@dataclass(frozen=True, slots=True)
class Casualty:
    """A character who fell in a battle at the table, and whose fate waits for the GM."""

    character_id: str
    month: int
    #: Otherwise it was only put out of the fight.
    slain: bool
    strength_lost: int

    @property
    def fate(self) -> str:
        return "slain" if self.slain else "put out of the fight"
