"""The wall that an enemy faces: a domain's own or, under the house rule ``forts``, its stronghold."""

import re
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache

from domains.rules.battle.rules import whole_hp
from domains.rules.battle.troops import Wall
from domains.rules.realm.construction.rules import WALL
from domains.rules.realm.construction.state import Project, ProjectTerms
from domains.rules.realm.domain import Domain
from domains.rules.realm.rulebook import Rulebook

MOAT = "moat"
MOAT_HP = 2
LARGE_CASTLE, LARGE_CASTLE_HP = "large castle", 4


class FortKind(StrEnum):
    """Ruling: a structure is known by a word of its name in the catalogue, so a GM's own can be one."""

    KEEP = "keep|castle"
    FORT = "fort|outpost"
    TOWER = r"\w*tower"
    GATEHOUSE = "gatehouse"


#: A domain with one of these watches so many hexes farther.
LOOKOUTS, LOOKOUT_HEXES = (FortKind.TOWER, FortKind.KEEP), 1


@lru_cache(1024)
def kind_of(structure: str) -> FortKind | None:
    return next(
        (kind for kind in FortKind if re.search(rf"\b(?:{kind})s?\b", structure, re.IGNORECASE)), None
    )


def has(domain: Domain, *kinds: FortKind) -> bool:
    return any(kind_of(each.terms.structure) in kinds for each in domain.holdings.works.structures)


def stronghold(terms: ProjectTerms, rules: Rulebook) -> str | None:
    """The material of the wall that this structure is. Rock counts as stone, and earth as wood."""
    match kind_of(terms.structure):
        case FortKind.FORT:
            return "wood"
        case FortKind.KEEP if terms.material in (None, "rock"):
            return "stone"
        case FortKind.KEEP:
            return terms.material if terms.material in rules.war.walls else "wood"
        case _:
            return None


def hp_from(terms: ProjectTerms) -> int:
    """What a tower, gatehouse, keep or castle adds to a wall."""
    if kind_of(terms.structure) in (None, FortKind.FORT):
        return 0
    return LARGE_CASTLE_HP if terms.structure == LARGE_CASTLE else max(terms.mounts, 1)


def rank(material: str | None, rules: Rulebook) -> tuple[int, int]:
    rule = rules.war.walls.get(material) if material else None
    return (rule.armour, rule.hp) if rule else (0, 0)


def feet_needed(domain: Domain, rules: Rulebook) -> int:
    return rules.construction.wall_feet_per_siz * max(domain.siz, 1)


def feet_of(projects: Iterable[Project], material: str | None, rules: Rulebook) -> int:
    """Feet of wall in this material or a stronger one. With None, in any."""
    least = rank(material, rules)
    stretches = (project.terms for project in projects if project.terms.structure == WALL)
    return sum(terms.size or 0 for terms in stretches if rank(terms.material, rules) >= least)


def moat_needed(domain: Domain, rules: Rulebook) -> int:
    """Ruling: a wall is as long as the domain needs, unless its builders finished it for a smaller one."""
    wall, needed = domain.holdings.wall, feet_needed(domain, rules)
    built = feet_of(domain.holdings.works.structures, wall.material, rules) if wall else 0
    return min(built, needed) if built >= rules.construction.wall_feet_per_siz else needed


def moat_feet(projects: Iterable[Project]) -> int:
    return sum(each.terms.size or 0 for each in projects if each.terms.structure == MOAT)


def wall_of(domain: Domain, rules: Rulebook) -> Wall | None:
    """Ruling: the better is that of the stronger material, and of two alike the domain's own."""
    holdings = domain.holdings
    own, structures = holdings.wall, holdings.works.structures
    if not (structures and rules.realm.forts):
        return own
    strongholds = filter(None, (stronghold(each.terms, rules) for each in structures))
    best = max((Wall(each) for each in strongholds), key=lambda it: rank(it.material, rules), default=None)
    wall = best if best and not (own and rank(own.material, rules) >= rank(best.material, rules)) else own
    if wall is None:
        return None
    hp, moated = rules.war.wall(wall.material).hp, moat_feet(structures) >= moat_needed(domain, rules)
    added = min(sum(hp_from(each.terms) for each in structures) + MOAT_HP * moated, hp)
    beyond_its_own = min(holdings.fort_damage, added if wall is own else hp + added)
    return Wall(wall.material, wall.damage + beyond_its_own, added)


def with_wall_damage(domain: Domain, wall: Wall, damage: int, rules: Rulebook) -> Domain:
    """``wall`` is the one that counts. If that is the domain's own, it is harmed before its towers."""
    damage, own = min(max(damage, 0), whole_hp(wall, rules.war)), domain.holdings.wall
    if own is None or own.material != wall.material:
        return domain.with_holdings(fort_damage=damage)
    to_own = min(damage, whole_hp(own, rules.war))
    return domain.with_holdings(wall=replace(own, damage=to_own), fort_damage=damage - to_own)
