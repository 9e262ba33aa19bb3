"""The sites that a close can touch, so that it need not read all the others."""

from domains.rules.realm.events.table import EventTable
from domains.rules.realm.outcomes.foresight import sites_named
from domains.rules.realm.world import World


def sites_at_stake(world: World, table: EventTable) -> set[str]:
    """The ids of those that armies march on, and of those that dated outcomes, clocks and events name."""
    rows = (*(each.worded_by(table) for each in world.draws), *(each.row for each in world.dilemmas))
    # Thousands of domains may share a row, or the same dated outcomes.
    upshots = (upshot for row in {id(each): each for each in rows if each}.values() for upshot in row.upshots)
    outcomes = [each.outcomes for each in world.scheduled] + [each.outcomes for each in world.clocks.values()]
    distinct = {id(each): each for each in (*outcomes, *(each.outcomes for each in upshots))}
    named = {site_id for each in distinct.values() for site_id in sites_named(each)}
    marches = (march for domain in world.domains.values() for march in domain.holdings.marches)
    return named | {march.target_id for march in marches if march.site}
