"""What is true of a fighter only while the fight lasts."""

from dataclasses import dataclass

from domains.rules.characters.fight import Combatant, Fight, Side
from domains.rules.characters.systems.opend6.arms import Arms
from domains.rules.characters.systems.opend6.sheet import Defence, OpenD6Sheet
from domains.rules.characters.systems.opend6.tables import OpenD6Tables, Wound
from domains.rules.characters.systems.opend6.wounds import penalty


@dataclass(frozen=True, slots=True)
class State:
    sheet: OpenD6Sheet
    arms: Arms
    defence: Defence
    #: Feet from where it started, toward the other side.
    advanced: int = 0
    #: The round in which its wound level last changed.
    hurt_in: int = 0
    had_flesh_wound: bool = False
    # The rest lasts until its next turn.
    #: How many actions it declared, and how many it has taken.
    planned: int = 1
    taken: int = 0
    moved_free: bool = False
    #: The Dodge score of a full dodge.
    full_dodge: int | None = None
    #: It has rolled a dodge, block or parry.
    reacted: bool = False
    reckless: bool = False


Fighter = Combatant[State]
Skirmish = Fight[State]


def lost_dice(state: State, round_now: int, tables: OpenD6Tables) -> int:
    """What wounds and a rolled defence take from an action. A stun costs dice this round and next."""
    faded = state.sheet.wound is Wound.STUNNED and round_now > state.hurt_in + 1
    return (0 if faded else penalty(state.sheet.wound, tables)) + state.reacted


def lead(fight: Skirmish, actor: Fighter, other: Fighter) -> int:
    """Feet from ``actor`` to ``other``, who is behind it if this is below 0. Everyone stands on one line."""
    ahead = _place(fight, other) - _place(fight, actor)
    return ahead if actor.side is Side.ATTACKER else -ahead


def _place(fight: Skirmish, fighter: Fighter) -> int:
    advanced = fighter.state.advanced
    return advanced if fighter.side is Side.ATTACKER else fight.distance - advanced
