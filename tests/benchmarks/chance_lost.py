"""The chance of losing the domain, against real closes.

Each case is a random domain, army and plan. Its copies play the months through the real close, and one
more of Prosperity, in which the last revolts are fought. The gap is counted in standard errors of the two
figures together. Luck alone puts about one case in 20 past 2, and hardly any past 4.
"""

from dataclasses import replace
from math import sqrt

from domains.rules.dice.sources import SEED_BYTES, SeededDice
from domains.rules.realm.economy.orders import PROSPERITY, Focus
from domains.rules.realm.forecast.forecast import forecast
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import Condition, Plan
from domains.rules.realm.world import World
from tests.benchmarks.campaign import garrisoned
from tests.benchmarks.figures import Failures, Table
from tests.support.plans_and_effects import CONSCRIPT, FUND_GROWTH, GROW, PROSPER, TAX, cycle, house, town

CASES, COPIES, WIDEST_GAP = 60, 500, 4
PLANS = {
    "Growth": cycle(GROW),
    "Taxation": cycle(TAX),
    "Tax, fund, rest": cycle(TAX, FUND_GROWTH, PROSPER),
    "Grow, grow, conscript": cycle(GROW, GROW, CONSCRIPT),
    "Grow to SIZ 8, then tax": Plan(
        conditions=(Condition(Focus.GROWTH, siz_below=8), Condition(Focus.TAXATION, treasury_below=20_000))
    ),
}


def share_lost(chance, domain, months, rules):
    domains = {f"d{n}": replace(domain, id=f"d{n}") for n in range(COPIES)}
    for month in range(1, months + 2):
        orders = dict.fromkeys(domains, PROSPERITY) if month > months else {}
        domains = close_month(
            World(domains, orders), Clerk(month, rules, SeededDice(chance.randbytes(SEED_BYTES)))
        ).domains
    return sum(not each.active for each in domains.values()) / COPIES


def gap(foreseen, real):
    """The chance is kept off 0 and 1, where a single domain would be infinitely many errors."""
    chance = min(max((foreseen.chance + real) / 2, 1 / COPIES), 1 - 1 / COPIES)
    return (foreseen.chance - real) / sqrt(chance * (1 - chance) / COPIES + (foreseen.margin / 1.96) ** 2)


def measure(bench):
    chance, rows, gaps = bench.chance, [], []
    for _ in range(CASES):
        plan, months, upkeep = (
            chance.choice(list(PLANS)),
            chance.choice((3, 12, 24)),
            chance.choice((0, 0, 1)),
        )
        domain = town(siz=chance.randint(4, 9), treasury=chance.randrange(30_000), plan=PLANS[plan])
        units = garrisoned(chance, domain).holdings.units
        domain = replace(domain, holdings=replace(domain.holdings, units=units))
        rules = house(revolts="auto", upkeep_per_head=upkeep)
        foreseen = forecast(Outlook(domain, 1, rules, rules), None, months).lost
        real = share_lost(chance, domain, months, rules)
        gaps.append(gap(foreseen, real))
        army = f"{domain.troops:,} in {len(units)}{', paid' * upkeep}"
        rows.append((domain.siz, army, plan, months, str(foreseen), f"{real:.1%}", f"{gaps[-1]:+.1f}"))
    yield Failures(f"Gaps past {WIDEST_GAP}", sum(abs(each) > WIDEST_GAP for each in gaps), CASES)
    yield Table(("SIZ", "Troops in units", "Plan", "Months", "Foreseen", f"Of {COPIES} real", "Gap"), rows)
