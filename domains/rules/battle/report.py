"""The record of a battle, with every die and modifier. ``read_aloud`` puts it into words."""

from dataclasses import dataclass
from enum import StrEnum

from domains.rules.battle.troops import Battery
from domains.rules.characters.fight import Side


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int


class Manner(StrEnum):
    MELEE = "melee"
    MISSILE = "missile"
    ENGINE = "engine"


@dataclass(frozen=True, slots=True)
class Attack:
    """``result`` is the highest die + ``numbers`` + ``against_individual`` − ``armour``."""

    attacker: str
    heads: int
    #: None unless it is a battery.
    engines: int | None
    manner: Manner
    dice: tuple[Die, ...]
    impaired: bool
    enhanced: bool
    numbers: int
    against_individual: int
    armour: int
    result: int


@dataclass(frozen=True, slots=True)
class Save:
    face: int
    score: int
    passed: bool


class Fate(StrEnum):
    STANDS = "stands"
    HALVED = "halved"
    BROKE = "broke"
    WIPED_OUT = "wiped out"
    OUT_OF_THE_FIGHT = "out of the fight"
    SLAIN = "slain"


@dataclass(frozen=True, slots=True)
class Condition:
    heads: int
    hp: int
    strength: int


@dataclass(frozen=True, slots=True)
class Hit:
    """``damage`` is the best of the attacks' results + ``ganging_up``, and at least 0."""

    target: str
    attacks: tuple[Attack, ...]
    #: In a turn of over 1,000 attacks, only the best on each target is listed.
    attacks_left_out: int
    ganging_up: int
    damage: int
    before: Condition
    after: Condition
    strength_save: Save | None
    wil_save: Save | None
    fate: Fate


@dataclass(frozen=True, slots=True)
class Volley:
    battery: str
    dice: tuple[Die, ...]
    impaired: bool
    enhanced: bool


@dataclass(frozen=True, slots=True)
class WallHit:
    volleys: tuple[Volley, ...]
    ganging_up: int
    armour: int
    damage: int
    hp_before: int
    hp_after: int


@dataclass(frozen=True, slots=True)
class Futile:
    """An attack by a unit that is outnumbered by more than ``odds`` to 1."""

    attacker: str
    target: str
    odds: int
    #: For a battery that held its fire, how many engines it would have needed.
    engines_needed: int | None


@dataclass(frozen=True, slots=True)
class TurnReport:
    side: Side
    wall: WallHit | None
    hits: tuple[Hit, ...]
    futile: tuple[Futile, ...]


@dataclass(frozen=True, slots=True)
class RoundReport:
    number: int
    #: Only missiles and engines attack.
    approach: bool
    turns: tuple[TurnReport, ...]


@dataclass(frozen=True, slots=True)
class Entrant:
    """A unit, individual or battery as it took the field. Like troops are one entrant."""

    name: str
    #: Heads, or engines.
    count: int
    hp: int
    strength: int
    armour: int
    engine: bool


@dataclass(frozen=True, slots=True)
class Lineup:
    name: str
    entrants: tuple[Entrant, ...]
    commander: str | None
    #: Engines that took no part, because there was no money for their shots.
    idle: tuple[Battery, ...]


@dataclass(frozen=True, slots=True)
class WallReport:
    material: str
    #: At the start. 0 if it was down already, had too few defenders to count, or was flown over.
    hp: int
    armour: int
    flown_over: bool = False


class Ending(StrEnum):
    NO_UNIT_LEFT = "no unit left"
    RETREAT = "retreat"
    NO_ENGINES = "no engines"
    OUT_OF_ROUNDS = "out of rounds"


@dataclass(frozen=True, slots=True)
class Report:
    attacker: Lineup
    defender: Lineup
    wall: WallReport | None
    #: The d6 that decided who is first, if one was rolled.
    first_roll: int | None
    #: Who took the first turn.
    first: Side | None
    rounds: tuple[RoundReport, ...]
    #: In the whole battle so far.
    rounds_fought: int
    #: None while the battle goes on.
    ending: Ending | None
    #: None for a draw, too.
    victor: Side | None
    #: The first round that was left out because the report had grown too long.
    next_round: int | None = None

    def lineup(self, side: Side) -> Lineup:
        return self.attacker if side is Side.ATTACKER else self.defender
