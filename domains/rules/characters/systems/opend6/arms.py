"""The figures that a sheet fights with. They do not change during a fight."""

from dataclasses import dataclass

from domains.rules.characters.systems.opend6.codes import Code
from domains.rules.characters.systems.opend6.sheet import OpenD6Sheet, code_for, perks_of
from domains.rules.characters.systems.opend6.tables import ATHLETICS, BRAWLING, DODGE, OpenD6Tables

UNARMED = "unarmed"


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    skill: Code
    damage: Code
    skill_bonus: int = 0
    damage_bonus: int = 0
    #: Feet of short, medium and long range. None for a melee attack.
    ranges: tuple[int, int, int] | None = None


@dataclass(frozen=True, slots=True)
class Arms:
    #: The best first, by skill and damage together.
    attacks: tuple[Attack, ...]
    block: Code
    dodge: Code
    #: The best skill among its melee weapons, if it has any.
    parry: Code | None
    might: Code
    armour: int
    scale: int
    athletics: Code
    speed: int

    @property
    def soak(self) -> int:
        return self.might.in_pips + self.armour


def arms_of(sheet: OpenD6Sheet, tables: OpenD6Tables) -> Arms:
    perks = perks_of(sheet, tables)
    attacks = []
    for name in (*sheet.weapons, *(perk.weapon for perk in perks if perk.weapon)):
        weapon = tables.weapons[name]
        damage = sheet.might + weapon.damage if weapon.adds_might else weapon.damage
        bonus = sum(perk.ranged_bonus for perk in perks) if weapon.ranges else 0
        attacks.append(Attack(name, code_for(sheet, weapon.skill, tables), damage, bonus, 0, weapon.ranges))
    parry = max((attack.skill for attack in attacks if not attack.ranges), default=None)
    brawling = code_for(sheet, BRAWLING, tables)
    attacks.append(Attack(UNARMED, brawling, sheet.might, 0, sum(perk.unarmed_bonus for perk in perks)))
    worn = sum(tables.armour[name].value for name in sheet.armour)
    return Arms(
        attacks=tuple(sorted(attacks, key=lambda attack: attack.skill + attack.damage, reverse=True)),
        block=brawling,
        dodge=code_for(sheet, DODGE, tables),
        parry=parry,
        might=sheet.might,
        armour=worn + sheet.extra_armour + sum(perk.armour for perk in perks),
        scale=tables.scales[sheet.scale],
        athletics=code_for(sheet, ATHLETICS, tables),
        speed=max((perk.speed for perk in perks), default=1),
    )


def larger_by(arms: Arms, other: Arms) -> int:
    """The dice of scale that ``arms`` has over ``other``, or 0."""
    return max(arms.scale - other.scale, 0)
