"""Drawing up a battle: who fights as one, who can be targeted, and whether the wall counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.profiles import Profile, engine_profile, unit_profile
from domains.rules.battle.rules import WarRules, shot_price, wall_hp
from domains.rules.battle.troops import Battery, Tier, Traits, Unit

HEADS_AN_ENGINE = 3
ATTACKERS_A_DEFENDER = 100


@dataclass(slots=True)
class Body:
    """Listed troops that fight as one: a unit, an individual or a battery."""

    profile: Profile
    strength: int
    heads: int
    #: Its members' places in the force's list of troops.
    places: list[int]

    @property
    def engines(self) -> int:
        return self.heads // HEADS_AN_ENGINE if self.profile.engine else 0


@dataclass(frozen=True, slots=True)
class Army:
    force: Force
    bodies: list[Body]
    #: Engines aside.
    heads: int
    has_unit: bool
    #: The commander's place in ``bodies``.
    commander: int | None

    def exposed(self, body: Body) -> bool:
        """Batteries are never targeted, nor are individuals whose side has a unit."""
        return not body.profile.engine and not (body.profile.individual and self.has_unit)

    def name_of(self, body: Body) -> str:
        return self.force.name_of(body.places)


@dataclass(frozen=True, slots=True)
class Muster:
    battle: Battle
    armies: tuple[Army, Army]
    #: 0 when there is no wall, or it is down, or it does not count.
    wall_hp: int
    wall_armour: int

    @property
    def width(self) -> int:
        return max(len(self.armies[0].bodies), len(self.armies[1].bodies), 1)

    @property
    def swings(self) -> int:
        """The most attacks that one body makes in a turn: one, or one on each individual of a side."""
        return max([1, *(army.heads for army in self.armies if not army.has_unit)])

    @property
    def can_assault(self) -> bool:
        """An assault on a wall that counts needs engines."""
        profiles = (body.profile for body in self.armies[0].bodies)
        return not self.wall_hp or any(profile.engine and not profile.needs_wall for profile in profiles)


class Marshal:
    """Draws up battles, working out each distinct profile only once."""

    def __init__(self, rules: WarRules) -> None:
        self._rules = rules
        self._profiles: dict[tuple[Tier, tuple[str, ...], Traits | None], Profile] = {}

    def muster(self, battle: Battle) -> Muster:
        attacker, defender = self._army(battle.attacker), self._army(battle.defender)
        if battle.wall is None:
            return Muster(battle, (attacker, defender), 0, 0)
        hp = wall_hp(battle.wall, self._rules)
        counts = defender.heads * ATTACKERS_A_DEFENDER >= attacker.heads and not battle.attacker.flies
        armour = self._rules.wall(battle.wall.material).armour
        return Muster(battle, (attacker, defender), hp if counts else 0, armour)

    def _army(self, force: Force) -> Army:
        merged: dict[object, Body] = {}
        heads, has_unit, commanders = 0, False, []
        for place, troop in enumerate(force.troops):
            key: object
            if isinstance(troop, Battery):
                key, body = troop.engine, self._battery(troop, force)
            else:
                body = self._unit(troop, force)
                key = place if body.profile.individual else (body.profile, body.strength)
                heads += troop.count
                has_unit |= not body.profile.individual
                if troop.traits and troop.traits.commander:
                    commanders.append(len(merged))
            joined = merged.setdefault(key, body)
            joined.heads += troop.count * (HEADS_AN_ENGINE if body.profile.engine else 1)
            joined.places.append(place)
        if len(merged) > limits.UNITS_A_SIDE:
            raise Illegal(f"A side can field at most {limits.UNITS_A_SIDE} units, not {len(merged):,}.")
        bodies = list(merged.values())
        commander = max(commanders, key=lambda slot: bodies[slot].profile.wil, default=None)
        return Army(force, bodies, heads, has_unit, commander)

    def _unit(self, unit: Unit, force: Force) -> Body:
        key = (unit.tier, unit.kit, unit.traits)
        profile = self._profiles.get(key)
        if profile is None:
            profile = self._profiles[key] = unit_profile(unit, self._rules)
        # Whoever takes the field has some STR, even if the GM lowered the score since the last battle.
        return Body(profile, max(profile.strength - force.strength_lost.get(unit.id, 0), 1), 0, [])

    def _battery(self, battery: Battery, force: Force) -> Body:
        shot_price(battery, self._rules)  # Refuses an unknown engine, and bombs that it cannot throw.
        bombs = throws_bombs(battery, force)
        return Body(engine_profile(self._rules.engine(battery.engine), bombs=bombs), 0, 0, [])


def throws_bombs(battery: Battery, force: Force) -> bool:
    """Ruling: engines of one kind are one battery, which throws bombs only if all of them have bombs."""
    return all(other.bombs for other in force.batteries if other.engine == battery.engine)


def share_out(survivors: int, counts: Sequence[int]) -> list[int]:
    """Shares in proportion. Odd heads go to the largest remainders, then to the first listed."""
    if len(counts) == 1 or not survivors:
        return [survivors] * len(counts)
    total = sum(counts)
    shares = [survivors * count // total for count in counts]
    by_remainder = sorted(range(len(counts)), key=lambda place: -(survivors * counts[place] % total))
    for place in by_remainder[: survivors - sum(shares)]:
        shares[place] += 1
    return shares
