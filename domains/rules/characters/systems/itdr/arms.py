"""The dice and Armour that a character's kit and features give it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from domains.rules.characters.systems.itdr.kit import KitTable, Outfit, outfit
from domains.rules.characters.systems.itdr.sheet import Feature, ItdrSheet
from domains.rules.characters.systems.itdr.strike import capped_armour

DIE_SIZES = (4, 6, 8, 10, 12)
BRAWLER_ARMOUR = 1


class Attack(StrEnum):
    MELEE = "melee"
    MISSILE = "missile"
    UNARMED = "unarmed"


@dataclass(frozen=True, slots=True)
class Arms:
    outfit: Outfit
    #: On foot.
    armour: int
    #: The same without its shield.
    armour_shooting: int
    #: The attacks that it has, each with its weapon dice first and then its bonus dice.
    dice: dict[Attack, tuple[int, ...]]
    #: It has a melee weapon in each hand.
    paired: bool

    def weapon_dice(self, attack: Attack) -> int:
        """How many of the attack's dice are not bonus dice."""
        return 2 if self.paired and attack is Attack.MELEE else 1

    @property
    def hand_to_hand(self) -> Attack:
        return self._best(Attack.MELEE, Attack.UNARMED)

    @property
    def usual(self) -> Attack:
        return self._best(*Attack)

    def _best(self, *attacks: Attack) -> Attack:
        held = (attack for attack in attacks if attack in self.dice)
        return max(held, key=lambda attack: sorted(self.dice[attack], reverse=True))

    def rides_down(self, other: "Arms", attack: Attack) -> bool:
        """A mount counts in melee against foot."""
        return attack is not Attack.MISSILE and self.outfit.mounted and not other.outfit.mounted

    def in_both_hands(self) -> "Arms":
        """With its best melee weapon alone."""
        if not self.paired:
            return self
        melee = (self.outfit.melee_die, *self.dice[Attack.MELEE][2:])
        return replace(self, dice=self.dice | {Attack.MELEE: melee}, paired=False)

    def dice_against(self, target: "Arms", attack: Attack) -> tuple[int, ...]:
        dice = self.dice[attack]
        return (*dice, dice[0]) if self.rides_down(target, attack) else dice

    def armour_against(self, attacker: "Arms", attack: Attack, *, shooting: bool) -> int:
        if attack is Attack.MISSILE and attacker.outfit.missile and attacker.outfit.missile.ignores_armour:
            return 0
        worn = self.armour_shooting if shooting else self.armour
        return capped_armour(worn + self.outfit.mount_armour * self.rides_down(attacker, attack))


def larger(die: int) -> int:
    """One size larger. Ruling: a d12 is the largest."""
    return next((size for size in DIE_SIZES if size > die), die)


def arms_of(sheet: ItdrSheet, table: KitTable) -> Arms:
    ironclad = Feature.IRONCLAD in sheet.features
    worn = outfit(sheet.kit, table, shield_with_any_armour=ironclad, twin_weapons=True)
    pair = () if sheet.own_die else worn.pair
    bonus = (*_growing_die(sheet, Feature.WARRIOR), *([sheet.bonus_die] if sheet.bonus_die else []))
    dice = {Attack.UNARMED: (table.unarmed_die, *_growing_die(sheet, Feature.BRAWLER))}
    if worn.armed or sheet.own_die:
        dice[Attack.MELEE] = (*(pair or [sheet.own_die or worn.melee_die]), *bonus)
    if worn.missile:
        dice[Attack.MISSILE] = (worn.missile.die, *bonus)
    # Ruling: unarmoured is without a suit, so a Brawler's shield still counts.
    bare = Feature.BRAWLER in sheet.features and not any(name in table.armour for name in sheet.kit)
    armour, shooting = (
        capped_armour(points + BRAWLER_ARMOUR * bare) if sheet.own_armour is None else sheet.own_armour
        for points in (worn.armour, worn.suit_armour)
    )
    return Arms(worn, armour, shooting, dice, paired=bool(pair))


def hampered(sheet: ItdrSheet, arms: Arms) -> bool:
    """Whether its armour gives Disadvantage on saves to run, swim, sneak and the like."""
    return arms.outfit.heavy and Feature.IRONCLAD not in sheet.features


def _growing_die(sheet: ItdrSheet, feature: Feature) -> tuple[int, ...]:
    """A d4, one size larger each time that the feature is taken again."""
    return DIE_SIZES[: sheet.features.count(feature)][-1:]
