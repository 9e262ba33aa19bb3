"""The tables of Deadly Weapons, and how they take the place of Rex's arms."""

from enum import StrEnum

from domains.rules.base.fields import Name
from domains.rules.base.refusal import row
from domains.rules.characters.models import Figure, Model, Positive
from domains.rules.characters.systems.rex.tables import Distance, Item, ItemKind, RexTables, Trait


class Range(StrEnum):
    NEARBY = "nearby"
    FAR = "far"
    FARTHER = "farther"


REACH = {Range.NEARBY: Distance.NEARBY, Range.FAR: Distance.FAR, Range.FARTHER: Distance.DISTANT}
#: Ruling: this family has Reach.
POLEARMS = "polearms"


class Melee(Model):
    family: Name
    attack: Positive
    defense: Figure


class Ranged(Model):
    attack: Positive
    range: Range
    reload: bool


class Shield(Model):
    defense: Figure
    poise: Figure


class Armor(Model):
    die: Positive
    poise: Figure


class DeadlyTables(Model):
    base_poise: Positive
    melee: dict[Name, Melee]
    ranged: dict[Name, Ranged]
    shields: dict[Name, Shield]
    armor: dict[Name, Armor]
    conversion: dict[Name, Positive]
    like: dict[Name, Name]
    replaces: dict[Name, Name]

    def convert(self, damage: str) -> int:
        """The Attack of a weapon that does ``damage`` in another game."""
        return row(self.conversion, damage, "conversion")

    def laid_over(self, rex: RexTables) -> RexTables:
        """Rex's tables with these arms in place of its own. Ruling: a helmet is part of the armour."""

        def like(name: str) -> Item:
            return rex.item(self.like.get(name, name))

        items = {name: like(name).changed(damage=each.attack) for name, each in self.melee.items()}
        for name, bow in self.ranged.items():
            traits = (Trait.RELOAD,) if bow.reload else ()
            items[name] = like(name).changed(damage=bow.attack, range=REACH[bow.range], traits=traits)
        items |= {name: like(name) for name in (*self.shields, *self.armor)}
        for name, item in rex.items.items():
            if item.kind in (ItemKind.GEAR, ItemKind.FOOD):
                items[name] = item
            elif item.kind is ItemKind.AMMUNITION:
                items[name] = item.changed(damage=0)

        def kit(names: tuple[str, ...]) -> tuple[str, ...]:
            kept = (name for name in names if rex.item(name).kind is not ItemKind.HELMET)
            return tuple(self.replaces.get(name, name) for name in kept)

        professions = {
            name: each.changed(kit=kit(each.kit), choices=tuple(map(kit, each.choices)))
            for name, each in rex.professions.items()
        }
        reach = [name for name, each in self.melee.items() if each.family == POLEARMS or name in rex.reach]
        return rex.changed(items=items, professions=professions, reach=reach)
