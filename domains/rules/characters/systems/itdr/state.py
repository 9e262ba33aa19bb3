"""What is true of a fighter only while the fight lasts."""

from dataclasses import dataclass

from domains.rules.characters.fight import Combatant, Fight
from domains.rules.characters.systems.itdr.arms import Arms
from domains.rules.characters.systems.itdr.sheet import ItdrSheet


@dataclass(frozen=True, slots=True, order=True)
class Blow:
    """One attacker's result, less Armour. The best blow of a turn is the one that counts."""

    result: int
    bypasses_hp: bool


@dataclass(frozen=True, slots=True)
class State:
    sheet: ItdrSheet
    arms: Arms
    #: Its side takes the first turn of each round.
    leads: bool = False
    #: Aimed at it in this turn, to land as one hit when the turn ends.
    blows: tuple[Blow, ...] = ()
    tested_morale: bool = False
    #: The last round in which it shot.
    shot_in: int | None = None
    #: The target of its last attack, if that was a shot.
    aiming_at: str | None = None
    #: Its latest turn was a shot, which took the hand that holds a shield.
    shooting: bool = False
    #: The targets of its last attack, if that was hand to hand.
    striking: tuple[str, ...] = ()
    #: A Berserker who has taken damage since the end of its last turn.
    raging: bool = False
    #: A Commander who has given its one order.
    commanded: bool = False
    #: A Commander has Enhanced its next attack.
    urged: bool = False
    #: The foe that a Duellist picked.
    rival: str | None = None


Fighter = Combatant[State]
Skirmish = Fight[State]


def in_action(fighter: Fighter) -> bool:
    return not fighter.withdrawn and fighter.state.sheet.plight is None


def health(sheet: ItdrSheet) -> str:
    text = f"{sheet.hp_left}/{sheet.hp} HP, STR {sheet.strength - sheet.strength_lost}/{sheet.strength}"
    return f"{text}, {sheet.plight}" if sheet.plight else text
