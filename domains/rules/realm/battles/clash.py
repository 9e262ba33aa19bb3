"""A battle together with whose troops are in it, and drawing those troops up."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from domains.rules.base import limits
from domains.rules.battle.battle import SIDES, Battle, Force
from domains.rules.battle.remarks import idle_batteries
from domains.rules.battle.rules import WarRules
from domains.rules.battle.troops import Battery, Unit, Wall, with_labels
from domains.rules.characters.fight import Side
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.state import Aim, Engines, March
from domains.rules.realm.marches.troops_and_engines import (
    as_engines,
    at_home,
    batteries_at_home,
    counted,
    divide,
)


class Stakes(StrEnum):
    """What the attacker gains by winning."""

    #: Only the field, and the loser's engines.
    FIELD = "field"
    RAID = "raid"
    CONQUER = "conquer"
    REVOLT = "revolt"
    #: A site is cleared, and its hoard taken.
    CLEAR = "clear"

    @classmethod
    def of(cls, aim: Aim) -> "Stakes":
        return cls(aim.in_battle)

    @property
    def domain_at_stake(self) -> bool:
        return self in (Stakes.CONQUER, Stakes.REVOLT)


@dataclass(frozen=True, slots=True)
class Party:
    """One domain's share of a side. A side lists the troops of its parties one party after another."""

    domain_id: str
    side: Side
    unit_ids: tuple[str, ...]
    #: One for each of its batteries that takes part.
    engines: tuple[Engines, ...] = ()
    #: Engines that are there but take no part, for want of shots.
    idle: tuple[Engines, ...] = ()
    march_id: str | None = None


@dataclass(frozen=True, slots=True)
class Clash:
    stakes: Stakes
    battle: Battle
    #: Rebels and typed-in forces have none.
    parties: tuple[Party, ...]
    #: The attackers are rebels who go home if they win.
    disperse: bool = False
    #: The site whose garrison defends.
    site_id: str | None = None
    #: The exiles who attack, to retake their home.
    exiles_id: str | None = None

    @property
    def domain_at_stake(self) -> bool:
        return self.stakes.domain_at_stake and not self.disperse

    def leader(self, side: Side) -> Party | None:
        return next((party for party in self.parties if party.side is side), None)

    @property
    def leaders(self) -> tuple[Party, Party]:
        """Of the attackers and of the defenders, where both sides are domains'."""
        attacker, defender = (next(it for it in self.parties if it.side is side) for side in SIDES)
        return attacker, defender

    @property
    def domain_ids(self) -> list[str]:
        """Each once, though a domain's guests and its aid are two parties."""
        return list(dict.fromkeys(party.domain_id for party in self.parties))

    @property
    def allies(self) -> list[Party]:
        """Those who came to the defender's aid."""
        return [party for party in self.parties if party.side is Side.DEFENDER][1:]

    @property
    def joiners(self) -> list[Party]:
        """Those who attacked beside the leader."""
        return [party for party in self.parties if party.side is Side.ATTACKER][1:]

    def units_of(self, party: Party) -> tuple[Unit, ...]:
        """As they went into the battle, in the order of its ``unit_ids``."""
        ahead = self.parties[: self.parties.index(party)]
        first = sum(len(each.unit_ids) for each in ahead if each.side is party.side)
        return self.battle.force(party.side).units[first : first + len(party.unit_ids)]


@dataclass(frozen=True, slots=True)
class Contingent:
    """The troops that one domain brings."""

    domain: Domain
    #: Its units, and then its characters.
    units: tuple[Unit, ...]
    batteries: tuple[Battery, ...]
    march_id: str | None = None

    @property
    def wounds(self) -> dict[str, int]:
        """The STR that its units have lost, by id."""
        return {wound.unit_id: wound.strength for wound in self.domain.holdings.wounds}


def home_guard(domain: Domain) -> Contingent:
    """All that is at home, troops about to march included."""
    units = at_home(domain, _as_listed(domain))
    # Ruling: characters alone are not troops, so they hold no domain. Nor do they fight for usurpers.
    characters = at_home(domain, domain.holdings.characters) if units and domain.active else ()
    return Contingent(domain, units + characters, batteries_at_home(domain))


