"""The marches that stances draw when a month opens, with the GMs' dice."""

from collections.abc import Iterator

from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.marches.state import Aim, DrawnMarch
from domains.rules.realm.marches.troops_and_engines import heads_of
from domains.rules.realm.stances.chances import Venture, with_chances
from domains.rules.realm.stances.host import host_of
from domains.rules.realm.stances.state import LEAST_CHANCE, MARCHES_ON, StandingStance
from domains.rules.realm.stances.targets import Targets
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.rules.realm.world import World

STANCE_DIE = 6
#: The places among its targets that are weighed together. Most are content with the first.
_TURNS = slice(0, 1), slice(1, 3), slice(3, None)


def draw_marches(world: World, clerk: Clerk) -> World:
    """Ruling: no two stances march on one domain in a month. Where wars are off, none marches at all."""
    restless = [] if clerk.rules.realm.wars == "off" else list(_restless(world, clerk))
    if not restless:
        return world
    doctrine, targets, wishes = doctrine_for(clerk.rules), Targets(world, clerk), {}
    armies = Armies(world.domains)
    for home, stance, aim in restless:
        if (host := host_of(home, doctrine)).units:
            weighed = targets.weighed_by(host, stance, aim)
            wishes[home.id] = [Venture(host, aim, each, armies.guests(each.id)) for each in weighed]
    drawn = {march.target_id: it for it in world.domains.values() if (march := it.holdings.drawn_march)}
    for turn in _TURNS:
        ventures = [it for each in wishes.values() for it in each[turn] if it.target.id not in drawn]
        for (host, aim, target, _), chance in with_chances(ventures, clerk.rules):
            if chance >= LEAST_CHANCE[aim] and target.id not in drawn and host.domain.id in wishes:
                del wishes[host.domain.id]
                key, heads = clerk.new_id(host.domain, "march"), heads_of(host.units)
                march = DrawnMarch(key, target.id, aim, heads, round(100 * chance))
                drawn[target.id] = host.domain.with_holdings(drawn_march=march)
    return world.with_domains(drawn.values())


def without_drawn_marches(world: World) -> World:
    """Ruling: when a month gets new dice, a march that has a GM's yes stays."""
    drawn = (it for it in world.domains.values() if (march := it.holdings.drawn_march) and not march.may_oust)
    return world.with_domains(each.with_holdings(drawn_march=None) for each in drawn)


def _restless(world: World, clerk: Clerk) -> Iterator[tuple[Domain, StandingStance, Aim]]:
    """A domain whose army is marching or fighting already does not roll."""
    for home in world.domains.values():
        if (stance := home.holdings.stance) and (aim := stance.aim):
            held = home.holdings
            free = home.active and not (held.marches or held.engaged or held.drawn_march or held.besieged)
            if free and clerk.gm_roll(home, "stance", STANCE_DIE) <= MARCHES_ON[aim]:
                yield home, stance, aim
