"""The figures that troops fight with, and what they do with their turn."""

from enum import IntEnum
from typing import NamedTuple

from domains.rules.battle.rules import EngineRule, WarRules, hit_points
from domains.rules.battle.troops import Traits, Unit
from domains.rules.characters.systems.itdr.kit import outfit


class Profile(NamedTuple):
    """Troops of one side with equal profiles fight as one unit. Dice are listed weapon die first."""

    hp: int = 0
    strength: int = 0
    wil: int = 0
    armour: int = 0
    melee: tuple[int, ...] = ()
    missile: tuple[int, ...] = ()
    ignores_armour: bool = False
    reloads: bool = False
    mounted: bool = False
    mount_armour: int = 0
    blast: bool = False
    fearless: bool = False
    individual: bool = False
    engine: bool = False
    needs_wall: bool = False


def unit_profile(unit: Unit, rules: WarRules) -> Profile:
    tier, own, kit = rules.tiers[unit.tier], unit.traits or Traits(), outfit(unit.kit, rules.kit)
    bonus = (tier.bonus_die,) if tier.bonus_die else ()
    melee = own.dice or ((kit.melee_die, *bonus) if kit.armed else (kit.melee_die,))
    missile = own.missile_dice or ((kit.missile.die, *bonus) if kit.missile else ())
    return Profile(
        hp=hit_points(unit, rules),
        strength=own.strength or tier.strength,
        wil=own.wil or tier.wil,
        armour=kit.armour if own.armour is None else own.armour,
        melee=melee + own.bonus_dice,
        missile=missile + own.bonus_missile_dice if missile else (),
        ignores_armour=kit.missile is not None and kit.missile.ignores_armour,
        reloads=kit.missile is not None and kit.missile.reloads,
        mounted=kit.mounted,
        mount_armour=kit.mount_armour,
        blast=own.blast,
        fearless=own.fearless,
        individual=own.individual,
    )


def engine_profile(engine: EngineRule, *, bombs: bool) -> Profile:
    blast = engine.blast or bombs
    return Profile(missile=(engine.die,), blast=blast, engine=True, needs_wall=engine.needs_wall)


class Situation(IntEnum):
    FREE = 0
    #: Attacked in melee in the enemy's latest turn. ``Field.engaged`` is read as this or ``FREE``.
    ENGAGED = 1
    APPROACH = 2
    #: The round began with the wall standing.
    WALLED = 3


class Stance:
    """What a unit does with its turn. Plain ints, which NumPy compares much faster than an enum."""

    IDLE = 0
    MELEE = 1
    SHOOT = 2
    BATTER = 3


def has_missile(profile: Profile, *, odd_round: bool) -> bool:
    """In even rounds a unit with firearms counts as having no missile."""
    return bool(profile.missile) and (odd_round or not profile.reloads)


def stance(profile: Profile, situation: Situation, *, attacking: bool, odd_round: bool) -> int:
    if profile.engine:
        return _engine_stance(profile, situation, attacking=attacking) if odd_round else Stance.IDLE
    can_shoot = has_missile(profile, odd_round=odd_round)
    if situation in (Situation.APPROACH, Situation.WALLED):
        return Stance.SHOOT if can_shoot else Stance.IDLE
    if can_shoot and situation is Situation.FREE and profile.missile[0] >= profile.melee[0]:
        return Stance.SHOOT
    return Stance.MELEE if profile.melee else Stance.IDLE


def _engine_stance(profile: Profile, situation: Situation, *, attacking: bool) -> int:
    walled = situation is Situation.WALLED
    if profile.needs_wall:
        return Stance.SHOOT if walled and not attacking else Stance.IDLE
    return Stance.BATTER if walled and attacking else Stance.SHOOT