def defenders_of(target: Domain, aid: Iterable[Contingent]) -> list[Contingent]:
    """Its home guard, and then its allies, beside whom its characters need no troops of their own."""
    guard, allies = home_guard(target), [share for share in aid if share.units]
    if allies and not guard.units:
        guard = replace(guard, units=at_home(target, target.holdings.characters))
    return [guard, *allies]


def detachment(domain: Domain, unit_ids: Collection[str], engines: Iterable[Engines]) -> Contingent:
    going, holdings = set(unit_ids), domain.holdings
    units = tuple(unit for unit in _as_listed(domain) if unit.id in going)
    characters = tuple(each for each in holdings.characters if each.id in going) if units else ()
    return Contingent(domain, units + characters, divide(holdings.batteries, counted(engines))[0])


def _as_listed(domain: Domain) -> tuple[Unit, ...]:
    """Its units under the labels of its Army tab, whichever of them are away."""
    return tuple(with_labels(domain.holdings.units))


def column(domain: Domain, march: March) -> Contingent:
    return replace(detachment(domain, march.unit_ids, march.engines), march_id=march.id)


def draw_up(
    stakes: Stakes,
    attacker: Sequence[Contingent] | Force,
    defender: Sequence[Contingent] | Force,
    rules: WarRules,
    wall: Wall | None = None,
    first: Side | None = None,
) -> Clash:
    attacking, attackers = _side(Side.ATTACKER, attacker, rules)
    defending, defenders = _side(Side.DEFENDER, defender, rules)
    return Clash(stakes, Battle(attacking, defending, wall, first), attackers + defenders)


def _side(
    side: Side, contingents: Sequence[Contingent] | Force, rules: WarRules
) -> tuple[Force, tuple[Party, ...]]:
    if isinstance(contingents, Force):
        return contingents, ()
    troops: list[Unit | Battery] = []
    strength_lost: dict[str, int] = {}
    owners: dict[str, str] = {}
    unloaded: list[Battery] = []
    parties = []
    for number, share in enumerate(_within_the_limit(contingents)):
        wounds = share.wounds
        for unit in share.units:
            # Ids are unique only within a domain.
            entered = replace(unit, id=f"ally{number}-{unit.id}") if number else unit
            troops.append(entered)
            owners[entered.id] = share.domain.known_as
            if unit.id in wounds:
                strength_lost[entered.id] = wounds[unit.id]
        idle = idle_batteries(share.batteries, share.domain.treasury, rules)
        loaded = [each for each in share.batteries if each not in idle]
        troops.extend(loaded)
        unloaded.extend(idle)
        engines = tuple(Engines(battery.engine, battery.count) for battery in loaded)
        unused = as_engines(counted(idle)) if idle else ()
        unit_ids = tuple(unit.id for unit in share.units)
        parties.append(Party(share.domain.id, side, unit_ids, engines, unused, share.march_id))
    return Force(tuple(troops), strength_lost, idle=tuple(unloaded)).labelled(owners), tuple(parties)


def _within_the_limit(contingents: Sequence[Contingent]) -> Sequence[Contingent]:
    """Ruling: of more units than a side can field, the largest fight. Like troops count as one unit."""
    if sum(len(share.units) + len(share.batteries) for share in contingents) <= limits.UNITS_A_SIDE:
        return contingents
    bodies: defaultdict[object, list[tuple[int, Unit]]] = defaultdict(list)
    for number, share in enumerate(contingents):
        wounds = share.wounds
        for unit in share.units:
            alike = (unit.tier, unit.kit, unit.traits, wounds.get(unit.id))
            bodies[(number, unit.id) if unit.individual else alike].append((number, unit))
    engines = {battery.engine for share in contingents for battery in share.batteries}
    places = limits.UNITS_A_SIDE - len(engines)
    largest = sorted(bodies.values(), key=lambda body: -sum(unit.count for _, unit in body))
    fielded = {(number, unit.id) for body in largest[: max(places, 1)] for number, unit in body}
    return [
        replace(share, units=tuple(unit for unit in share.units if (number, unit.id) in fielded))
        for number, share in enumerate(contingents)
    ]
