"""Closing a month. Ruling: every domain finishes a step before any starts the next."""

from collections.abc import Callable
from dataclasses import replace

from domains.rules.realm.allies.partings import go_separate_ways, tell_of_partings
from domains.rules.realm.allies.retaking import retake_homes
from domains.rules.realm.army.stragglers import come_home
from domains.rules.realm.army.training import train
from domains.rules.realm.army.upkeep import pay_upkeep
from domains.rules.realm.battles.spoils import hand_to_victors
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.characters.healing import heal_characters
from domains.rules.realm.construction.closing import build, collect_income, keep_up_structures
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.focus import carry_out, order_in_force
from domains.rules.realm.economy.order_of_dues import OrderOfDues
from domains.rules.realm.economy.unrest import roll_unrest
from domains.rules.realm.effects.lifecycle import expire_effects
from domains.rules.realm.effects.payments import make_payments
from domains.rules.realm.events.clock_closing import run_clocks
from domains.rules.realm.events.dilemmas import settle_dilemmas
from domains.rules.realm.events.draws import strike_draws
from domains.rules.realm.events.table import NO_EVENTS, EventTable
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.news import announce
from domains.rules.realm.journal.wording import months
from domains.rules.realm.outcomes.striking import strike_scheduled
from domains.rules.realm.revolts import fight_revolts
from domains.rules.realm.sieges.shut_in import focus_under_siege
from domains.rules.realm.sieges.supplies import restock
from domains.rules.realm.stances.focus import keep_stance
from domains.rules.realm.stances.marching import march_with_stances
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.rules.realm.stewards.standing_in import follow_plan
from domains.rules.realm.treaties.closing import end_treaties, review_treaties
from domains.rules.realm.treaties.endings import end_those_out_of_play
from domains.rules.realm.world import World


def close_month(
    before: World, clerk: Clerk, war: WarLog | None = None, seed: str = "", table: EventTable = NO_EVENTS
) -> World:
    """The world after the close. What happened, and with which dice, is left with the clerk.

    ``seed`` is that of the clerk's dice, if the close is to publish it.
    """
    war = war or WarLog()
    world = review_treaties(before, clerk)
    world = gather_stragglers(world, clerk)
    world = carry_out_focuses(world, clerk)
    world = make_payments(world, clerk)
    world = pay_train_and_build(world, clerk)
    world = fight_revolts(world, clerk, war)
    world = end_those_out_of_play(world, clerk)
    world = march_with_stances(world, clerk, war)
    world = retake_homes(world, clerk, war)
    world = roll_for_unrest(world, clerk)
    world = settle_dilemmas(world, clerk, war)
    world = strike_scheduled(world, clerk, war)
    world = strike_draws(world, table, clerk, war)
    world = run_clocks(world, clerk, war)
    world = expire_effects(world, clerk)
    world = go_separate_ways(end_treaties(world, clerk), clerk)
    tell_of_partings(before.domains.values(), world.domains, clerk)
    tell_the_news(before, world, clerk, seed)
    world = hand_to_victors(world, clerk, war)
    world = restock(before, recovery(world, clerk), clerk)
    return replace(world, orders={})


def gather_stragglers(world: World, clerk: Clerk) -> World:
    home = [come_home(it, clerk) for it in world.domains.values() if it.holdings.stragglers and it.active]
    return world.with_domains(home) if home else world


def carry_out_focuses(world: World, clerk: Clerk) -> World:
    """Afterwards the world's orders are those that were carried out, a plan's or the default among them."""
    orders, domains, doctrine = {}, [], doctrine_for(clerk.rules)
    for domain in world.active():
        given = world.orders.get(domain.id)
        if domain.holdings.besieged and not (given is None and domain.still):
            after, orders[domain.id] = focus_under_siege(domain, given, clerk)
        elif given is None and (stance := domain.holdings.stance):
            after, kept = keep_stance(domain, stance, clerk, doctrine)
            if kept:
                orders[domain.id] = kept
        elif given is None and (standing := domain.holdings.plan):
            after, orders[domain.id] = follow_plan(domain, standing, clerk, doctrine)
        else:
            order = orders[domain.id] = order_in_force(domain, given, clerk)
            after = carry_out(domain, order, clerk)
        domains.append(after)
    return replace(world.with_domains(domains), orders=orders)


def pay_train_and_build(world: World, clerk: Clerk) -> World:
    steps = OrderOfDues[Callable[[Domain, Clerk], Domain]](
        troops_upkeep=pay_upkeep,
        training=train,
        structures_income=collect_income,
        structures_upkeep=keep_up_structures,
        builders=build,
    )
    settled = []
    for domain in world.active():
        for step in steps:
            domain = step(domain, clerk)
        settled.append(domain)
    return world.with_domains(settled)


def roll_for_unrest(world: World, clerk: Clerk) -> World:
    """One that had no focus rolls none: a still domain, or a usurped one that this close saw conquered."""
    orders = world.orders
    return world.with_domains(
        roll_unrest(each, orders[each.id], clerk) for each in world.active() if each.id in orders
    )


def tell_the_news(before: World, world: World, clerk: Clerk, seed: str) -> None:
    """No later step changes a figure of the history: a SIZ, a treasury, troops or a status."""
    for domain in world.domains.values():
        announce(before.domains[domain.id], domain, clerk)
    if seed:
        clerk.note(None, months.closed(clerk.month, seed))


def recovery(world: World, clerk: Clerk) -> World:
    """Troops regain their STR, unless their domain is in a battle at the table, and characters heal."""
    resting = (each for each in world.domains.values() if each.holdings.wounds and not each.holdings.engaged)
    return heal_characters(world.with_domains(each.with_holdings(wounds=()) for each in resting), clerk)
