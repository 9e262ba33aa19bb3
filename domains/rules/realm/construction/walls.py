"""When stretches of wall enclose a domain, and how a wall is mended."""

from collections.abc import Iterable
from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import wall_hp
from domains.rules.battle.troops import Wall
from domains.rules.realm.construction.rules import WALL
from domains.rules.realm.construction.state import Project, Terms
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import construction
from domains.rules.realm.rulebook import Rulebook


def feet_needed(domain: Domain, rules: Rulebook) -> int:
    return rules.construction.wall_feet_per_siz * max(domain.siz, 1)


def feet_of(projects: Iterable[Project], material: str | None, rules: Rulebook) -> int:
    """Feet of wall in this material or a stronger one. With None, in any."""
    least = _rank(material, rules)
    stretches = (project.terms for project in projects if project.terms.structure == WALL)
    return sum(terms.size or 0 for terms in stretches if _rank(terms.material, rules) >= least)


def feet_to_order(domain: Domain, material: str, rules: Rulebook) -> int:
    """What a wall of this material still lacks, counting the stretches already ordered."""
    works = domain.holdings.works
    return max(feet_needed(domain, rules) - feet_of((*works.structures, *works.projects), material, rules), 0)


def enclose(domain: Domain, clerk: Clerk) -> Domain:
    """Ruling: a domain is walled once enough is finished, and stays so if it grows."""
    material = _better_wall(domain, clerk.rules)
    if material is None:
        return domain
    clerk.note(domain, construction.enclosed(domain.name, material, feet_needed(domain, clerk.rules)))
    return domain.with_holdings(wall=Wall(material))


def _better_wall(domain: Domain, rules: Rulebook) -> str | None:
    """Ruling: a ring of mixed stretches is as strong as the weakest that it needs."""
    structures, wall = domain.holdings.works.structures, domain.holdings.wall
    standing = _rank(wall.material if wall else None, rules)
    built = {each.terms.material for each in structures if each.terms.structure == WALL}
    stronger = (material for material in built if _rank(material, rules) > standing)
    rings = [each for each in stronger if feet_of(structures, each, rules) >= feet_needed(domain, rules)]
    return max(rings, key=lambda material: (_rank(material, rules), material), default=None)


def in_the_wall(domain: Domain, structure: Project, rules: Rulebook) -> bool:
    """Whether this is a stretch that counts towards the wall that stands."""
    wall = domain.holdings.wall
    return wall is not None and feet_of([structure], wall.material, rules) > 0


def _rank(material: str | None, rules: Rulebook) -> tuple[int, int]:
    rule = rules.war.walls.get(material) if material else None
    return (rule.armour, rule.hp) if rule else (0, 0)


def unmended(domain: Domain, rules: Rulebook) -> int:
    """The wall's lost HP that no repair has been ordered for."""
    wall = domain.holdings.wall
    if wall is None:
        return 0
    repairs = [each.terms for each in domain.holdings.works.projects if each.terms.material == wall.material]
    return max(_lost(wall, rules) - sum(terms.mends for terms in repairs), 0)


def _lost(wall: Wall, rules: Rulebook) -> int:
    return rules.war.wall(wall.material).hp - wall_hp(wall, rules.war)


def mend(domain: Domain, repair: Terms, rules: Rulebook) -> Domain:
    """Ruling: a repair mends only what was paid for, and only the wall that it was ordered for."""
    wall = domain.holdings.wall
    if wall is None or wall.material != repair.material or wall.material not in rules.war.walls:
        return domain
    return domain.with_holdings(wall=replace(wall, damage=max(_lost(wall, rules) - repair.mends, 0)))


def decree_wall(domain: Domain, wall: Wall | None, clerk: Clerk, reason: str) -> Domain:
    """The GM grants, changes or removes the wall."""
    if wall is None and domain.holdings.wall is None:
        raise Illegal(f"{domain.name} has no wall to remove.")
    most = clerk.rules.war.wall(wall.material).hp if wall else 0
    if wall and wall.damage > most:
        raise Illegal(f"A {wall.material} wall has {most} HP, so its damage cannot be {wall.damage:,}.")
    domain, feet = domain.with_holdings(wall=wall), 0
    if _better_wall(domain, clerk.rules):
        # Left standing, these stretches would overrule the GM at the next close.
        limit, works = _rank(wall.material if wall else None, clerk.rules), domain.holdings.works
        kept = tuple(
            each
            for each in works.structures
            if each.terms.structure != WALL or _rank(each.terms.material, clerk.rules) <= limit
        )
        domain = domain.with_holdings(works=replace(works, structures=kept))
        feet = feet_of(works.structures, None, clerk.rules) - feet_of(kept, None, clerk.rules)
    if wall:
        told = construction.wall_set(wall.material, most - wall.damage, most, feet)
    else:
        told = construction.wall_removed(feet)
    clerk.note(domain, told, reason=reason)
    return domain
