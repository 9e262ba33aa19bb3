"""The kit table, and what a list of kit gives whoever carries it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from domains.rules.base.fields import Money, Name
from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import Model
from domains.rules.characters.systems.itdr.strike import MOST_ARMOUR, capped_armour

Sides = Annotated[int, Field(ge=2, le=100, strict=True)]
ArmourPoints = Annotated[int, Field(ge=0, le=MOST_ARMOUR, strict=True)]
Item = TypeVar("Item")


class Melee(Model):
    price: Money
    #: None for a weapon that needs both hands.
    one_handed: Sides | None = None
    two_handed: Sides
    shield: Literal["always", "mounted"] = "always"

    @property
    def light_die(self) -> int | None:
        """Its die in one hand on foot, if it can be held so."""
        return self.one_handed if self.shield == "always" else None


class Missile(Model):
    price: Money
    die: Sides
    ignores_armour: bool = False
    #: A firearm is being reloaded in even rounds.
    reloads: bool = False


class Protection(Model):
    """A suit of armour, a shield or a mount."""

    price: Money
    armour: ArmourPoints


class Suit(Protection):
    takes_shield: bool = True


class KitTable(Model):
    unarmed_die: Sides
    melee: dict[Name, Melee]
    missiles: dict[Name, Missile]
    armour: dict[Name, Suit]
    shields: dict[Name, Protection]
    mounts: dict[Name, Protection]

    @property
    def prices(self) -> dict[str, int]:
        """Every item's price in shillings, by name."""
        return {name: item.price for group in self.groups for name, item in group.items()}

    @property
    def groups(self) -> tuple[Mapping[str, Melee | Missile | Protection], ...]:
        return self.melee, self.missiles, self.armour, self.shields, self.mounts

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len(self.prices) != sum(len(group) for group in self.groups):
            raise ValueError("two items of kit have the same name")
        return self


@dataclass(frozen=True, slots=True)
class Outfit:
    """What a list of kit gives one creature."""

    price: int
    melee_die: int
    #: The dice of two weapons, one in each hand. Empty if it cannot fight so.
    pair: tuple[int, ...]
    #: False without a melee weapon: the bonus weapon dice are then left out.
    armed: bool
    missile: Missile | None
    #: From the suit and the shield.
    armour: int
    #: From the suit alone.
    suit_armour: int
    #: Full armour, which hinders running, swimming and sneaking.
    heavy: bool
    #: In melee against foot, a rider has ``mount_armour`` more Armour and a second weapon die.
    mounted: bool
    mount_armour: int


def outfit(
    kit: Sequence[str], table: KitTable, *, shield_with_any_armour: bool = False, twin_weapons: bool = False
) -> Outfit:
    """Refuses kit that is unknown or does not fit. Ruling: of several weapons, the best is used."""
    prices = table.prices
    light = {name: die for name in kit if name in table.melee and (die := table.melee[name].light_die)}
    for name in kit:
        if name not in prices:
            raise Illegal(f"There is no kit called “{name}”. Choose from: {', '.join(sorted(prices))}.")
        if kit.count(name) > 1 + (twin_weapons and name in light):
            raise Illegal(f"The kit lists {name} twice. List each item once.")
    suit = _only(kit, table.armour, "suit of armour")
    shield = _only(kit, table.shields, "shield")
    mount = _only(kit, table.mounts, "mount")
    if suit and not (suit.takes_shield or shield_with_any_armour):
        shield = None
    weapons = ((name, table.melee[name]) for name in kit if name in table.melee)
    melee_dice = [_melee_die(*each, shield=shield is not None, mounted=mount is not None) for each in weapons]
    pair = sorted((light[name] for name in kit if name in light), reverse=True)[:2]
    missiles = [table.missiles[name] for name in sorted(kit) if name in table.missiles]
    return Outfit(
        price=sum(prices[name] for name in kit),
        melee_die=max(melee_dice, default=table.unarmed_die),
        pair=tuple(pair) if len(pair) == 2 and not (shield or mount) else (),
        armed=bool(melee_dice),
        missile=max(missiles, key=lambda missile: (missile.die, missile.ignores_armour), default=None),
        armour=capped_armour(sum(item.armour for item in (suit, shield) if item)),
        suit_armour=suit.armour if suit else 0,
        heavy=suit is not None and not suit.takes_shield,
        mounted=mount is not None,
        mount_armour=mount.armour if mount else 0,
    )


def _only(kit: Sequence[str], group: Mapping[str, Item], what: str) -> Item | None:
    names = [name for name in kit if name in group]
    if len(names) > 1:
        raise Illegal(f"The kit does not fit: nobody uses more than one {what} ({' and '.join(names)}).")
    return group[names[0]] if names else None


def _melee_die(name: str, weapon: Melee, *, shield: bool, mounted: bool) -> int:
    """Ruling: a weapon is held in two hands unless a shield or a mount takes one."""
    if not (shield or mounted):
        return weapon.two_handed
    if weapon.one_handed is None:
        other = "a shield" if shield else "a mount"
        raise Illegal(f"The kit does not fit: a {name} needs two hands, so it cannot go with {other}.")
    if weapon.shield == "mounted" and not mounted:
        raise Illegal(f"The kit does not fit: a {name} takes a shield only when mounted.")
    return weapon.one_handed
