"""What a structure does in one campaign, in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from domains.rules.base.wording import listed, plural, signed
from domains.rules.realm.construction import forts
from domains.rules.realm.construction.buildings import building_for
from domains.rules.realm.construction.rules import ROAD, WALL, Benefit, Crewed, Fixed
from domains.rules.realm.construction.state import ProjectTerms
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sieges.supplies import KEEP_SUPPLIES

NOTHING = "It has no effect in the rules."


@dataclass(frozen=True, slots=True)
class Uses:
    rules: Rulebook
    has_map: bool

    def of_entry(self, name: str, entry: Fixed | Crewed) -> str:
        """Before a material and a size are chosen."""
        materials = list(entry.prices) if isinstance(entry, Crewed) else [None]
        terms = ProjectTerms(name, 0, 0, mounts=entry.mounts, income=entry.income, upkeep=entry.upkeep)
        return self._told([replace(terms, material=each) for each in materials], on_the_map=True)

    def of(self, terms: ProjectTerms) -> str:
        return "" if terms.mends else self._told([terms], on_the_map=terms.route is not None)

    def _told(self, designs: list[ProjectTerms], on_the_map: bool) -> str:
        terms = designs[0]
        said = [*self._in_peace(terms, on_the_map), *self._in_war(designs)] or [NOTHING]
        return " ".join(said + [f"It has {plural(terms.mounts, 'engine mount')}."] * bool(terms.mounts))

    def _in_peace(self, terms: ProjectTerms, on_the_map: bool) -> Iterator[str]:
        if terms.income:
            yield f"Brings in {terms.income:,}s a month."
        if terms.upkeep:
            yield f"Upkeep {terms.upkeep:,}s a month."
        if (row := building_for(terms.structure, self.rules.realm)) and (told := benefit_of(row)) != NOTHING:
            yield told
        if self.has_map and forts.kind_of(terms.structure) in forts.LOOKOUTS:
            yield f"With one, the domain watches {forts.LOOKOUT_HEXES} hex farther."
        if self.has_map and on_the_map and terms.structure == ROAD:
            yield "Along a route on the map, it quickens travel."

    def _in_war(self, designs: list[ProjectTerms]) -> Iterator[str]:
        terms = designs[0]
        if terms.structure == WALL:
            yield "Enough of it encloses the domain, and only engines get through."
        if self.rules.realm.forts:
            if walls := dict.fromkeys(filter(None, (forts.stronghold(each, self.rules) for each in designs))):
                yield f"It counts as a {' or '.join(walls)} wall."
            if hp := forts.hp_from(terms):
                yield f"It adds {hp:,} HP to the wall, which can at most be doubled."
            if terms.structure == forts.MOAT:
                yield f"As long as the wall, it adds {forts.MOAT_HP} HP."
        if forts.kind_of(terms.structure) is forts.FortKind.KEEP:
            yield f"With one, the domain has {KEEP_SUPPLIES} more Supplies in a siege."


def benefit_of(row: Benefit) -> str:
    gains = [
        *[f"brings in {row.income:,}s a month"] * bool(row.income),
        *[f"gives {signed(row.tax_percent)}% tax"] * bool(row.tax_percent),
        *[f"gives {signed(row.growth_roll)} on the Growth roll"] * bool(row.growth_roll),
        *[f"gives {signed(row.unrest_roll)} on the unrest roll"] * bool(row.unrest_roll),
    ]
    if not gains:
        return NOTHING
    limit = "Only one counts" if row.most == 1 else f"Up to {row.most} count"
    return f"It {listed(gains)}. {limit} in a domain."
