"""When stretches of wall enclose a domain, and how a wall is mended."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import wall_hp, whole_hp
from domains.rules.battle.troops import Wall
from domains.rules.realm.construction.forts import feet_needed, feet_of, rank, wall_of, with_wall_damage
from domains.rules.realm.construction.rules import WALL
from domains.rules.realm.construction.state import Project, ProjectTerms
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import construction
from domains.rules.realm.rulebook import Rulebook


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
    standing = rank(wall.material if wall else None, rules)
    built = {each.terms.material for each in structures if each.terms.structure == WALL}
    stronger = (material for material in built if rank(material, rules) > standing)
    rings = [each for each in stronger if feet_of(structures, each, rules) >= feet_needed(domain, rules)]
    return max(rings, key=lambda material: (rank(material, rules), material), default=None)


def in_the_wall(domain: Domain, structure: Project, rules: Rulebook) -> bool:
    """Whether this is a stretch that counts towards the wall that stands."""
    wall = domain.holdings.wall
    return wall is not None and feet_of([structure], wall.material, rules) > 0


def unmended(domain: Domain, rules: Rulebook) -> int:
    """The wall's lost HP that no repair has been ordered for."""
    wall = wall_of(domain, rules)
    if wall is None:
        return 0
    repairs = [each.terms for each in domain.holdings.works.projects if each.terms.material == wall.material]
    return max(_lost(wall, rules) - sum(terms.mends for terms in repairs), 0)


def _lost(wall: Wall, rules: Rulebook) -> int:
    return whole_hp(wall, rules.war) - wall_hp(wall, rules.war)


def mend(domain: Domain, repair: ProjectTerms, rules: Rulebook) -> Domain:
    """Ruling: a repair mends only what was paid for, and only the wall that it was ordered for."""
    wall = wall_of(domain, rules)
    if wall is None or wall.material != repair.material or wall.material not in rules.war.walls:
        return domain
    return with_wall_damage(domain, wall, _lost(wall, rules) - repair.mends, rules)


def decree_wall(domain: Domain, wall: Wall | None, clerk: Clerk, reason: str) -> Domain:
    """The GM grants, changes or removes the domain's own wall. Ruling: that also makes its forts whole."""
    if wall is None and domain.holdings.wall is None:
        if domain.holdings.fort_damage:
            clerk.note(domain, construction.forts_made_whole(), reason=reason)
            return domain.with_holdings(fort_damage=0)
        raise Illegal(f"{domain.name} has no wall to remove.")
    most = clerk.rules.war.wall(wall.material).hp if wall else 0
    if wall and wall.damage > most:
        raise Illegal(f"A {wall.material} wall has {most} HP, so its damage cannot be {wall.damage:,}.")
    domain, feet = domain.with_holdings(wall=wall, fort_damage=0), 0
    if _better_wall(domain, clerk.rules):
        # Left standing, these stretches would overrule the GM at the next close.
        limit, works = rank(wall.material if wall else None, clerk.rules), domain.holdings.works
        kept = tuple(
            each
            for each in works.structures
            if each.terms.structure != WALL or rank(each.terms.material, clerk.rules) <= limit
        )
        domain = domain.with_holdings(works=replace(works, structures=kept))
        feet = feet_of(works.structures, None, clerk.rules) - feet_of(kept, None, clerk.rules)
    if wall:
        told = construction.wall_set(wall.material, most - wall.damage, most, feet)
    else:
        told = construction.wall_removed(feet)
    clerk.note(domain, told, reason=reason)
    return domain
