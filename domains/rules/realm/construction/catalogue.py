"""Finding a structure in the catalogues, and pricing it."""

from collections.abc import Iterator, Mapping

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.construction.rules import MOST_SIZE, REPAIR, WALL, ConstructionRules, Crewed, Fixed
from domains.rules.realm.construction.state import DAYS_A_WEEK, ProjectTerms, divided_up
from domains.rules.realm.construction.walls import feet_to_order, unmended
from domains.rules.realm.domain import Domain
from domains.rules.realm.rulebook import Rulebook, portion

#: The GM's own entries, by name.
Own = Mapping[str, Fixed | Crewed]

MOST_OWN_ENTRIES = 500


def entries(rules: ConstructionRules, own: Own) -> Iterator[tuple[str, Fixed | Crewed]]:
    yield from rules.fixed.items()
    yield from rules.crewed.items()
    yield from own.items()


def look_up(structure: str, rules: ConstructionRules, own: Own) -> tuple[str, Fixed | Crewed]:
    found = _index(rules, own).get(structure.casefold())
    if found is None:
        known = ", ".join([*(name for name, _ in entries(rules, own)), REPAIR])
        raise Illegal(f"There is no structure called “{structure}”. Choose from: {known}.")
    return found


def _index(rules: ConstructionRules, own: Own) -> dict[str, tuple[str, Fixed | Crewed]]:
    listed = entries(rules, own)
    return {called.casefold(): (name, entry) for name, entry in listed for called in (name, *entry.also)}


def check_own_entry(name: str, entry: Fixed | Crewed, rules: ConstructionRules, others: Own) -> None:
    if len(others) >= MOST_OWN_ENTRIES:
        raise Illegal(f"A campaign holds at most {MOST_OWN_ENTRIES} structures of the GM's own.")
    taken = {*_index(rules, others), REPAIR}
    for called in (name, *entry.also):
        if called.casefold() in taken:
            raise Illegal(f"The catalogue already has “{called}”. Choose another name.")
    if isinstance(entry, Crewed):
        for material in entry.prices:
            _weekly_rate(material, rules)


def fixed_price(entry: Fixed, rules: ConstructionRules) -> int:
    return portion(entry.gold, rules.shillings_per_gold)


def terms_for(
    domain: Domain, structure: str, material: str | None, size: int | None, rules: Rulebook, own: Own
) -> ProjectTerms:
    """Without a size, a wall is as long as the domain still needs, and anything else is one measure."""
    if structure.casefold() == REPAIR:
        if material or size:
            raise Illegal("A repair takes its material and size from the wall. Leave both out.")
        return _repair(domain, rules)
    name, entry = look_up(structure, rules.construction, own)
    if isinstance(entry, Fixed):
        if material or size:
            raise Illegal(f"“{name}” has a fixed price and time, and takes no material or size.")
        price = fixed_price(entry, rules.construction)
        terms = ProjectTerms(
            name, price, entry.days, mounts=entry.mounts, income=entry.income, upkeep=entry.upkeep
        )
    else:
        material = _material(name, entry, material)
        if name == WALL and size is None:
            size = min(feet_to_order(domain, material, rules) or entry.per, MOST_SIZE)
        terms = crewed_terms(name, entry, material, size, rules.construction)
    if terms.price > limits.MONEY:
        raise Illegal(f"That would cost more than a treasury can hold, which is {limits.MONEY:,}s.")
    return terms


def _material(name: str, entry: Crewed, asked: str | None) -> str:
    if asked is None:
        return min(entry.prices, key=entry.prices.__getitem__)
    for material in entry.prices:
        if material.casefold() == asked.casefold():
            return material
    raise Illegal(f"“{name}” cannot be built in {asked}. Choose from: {', '.join(entry.prices)}.")


def crewed_terms(
    name: str, entry: Crewed, material: str, size: int | None, rules: ConstructionRules
) -> ProjectTerms:
    if size and not entry.measure:
        raise Illegal(f"“{name}” comes in one size. Leave the size out.")
    size = size or entry.per
    # Ruling: part of a measure costs its share. Rounding never favours building in small pieces.
    price = divided_up(entry.prices[material] * size, entry.per)
    return ProjectTerms(
        name,
        price,
        _crew_days(price, material, rules),
        material,
        size if entry.measure else None,
        entry.measure,
        rules.crew_wage,
        mounts=entry.mounts * size // entry.per,
        income=min(entry.income * size // entry.per, limits.MONEY),
        upkeep=min(divided_up(entry.upkeep * size, entry.per), limits.MONEY),
    )


def _repair(domain: Domain, rules: Rulebook) -> ProjectTerms:
    """Ruling: a repair costs the damaged share of one stretch, and crews build it like any other work."""
    wall, building = wall_of(domain, rules), rules.construction
    if wall is None:
        raise Illegal(f"{domain.name} has no wall to repair.")
    if not (mends := unmended(domain, rules)):
        raise Illegal(f"The wall of {domain.name} has no damage that is not already being repaired.")
    entry = building.crewed[WALL]
    material = _material(WALL, entry, wall.material)
    hp = rules.war.wall(material).hp
    price = divided_up(entry.prices[material] * building.repair_feet * mends, entry.per * hp)
    work = _crew_days(price, material, building)
    return ProjectTerms(REPAIR, price, work, material, wage=building.crew_wage, mends=mends)


def _crew_days(price: int, material: str, rules: ConstructionRules) -> int:
    """Ruling: work is counted in whole crew-weeks."""
    return DAYS_A_WEEK * divided_up(price, _weekly_rate(material, rules))


def _weekly_rate(material: str, rules: ConstructionRules) -> int:
    if material not in rules.weekly_rates:
        raise Illegal(f"Crews cannot build in {material}. Choose from: {', '.join(rules.weekly_rates)}.")
    return rules.weekly_rates[material]
