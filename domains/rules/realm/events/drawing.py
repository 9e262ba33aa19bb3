"""The event die, which is the book's for encounters: 1 is an event, and 2 is signs of one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.conditions import moment_of
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.state import Draw, Source, resting
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.events.wilds import NO_WILDS, Wilds
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.world import World

EVENT, SIGNS = 1, 2


def draw_events(world: World, table: EventTable, clerk: Clerk, wilds: Wilds = NO_WILDS) -> World:
    """Each active domain rolls for the clerk's month, unless a draw already stands in place of that roll."""
    if not (sides := clerk.rules.realm.event_die):
        return world
    month, pending, drawn = clerk.month, _by_domain(world.draws), []
    moments = [moment_of(month + later, clerk.rules.calendar, wilds) for later in (0, 1)]
    for domain in world.active():
        if domain.still:
            continue
        own = pending.get(domain.id, ())
        if own and any(each.source is Source.DIE for each in own):
            continue
        if (face := clerk.gm_dice.roll(f"{domain.id}/event/1", sides)) not in (EVENT, SIGNS):
            continue
        # Ruling: a row must suit the month in which it strikes, and not that of its signs.
        when = moments[face == SIGNS]
        barred = _barred(world, domain, own, when.month)
        if row := table.choose(domain, when, partial(clerk.gm_roll, domain, "draw"), barred):
            key = clerk.new_id(domain, "draw")
            draw = Draw(key, domain.id, when.month, row.key, Source.DIE, signs=face == SIGNS)
            drawn.append(of_row(draw, row, domain, wilds) if row.when.lair else draw)
    return replace(world, draws=(*world.draws, *drawn))


def of_row(draw: Draw, row: TableEvent, domain: Domain, wilds: Wilds) -> Draw:
    """Ruling: a row that asks for a lair comes from the nearest, and from no other if that is cleared."""
    lair = wilds.lair_near(domain) if row.when.lair else None
    return replace(draw, key=row.key, lair_id=lair.id if lair else None)


def without_this_months_dice(world: World, month: int) -> World:
    """Ruling: when a month gets new dice, what a GM has picked or written stays."""

    def by_the_dice(draw: Draw) -> bool:
        return draw.source is Source.DIE and draw.first_month == month and not (draw.picked or draw.own)

    return replace(world, draws=tuple(each for each in world.draws if not by_the_dice(each)))


def without_follow_ups(world: World) -> World:
    """Ruling: when events are turned off, what has shown itself plays out, and nothing else comes."""
    return replace(world, draws=tuple(each for each in world.draws if each.source is not Source.FOLLOW_UP))


def another_row(world: World, draw: Draw, table: EventTable, clerk: Clerk, wilds: Wilds) -> TableEvent:
    """By the GMs' dice, and none that is on its way to the domain already."""
    domain = world.domains[draw.domain_id]
    barred = _barred(world, domain, _by_domain(world.draws)[domain.id], draw.month)
    roll = partial(clerk.gm_dice.roll, f"{domain.id}/redraw/{draw.id}/{draw.redraws + 1}")
    if row := table.choose(domain, moment_of(draw.month, clerk.rules.calendar, wilds), roll, barred):
        return row
    raise Illegal(f"No other row of the table fits {domain.name} just now. Pick one instead.")


def _by_domain(draws: Iterable[Draw]) -> defaultdict[str, list[Draw]]:
    grouped = defaultdict(list)
    for each in draws:
        grouped[each.domain_id].append(each)
    return grouped


def _barred(world: World, domain: Domain, pending: Iterable[Draw], month: int) -> list[str]:
    return [*resting(world.recent_events.get(domain.id, ""), month), *(each.key for each in pending)]
