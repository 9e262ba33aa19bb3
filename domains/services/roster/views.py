"""What an import makes, or would make."""

from collections.abc import Sequence

from domains.rules.realm.army.training import veterans
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.rulebook import Rulebook
from domains.rules.war.troops import Battery, Tier, Traits, Wall
from domains.rules.wording import plural
from domains.services.roster.phrases import write_traits
from domains.services.shapes import View


class ImportedUnit(View):
    name: str
    tier: Tier
    count: int
    kit: tuple[str, ...]
    traits: Traits | None
    trainable: int

    def __str__(self) -> str:
        notes = [write_traits(self.traits), f"{self.trainable:,} may be trained" * bool(self.trainable)]
        kit = f" with {', '.join(self.kit)}" * bool(self.kit)
        return f"{self.name} ({'; '.join([plural(self.count, self.tier) + kit, *filter(None, notes)])})"


class ImportedDomain(View):
    id: str | None
    """Null in a dry run."""
    name: str
    ruler: str
    players: list[str]
    """Their names."""
    siz: int
    populace: int
    treasury: int
    status: Status
    hidden: bool
    conscription_barred: bool
    growth_disadvantage: bool
    wall: Wall | None
    engines: tuple[Battery, ...]
    units: list[ImportedUnit]

    @property
    def forces(self) -> list[str]:
        """Its units, engines and wall, in words."""
        forces = [str(unit) for unit in self.units]
        forces += [plural(each.count, each.engine) + " with bombs" * each.bombs for each in self.engines]
        if wall := self.wall:
            forces.append(f"a {wall.material} wall" + f" that has lost {wall.damage} HP" * bool(wall.damage))
        return forces

    @property
    def marks(self) -> list[str]:
        """Whatever sets it apart from a domain that is founded in the usual way."""
        marks = {
            self.status.value: self.status is not Status.ACTIVE,
            "hidden": self.hidden,
            "Conscription barred": self.conscription_barred,
            "Growth at Disadvantage": self.growth_disadvantage,
        }
        return [mark for mark, holds in marks.items() if holds]


class Imported(View):
    dry_run: bool
    created: int
    """How many domains were founded, or in a dry run would be."""
    new_players: list[str]
    """Names that the campaign did not have. Each needs an invitation or a token."""
    remarks: list[str]
    """What to check, such as a column that is left out."""
    domains: list[ImportedDomain]


def imported_domain(domain: Domain, players: Sequence[str], rules: Rulebook, dry_run: bool) -> ImportedDomain:
    trainable = veterans(domain)
    return ImportedDomain(
        id=None if dry_run else domain.id,
        name=domain.name,
        ruler=domain.ruler,
        players=list(players),
        siz=domain.siz,
        populace=rules.realm.populace(domain.siz),
        treasury=domain.treasury,
        status=domain.status,
        hidden=domain.hidden,
        conscription_barred=domain.conscription_barred,
        growth_disadvantage=domain.growth_disadvantage,
        wall=domain.holdings.wall,
        engines=domain.holdings.batteries,
        units=[
            ImportedUnit(
                name=unit.name,
                tier=unit.tier,
                count=unit.count,
                kit=unit.kit,
                traits=unit.traits,
                trainable=trainable[unit.id],
            )
            for unit in domain.holdings.units
        ],
    )
