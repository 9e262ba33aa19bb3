"""A siege, and what each side may choose in it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from domains.rules.characters.fight import Side
from domains.rules.realm.sieges.terms import SiegeOrder


class Choice(StrEnum):
    HOLD = "hold"
    SALLY = "sally"
    SURRENDER = "surrender"
    ASSAULT = "assault"
    WITHDRAW = "withdraw"


#: The besieger is the attacker.
CHOICES = {
    Side.DEFENDER: (Choice.HOLD, Choice.SALLY, Choice.SURRENDER),
    Side.ATTACKER: (Choice.HOLD, Choice.ASSAULT, Choice.WITHDRAW),
}


class Fight(StrEnum):
    """The battles of a siege."""

    ASSAULT = "assault"
    #: The garrison, with any aid that arrives.
    SALLY = "sally"
    #: The aid alone.
    RELIEF = "relief"
    #: A later enemy of the besieged, who must get past the besieger.
    CHALLENGE = "challenge"


class SiegeStatus(StrEnum):
    OPEN = "open"
    TAKEN = "taken"
    LIFTED = "lifted"


class Ending(StrEnum):
    SURRENDERED = "surrendered"
    STARVED = "starved"
    STORMED = "stormed"
    #: The besieger lost an assault, or was beaten by the garrison, by aid or by another enemy.
    REPULSED = "repulsed"
    SALLIED = "sallied"
    RELIEVED = "relieved"
    OUSTED = "ousted"
    #: The besieger ran out of Supplies.
    HUNGRY = "hungry"
    TOO_WEAK = "too_weak"
    #: The besieger's home was conquered, or taken by rebels.
    HOME_FELL = "home_fell"
    #: By the besieger's choice, or for any other cause that turns a march back.
    WITHDRAWN = "withdrawn"

    @property
    def status(self) -> SiegeStatus:
        return SiegeStatus.TAKEN if self in TAKEN else SiegeStatus.LIFTED

    @property
    def public(self) -> "Ending":
        """Nobody else learns how the two armies compare."""
        return Ending.WITHDRAWN if self is Ending.TOO_WEAK else self


TAKEN = Ending.SURRENDERED, Ending.STARVED, Ending.STORMED
#: How a siege ends if the besieger loses such a battle.
DEFEATS = {
    Fight.ASSAULT: Ending.REPULSED,
    Fight.SALLY: Ending.SALLIED,
    Fight.RELIEF: Ending.RELIEVED,
    Fight.CHALLENGE: Ending.OUSTED,
}


@dataclass(frozen=True, slots=True)
class Chosen:
    choice: Choice
    by: str
    #: The player who chose. None for a GM.
    player_id: str | None = None


@dataclass(frozen=True, slots=True)
class Siege:
    """The defender's Supplies are its domain's, since they outlast the siege."""

    id: str
    target_id: str
    besieger_id: str
    march_id: str
    order: SiegeOrder
    #: The month at whose close it began.
    began: int
    besieger_supplies: int
    defender_chose: Chosen | None = None
    besieger_chose: Chosen | None = None
    #: Since the last close.
    sallied: bool = False
    assaulted: bool = False

    def party(self, side: Side) -> str:
        return self.target_id if side is Side.DEFENDER else self.besieger_id

    def chosen(self, side: Side) -> Chosen | None:
        return self.defender_chose if side is Side.DEFENDER else self.besieger_chose

    def choosing(self, side: Side, chosen: Chosen | None) -> "Siege":
        if side is Side.DEFENDER:
            return replace(self, defender_chose=chosen)
        return replace(self, besieger_chose=chosen)

    def has_made(self, choice: Choice) -> bool:
        """Ruling: a sally or an assault that was fought before the close is not fought again in it."""
        return (choice is Choice.SALLY and self.sallied) or (choice is Choice.ASSAULT and self.assaulted)

    def next_month(self) -> "Siege":
        parties = self.id, self.target_id, self.besieger_id, self.march_id
        return Siege(*parties, self.order, self.began, self.besieger_supplies)


@dataclass(frozen=True, slots=True)
class EndedSiege:
    siege: Siege
    month: int
    ending: Ending
    #: The domain stayed its rulers', as the besieger's vassal.
    sworn: bool = False
