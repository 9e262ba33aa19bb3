"""Where fighters stand, and what each can reach. Ruling: a fight takes place along one line."""

from collections import Counter
from dataclasses import dataclass

from domains.rules.characters.fight import Combatant, Fight
from domains.rules.characters.models import Edge
from domains.rules.characters.systems.solas.health import heart
from domains.rules.characters.systems.solas.pools import Pool, edge_against, pool_of
from domains.rules.characters.systems.solas.sheet import MELEE, SolasSheet, Weapon
from domains.rules.characters.systems.solas.tables import SolasTables


@dataclass(frozen=True, slots=True)
class SolasState:
    sheet: SolasSheet
    stamina: int
    focus: int
    #: Feet from where the attackers started.
    place: int = 0
    #: Movement paid for this turn and not yet used.
    feet_left: int = 0
    #: The names of the weapons that need reloading.
    unloaded: frozenset[str] = frozenset()
    #: The foe last struck in melee, beside whom this fighter holds a place.
    engaged: str | None = None


SolasFighter = Combatant[SolasState]
SolasFight = Fight[SolasState]


def able(tables: SolasTables, sheet: SolasSheet) -> bool:
    """Ruling: a fading character cannot act."""
    return not sheet.dead and heart(tables, sheet) > 0


def present(fighter: SolasFighter) -> bool:
    """Standing or fading, and so still able to be struck or healed."""
    return not fighter.withdrawn and not fighter.state.sheet.dead


def apart(one: SolasFighter, other: SolasFighter) -> int:
    return abs(one.state.place - other.state.place)


def arms(tables: SolasTables, sheet: SolasSheet) -> tuple[Weapon, ...]:
    """Ruling: without a melee weapon, a character strikes unarmed."""
    if all(weapon.ranged for weapon in sheet.weapons):
        return (*sheet.weapons, tables.kit.unarmed)
    return sheet.weapons


def damage_pool(
    tables: SolasTables,
    attacker: SolasSheet,
    weapon: Weapon,
    target: SolasSheet,
    edge: Edge = Edge.NONE,
    modifier: int = 0,
) -> Pool:
    return pool_of(tables, attacker, weapon.ability, edge_against(target, weapon.damage_type, edge), modifier)


def usual_weapon(tables: SolasTables, attacker: SolasSheet, target: SolasSheet) -> Weapon:
    """The most damage for the Stamina, a shot costing two with its reload. The first listed wins a tie."""
    return max(
        arms(tables, attacker),
        key=lambda weapon: damage_pool(tables, attacker, weapon, target).weight * (1 if weapon.ranged else 2),
    )


class Reach:
    """The field as one fighter finds it."""

    def __init__(self, tables: SolasTables, fight: SolasFight, actor: SolasFighter) -> None:
        self.tables, self.actor = tables, actor
        self.melee = tables.ranges[MELEE]
        self.foes = [foe for foe in fight.side(actor.side.enemy) if present(foe)]
        self.friends = [friend for friend in fight.side(actor.side) if present(friend)]
        carried, unloaded = arms(tables, actor.state.sheet), actor.state.unloaded
        self._loaded = [weapon for weapon in carried if not (weapon.ranged and weapon.name in unloaded)]
        self._beside = Counter(friend.state.engaged for friend in self.friends if friend is not actor)

    @property
    def standing_foes(self) -> list[SolasFighter]:
        return [foe for foe in self.foes if able(self.tables, foe.state.sheet)]

    def surrounded(self, foe: SolasFighter) -> bool:
        return self._beside.get(foe.id, 0) >= self.tables.turn.most_in_melee

    def near(self, other: SolasFighter) -> bool:
        return apart(self.actor, other) <= self.melee

    def weapons_for(self, foe: SolasFighter) -> list[Weapon]:
        """The weapons that are loaded, in range, and have room."""
        feet, room = apart(self.actor, foe), not self.surrounded(foe)
        ranges = self.tables.ranges
        return [weapon for weapon in self._loaded if feet <= ranges[weapon.range] and (weapon.ranged or room)]
