"""Battles, and what they cost and win."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from domains.rules.base.wording import plural
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Stakes
from domains.rules.realm.domain import Mention
from domains.rules.realm.journal.events import Audience, event
from domains.rules.realm.marches.state import Casualty

#: The label and the heads of each unit.
RollCall = Sequence[tuple[str, int]]

_PURPOSES = {Stakes.RAID: ", to raid it", Stakes.CONQUER: ", to conquer it", Stakes.CLEAR: ", to clear it"}


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one domain fared in a battle."""

    stakes: Stakes
    side: Side
    victor: Side | None
    rounds: int
    #: Of each unit that lost any: its name, the heads that it lost, and those that it had.
    losses: tuple[tuple[str, int, int], ...]
    enemy_heads: int
    enemy_losses: int
    #: The engines that took no part, for want of shots.
    idle: tuple[str, ...]
    earned_training: bool
    #: Those of its losses who died after the battle.
    casualties: int = 0
    #: The domain's old army attacks it, so its readers may be on either side.
    retaking: bool = False

    def __str__(self) -> str:
        return " ".join(self._sentences())

    def _sentences(self) -> Iterator[str]:
        result = "A draw" if self.victor is None else "Victory" if self.victor is self.side else "Defeat"
        if self.retaking and self.victor:
            result = f"The old army {'wins' if self.victor is Side.ATTACKER else 'is beaten'}"
        if self.rounds:
            yield f"{result} after {plural(self.rounds, 'round')}."
            losses = ", ".join(f"{name} {lost:,} of {heads:,}" for name, lost, heads in self.losses)
            # More are lost with the domain, which a later line tells.
            falls = self.stakes.domain_at_stake and (self.victor, self.side) == (Side.ATTACKER, Side.DEFENDER)
            whose = "The garrison’s losses" if self.retaking else "Losses"
            yield f"{whose}{' in the fighting' if falls else ''}: {losses or 'none'}."
            if self.casualties:
                yield f"Of these, {self.casualties:,} {'dies' if self.casualties == 1 else 'die'} of wounds."
            enemy = "old army" if self.retaking else "enemy"
            yield f"The {enemy} loses {self.enemy_losses:,} of {self.enemy_heads:,}."
        elif self.victor is None:
            yield "No engine can breach the wall, so it is a draw with no losses."
        else:
            yield f"{result} without a fight."
        for engine in self.idle:
            yield f"The {engine} battery takes no part: the treasury does not hold five shots an engine."
        if self.earned_training:
            yield "The survivors have earned training."


def engine_list(engines: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} × {engine}" for engine, count in engines.items())


def roll_call(units: RollCall) -> str:
    each = ", ".join(f"{label} {heads:,}" for label, heads in units)
    return f"{each}, {sum(heads for _, heads in units):,} in all" if len(units) > 1 else each


@event("battle")
def fought(attacker: Mention | str, defender: Mention | str, outcome: Outcome) -> str:
    """The domain's own side, and typed-in troops, have a plain name."""
    return f"Battle: an attack by {attacker} on {defender}{_PURPOSES.get(outcome.stakes, '')}. {outcome}"


@event("shots")
def shots_paid(engine: str, shots: int, cost: int, paid: int) -> str:
    short = f" The treasury covers {paid:,}s." if paid < cost else ""
    return f"Shots: {shots:,} from the {engine} battery cost {cost:,}s.{short}"


@event("battle")
def wall_damaged(material: str, left: int, hp: int) -> str:
    return f"The {material} wall {f'has {left} of its {hp} HP left' if left else 'is breached'}."


@event("battle")
def engines_lost(engines: Mapping[str, int]) -> str:
    return f"Engines lost to the enemy: {engine_list(engines)}."


@event("battle")
def engines_captured(engines: Mapping[str, int]) -> str:
    return f"Engines captured: {engine_list(engines)}."


@event("battle", Audience.RULERS)
def character_fell(name: str, casualty: Casualty) -> str:
    return f"{name} is {casualty.fate}. The GM will say what becomes of them."


@event("raid")
def plundered(raider: Mention | None, loot: int, already: bool) -> str:
    """``already`` is whether an earlier raid took this month's plunder."""
    if not loot:
        return f"The raiders take no money: {_why_no_loot(already)}."
    return f"Raiders{f' from {raider}' if raider else ''} carry off {loot:,}s."


@event("raid")
def raided(target: Mention, loot: int, already: bool = False) -> str:
    gain = f"brings {loot:,}s" if loot else f"takes no money: {_why_no_loot(already)}"
    return f"The raid on {target} {gain}."


def _why_no_loot(already: bool) -> str:
    return "it was already plundered this month" if already else "there is none to take"


@event("conquest")
def conquered(target: Mention, garrison: int) -> str:
    return f"{target} is conquered. A garrison of {garrison:,} stays."


@event("conquest")
def conquered_by(name: str, victor: Mention, garrison: int) -> str:
    return f"{name} is conquered by {victor}. A garrison of {garrison:,} stays."


@event("news", Audience.PUBLIC)
def conquest_announced(name: str) -> str:
    return f"{name} is conquered."


@event("battle")
def garrison_disbanded(units: RollCall) -> str:
    return f"The army left at home disbands: {roll_call(units)}."


@event("battle")
def stragglers_fled(units: RollCall) -> str:
    return f"Stragglers get away, and will be home at the next close: {roll_call(units)}."


@event("army")
def stragglers_came_home(units: RollCall) -> str:
    return f"Stragglers come home, unarmed: {roll_call(units)}."


@event("battle")
def stragglers_scattered(units: RollCall) -> str:
    return f"Stragglers have no home to return to, and scatter: {roll_call(units)}."


@event("battle")
def won_too_late() -> str:
    return "The victory wins nothing more: a domain in the battle has fallen or left play since it began."


@event("battle")
def seed_chosen() -> str:
    return "The GM chooses the seed of a battle."


@event("battle")
def begun() -> str:
    return "A battle begins at the table."


@event("battle")
def round_played(number: int) -> str:
    return f"Round {number} of a battle is played at the table."


@event("battle")
def abandoned() -> str:
    return "The GM abandons the unfinished battle. Nothing of it counts."


@event("battle")
def ended_between_typed_forces() -> str:
    return "A battle between typed-in forces ends."
