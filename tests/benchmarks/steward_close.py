"""A close with stewards.

Processor time of closes of 5,000 domains, each with its own SIZ, treasury and one to six units. Half a year
is closed month by month, so that dilemmas, signs, effects and revolts are in play. The others are medians.
The baseline is the same domains on fixed plans that tax and grow. The first close is the one in which most
stewards buy kit or raise a levy. After two years the fixed plans have lost many domains, so the baseline
takes the stewards' own domains. A cold close is the first in a process, which fights the trial battles and
works out the stewards' policy. Appointing them does most of that, so only a close after a restart is cold.
"""

from domains.rules.dice.sources import SEED_BYTES, SeededDice
from domains.rules.realm.forecast import moves
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import Condition, Plan, StandingPlan
from domains.rules.realm.stewards import armoury, doctrine
from domains.rules.realm.world import World
from tests.benchmarks.campaign import found, garrisoned, open_server, random_domains
from tests.benchmarks.figures import Comparison, Target
from tests.benchmarks.timing import medians, processor_seconds
from tests.support.one_domain import RULES
from tests.support.plans_and_effects import GROW, TAX, cycle
from tests.support.stewards import GROWTH, WEALTH

DOMAINS, SETTLING, HALF_A_YEAR = 5_000, 24, 6
FIXED = (cycle(TAX, GROW), Plan(conditions=(Condition(GROW.focus, siz_below=8),), otherwise=TAX))


def on_plans(domains, plans):
    return [each.with_holdings(plan=StandingPlan(plans[n % 2], 1)) for n, each in enumerate(domains)]


def one_close(bench, domains, preset="book"):
    campaign = found(open_server(bench.folder()), domains, preset=preset)
    took = processor_seconds(campaign.close, 1)
    campaign.server.database.close()
    return took


def month_by_month(bench, domains):
    """The seconds of each close with stewards and events, and of the baseline's."""
    cases = (domains, "frontier"), (on_plans(domains, FIXED), "book")
    campaigns = [found(open_server(bench.folder()), each, preset=preset) for each, preset in cases]
    months = [[processor_seconds(it.close, month) for it in campaigns] for month in range(1, HALF_A_YEAR + 1)]
    for each in campaigns:
        each.server.database.close()
    return months


def settled(chance, domains):
    """After two years under their stewards, with the calendar turned back to the start."""
    world = World({each.id: each for each in domains})
    for month in range(-SETTLING + 1, 1):
        world = close_month(world, Clerk(month, RULES, SeededDice(chance.randbytes(SEED_BYTES))))
    return world.active()


def forget():
    doctrine._known.clear()
    armoury._armoury.cache_clear()
    moves._falls_under.cache_clear()


def cold_and_warm(bench, domains):
    forget()
    return one_close(bench, domains), one_close(bench, domains)


def measure(bench):
    chance = bench.chance
    fresh = on_plans([garrisoned(chance, each) for each in random_domains(chance, DOMAINS)], (WEALTH, GROWTH))
    for what, domains in (("The first close", fresh), ("After two years", settled(chance, fresh))):
        cases = (domains, "book"), (domains, "frontier"), (on_plans(domains, FIXED), "book")
        *ours, fixed = medians([one_close(bench, *case) for case in cases] for _ in range(3))
        for took, more in zip(ours, ("", " and events"), strict=True):
            yield Comparison(
                f"{what}, with {DOMAINS:,} stewards{more}", took, "fixed plans", fixed, Target(most=2)
            )
    for month, (took, fixed) in enumerate(month_by_month(bench, fresh)[1:], 2):
        yield Comparison(
            f"Month {month}, with stewards and events", took, "fixed plans", fixed, Target(most=2)
        )
    for domains in (fresh[:12], fresh):
        cold, warm = medians(cold_and_warm(bench, domains) for _ in range(3))
        yield Comparison(f"A cold close of {len(domains):,} stewards", cold, "warm", warm)
