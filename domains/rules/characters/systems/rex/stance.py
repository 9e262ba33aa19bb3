"""A fighter during a fight: where it stands, what it holds, and what it means to do."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from domains.rules.characters.fight import Combatant
from domains.rules.characters.systems.rex import gear
from domains.rules.characters.systems.rex.sheet import Condition, Place, RexSheet
from domains.rules.characters.systems.rex.sway import Sway
from domains.rules.characters.systems.rex.tables import ItemKind, RexTables, Trait


class Deed(StrEnum):
    ATTACK = "attack"
    SHOOT = "shoot"
    THROW = "throw"
    RELOAD = "reload"
    DEFEND = "defend"
    ASSIST = "assist"
    ADVANCE = "advance"
    RETREAT = "retreat"


@dataclass(frozen=True, slots=True)
class Intent:
    """A declared action. ``sway`` and ``modifier`` are the GM's, with any expertise."""

    deed: Deed
    target: str | None
    sway: Sway
    modifier: int
    #: The target of a shot has cover.
    cover: bool = False


@dataclass(frozen=True, slots=True)
class Stance:
    sheet: RexSheet
    #: None is bare hands, teeth or claws.
    weapon: str | None = None
    #: Feet along the line between the sides.
    position: int = 0
    unloaded: frozenset[str] = frozenset()
    #: Ruling: thrown weapons are picked up after the fight.
    thrown: tuple[str, ...] = ()
    surprised: bool = False
    intent: Intent | None = None

    @property
    def standing(self) -> bool:
        return not self.sheet.dead and Condition.UNCONSCIOUS not in self.sheet.conditions

    @property
    def deed(self) -> Deed | None:
        return self.intent.deed if self.intent else None

    @property
    def handicap(self) -> Sway:
        """What a module such as Deadly Weapons holds against its Agility checks."""
        return Sway()


StanceT = TypeVar("StanceT", bound=Stance)


def gap(one: Combatant[StanceT], other: Combatant[StanceT]) -> int:
    return abs(one.state.position - other.state.position)


def weapons_for(tables: RexTables, stance: Stance, deed: Deed) -> list[str]:
    """The weapons that could do this now: the equipped one first, then the most damaging."""
    sheet, ranked = stance.sheet, []
    carried = gear.carried(sheet)
    for each in carried:
        item = tables.item(each.item)
        if deed in (Deed.SHOOT, Deed.RELOAD):
            ready = (each.item in stance.unloaded) == (deed is Deed.RELOAD)
            fit = item.kind is ItemKind.MISSILE and ready and gear.has(sheet, item.shoots)
        else:
            fit = item.kind is ItemKind.MELEE and (deed is Deed.ATTACK or Trait.THROWABLE in item.traits)
        if fit and gear.can_wield(tables, sheet, item):
            owned = sum(other.count for other in carried if other.item == each.item)
            if owned > stance.thrown.count(each.item):
                ranked.append((each.place is not Place.EQUIPPED, -item.damage, each.item))
    return list(dict.fromkeys(name for *_, name in sorted(ranked)))


def striking_range(tables: RexTables, weapon: str | None) -> int:
    """A move to somewhere Nearby is part of an attack, and Reach strikes as far again."""
    return tables.distances.nearby * (2 if weapon in tables.reach else 1)


def melee_weapon(tables: RexTables, stance: Stance) -> str | None:
    usable = weapons_for(tables, stance, Deed.ATTACK)
    return stance.weapon if stance.weapon in usable else next(iter(usable), None)


def damage_dice(tables: RexTables, stance: Stance) -> int:
    """A weapon's Damage; for a bow, its ammunition's and its own bonus."""
    if stance.weapon is None:
        return stance.sheet.natural_damage
    weapon = tables.item(stance.weapon)
    return weapon.damage + (tables.item(weapon.shoots).damage if weapon.shoots else 0)
