"""The forces that a domain is imported with."""

from collections.abc import Sequence
from dataclasses import dataclass

from domains.rules.base.wording import plural
from domains.rules.battle.troops import Battery, Tier, Traits, Wall
from domains.rules.realm.journal.events import event
from domains.rules.realm.journal.wording.army import unit_notes


@dataclass(frozen=True, slots=True)
class ImportedUnit:
    name: str
    tier: Tier
    count: int
    kit: tuple[str, ...]
    traits: Traits | None
    trainable: int

    def __str__(self) -> str:
        heads = plural(self.count, self.tier) + f" with {', '.join(self.kit)}" * bool(self.kit)
        return f"{self.name} ({'; '.join([heads, *unit_notes(self.traits, self.trainable)])})"


def describe_forces(
    units: Sequence[ImportedUnit], engines: Sequence[Battery], wall: Wall | None
) -> list[str]:
    forces = [str(unit) for unit in units]
    forces += [plural(each.count, each.engine) + " with bombs" * each.bombs for each in engines]
    if wall:
        forces.append(f"a {wall.material} wall" + f" that has lost {wall.damage} HP" * bool(wall.damage))
    return forces


@event("army")
def forces_imported(
    name: str, units: Sequence[ImportedUnit], engines: Sequence[Battery], wall: Wall | None
) -> str:
    return f"{name} starts with {'; '.join(describe_forces(units, engines, wall))}."
