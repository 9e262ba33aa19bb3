"""The clerk rolls the dice and writes down what happens. A treasury changes in no other way."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.characters.log import Line
from domains.rules.dice.sources import Dice, Roll
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Focus
from domains.rules.realm.journal.events import Audience, Told
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.treaties.terms import Owed


class LogEntry(NamedTuple):
    """What a character's owner reads of a line of the journal."""

    character_id: str
    lines: Sequence[Line]
    physical_dice: bool = False


class Event(NamedTuple):
    """A line of the journal. One with an amount is also a line of the ledger."""

    domain_id: str | None
    kind: str
    text: str
    audience: Audience
    #: A second domain that the text names. A public event is hidden if either domain is.
    other_id: str | None
    amount: int | None
    reason: str
    rolls: tuple[Roll, ...]
    type: str
    facts: Mapping[str, object]
    entry: LogEntry | None = None

    @classmethod
    def of(cls, domain_id: str, told: Told) -> "Event":
        """One that needs no clerk, since it moves no money and rolls no dice."""
        return cls(domain_id, told.kind, told.text, told.audience, None, None, "", (), told.type, told.facts)


@dataclass(slots=True)
class Tally:
    """A domain's figures for its row of the history."""

    focus: Focus | None = None
    extra_focus: Focus | None = None
    growth_roll: int | None = None
    unrest_roll: int | None = None
    rebels: int = 0
    income: int = 0
    spending: int = 0


class Clerk:
    def __init__(
        self, month: int, rules: Rulebook, dice: Dice, salt: str = "", gm_dice: Dice | None = None
    ) -> None:
        """``salt`` keeps new ids apart from those that other clerks make in the same month."""
        self.month = month
        self.rules = rules
        self.dice = dice
        #: For what players may not know. Dice whose seed is to be published must come with these.
        self.gm_dice = gm_dice or dice
        self.events: list[Event] = []
        self.tallies: defaultdict[str, Tally] = defaultdict(Tally)
        #: The lines that an answer's dated outcomes have written, by their id.
        self.answered: dict[str, list[Event]] = {}
        #: By payer, what has been paid in this close.
        self.tributes: dict[str, list[Owed]] = {}
        self._salt = salt
        self._unwritten: list[Roll] = []
        self._counts: defaultdict[str, int] = defaultdict(int)

    def populace(self, domain: Domain) -> int:
        return self.rules.realm.populace(domain.siz)

    def label(self, domain: Domain | None, purpose: str) -> str:
        """The domain's next label for this purpose, so that its dice never depend on another's."""
        stem = f"{domain.id if domain else 'campaign'}/{purpose}"
        self._counts[stem] += 1
        return f"{stem}/{self._counts[stem]}"

    def new_id(self, domain: Domain, kind: str) -> str:
        source = f"{self.month}/{self._salt}/{self.label(domain, f'new {kind}')}"
        return kind[0] + hashlib.sha256(source.encode()).hexdigest()[:12]

    def roll(self, domain: Domain | None, purpose: str, sides: int) -> int:
        """Roll one die. It is written down with the next event."""
        label = self.label(domain, purpose)
        value = self.dice.roll(label, sides)
        self._unwritten.append(Roll(label, sides, value))
        return value

    def gm_roll(self, domain: Domain | None, purpose: str, sides: int) -> int:
        """Roll one of the GMs' dice. It is written down with no event."""
        return self.gm_dice.roll(self.label(domain, purpose), sides)

    def note(
        self,
        domain: Domain | None,
        told: Told,
        audience: Audience | None = None,
        *,
        other: Domain | None = None,
        reason: str = "",
        amount: int | None = None,
    ) -> None:
        """``audience`` takes the place of the type's own. Only ``book`` gives an ``amount``."""
        ids, rolls = (domain.id if domain else None, other.id if other else None), tuple(self._unwritten)
        self._unwritten.clear()
        audience = audience or told.audience
        self.events.append(
            Event(
                ids[0], told.kind, told.text, audience, ids[1], amount, reason, rolls, told.type, told.facts
            )
        )

    def book(
        self, domain: Domain, amount: int, told: Told, *, other: Domain | None = None, reason: str = ""
    ) -> Domain:
        """Add to the treasury, or with a negative amount take from it."""
        if -amount > domain.treasury:
            raise Illegal(f"That takes {-amount:,}s, and {domain.name} has {domain.treasury:,}s.")
        if domain.treasury + amount > limits.MONEY:
            raise Illegal(f"A treasury holds at most {limits.MONEY:,}s.")
        self.note(domain, told, other=other, reason=reason, amount=amount or None)
        tally = self.tallies[domain.id]
        tally.income += max(amount, 0)
        tally.spending += max(-amount, 0)
        return domain.changed(treasury=domain.treasury + amount)
