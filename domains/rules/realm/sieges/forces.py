"""Who is inside and who is outside, the least force, and drawing up a siege's battles."""

from collections.abc import Mapping, Sequence

from domains.rules.battle.rules import strength
from domains.rules.battle.troops import Unit
from domains.rules.realm.allies.armies import Armies, Marching
from domains.rules.realm.battles.clash import (
    Clash,
    Contingent,
    Stakes,
    defenders_of,
    draw_up,
)
from domains.rules.realm.construction.forts import wall_of
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.least_force import least_heads
from domains.rules.realm.marches.state import March
from domains.rules.realm.marches.troops_and_engines import heads_of, march_of
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sieges.state import Siege

#: An army gets away from a sally with so many times the strength inside.
TIMES_TO_GET_AWAY = 2

#: The troops of each domain on one side.
Columns = Sequence[Contingent]


def camped_march(domains: Mapping[str, Domain], siege: Siege) -> March | None:
    march = march_of(domains[siege.besieger_id], siege.march_id)
    return march if march and march.camped else None


def outside(armies: Armies, siege: Siege) -> list[Contingent]:
    """All who besiege, the leader's troops first. Nobody, once the march has left."""
    march = camped_march(armies.domains, siege)
    return armies.columns(armies.domains[siege.besieger_id], march) if march else []


def inside(armies: Armies, target_id: str) -> list[Contingent]:
    """All who are shut in, the domain's own troops first."""
    return defenders_of(armies.domains[target_id], armies.guests(target_id))


def troops_of(columns: Columns) -> list[Unit]:
    """Characters are not troops."""
    return [unit for share in columns for unit in share.units if unit not in share.domain.holdings.characters]


def is_enough(besiegers: Columns, besieged: Columns, rules: Rulebook) -> bool:
    """A siege needs at least the strength of the troops inside, and 1% of the populace in heads."""
    troops = troops_of(besiegers)
    if heads_of(troops) < least_heads(besieged[0].domain, rules):
        return False
    return strength(troops, rules.war) >= strength(troops_of(besieged), rules.war)


def gets_away(besiegers: Columns, besieged: Columns, rules: Rulebook) -> bool:
    """Ruling: a sally catches a weak army that withdraws, or any rabble could pin a town at no risk."""
    without, within = (strength(troops_of(columns), rules.war) for columns in (besiegers, besieged))
    return without >= TIMES_TO_GET_AWAY * within


def assault(besiegers: Columns, besieged: Columns, rules: Rulebook) -> Clash:
    return draw_up(Stakes.CONQUER, besiegers, besieged, rules.war, wall_of(besieged[0].domain, rules))


def against_the_camp(attackers: Columns, besiegers: Columns, rules: Rulebook) -> Clash:
    """A field battle, with no wall. Ruling: the besieger defends, so a draw leaves the siege standing."""
    return draw_up(Stakes.FIELD, [share for share in attackers if share.units], besiegers, rules.war)


def allies_at(armies: Armies, siege: Siege) -> list[Marching]:
    """The guests inside, and then the joiners in the camp."""
    joiners = armies.joiners(siege.besieger_id, siege.target_id)
    return [*armies.quartered(siege.target_id), *(each for each in joiners if each[1].camped)]
