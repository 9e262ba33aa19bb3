"""What stewards make of ten years.

The runs of a case are the domains of one world, which the real close takes through 120 months by the rules
alone. The table's start is SIZ 5 with 630 unarmed conscripts and no money. SIZ and treasury are means at the
end, in which a lost domain counts as 0.
"""

from domains.rules.dice.sources import SEED_BYTES
from domains.rules.realm.domain import Revolt
from domains.rules.realm.effects.terms import Effect
from seeds.events import stock_events
from tests.benchmarks.figures import Comparison, Table, Target
from tests.support.one_domain import RULES, house
from tests.support.stewards import FRONTIER, GROWTH, WEALTH, fortunes, planned

MONTHS, RUNS, FRONTIER_RUNS, OTHER_RUNS = 120, 1_000, 300, 100
#: What differs from the table's start, and from the book's rules.
CASES = {
    "SIZ 0, no troops": ({"siz": 0, "troops": 0}, {}),
    "No troops": ({"troops": 0}, {}),
    "No troops, 1,000,000s": ({"troops": 0, "treasury": 1_000_000}, {}),
    "SIZ 10, no troops": ({"siz": 10, "troops": 0}, {}),
    "SIZ 15, no troops": ({"siz": 15, "troops": 0}, {}),
    "SIZ 20, no troops, 2,000,000s": ({"siz": 20, "troops": 0, "treasury": 2_000_000}, {}),
    "An open revolt of 500, 3,000s": ({"treasury": 3_000, "revolts": (Revolt("r", 0, 500),)}, {}),
    "Unrest roll −5 throughout": ({"effects": (Effect("e", "Curse", 1, 2 * MONTHS, unrest_roll=-5),)}, {}),
    "Upkeep 0.2s": ({}, {"upkeep_per_head": 0.2}),
    "Upkeep 1s": ({}, {"upkeep_per_head": 1}),
    "Revolts of 30%": ({}, {"revolt_share": 0.3}),
    "Levies of 5%": ({}, {"conscript_share": 0.05}),
    "Funding at 0.5s": ({}, {"funding_per_head": 0.5}),
}


def both(bench, start, rules, runs):
    seed = bench.chance.randbytes(SEED_BYTES)
    return [
        fortunes(planned(goal, **start), runs, MONTHS, seed, rules, stock_events())
        for goal in (WEALTH, GROWTH)
    ]


def row(name, wealth, growth):
    money = (f"{each:,.0f}s" for each in (wealth.tax, wealth.treasury))
    return name, f"{wealth.held:.1%}", f"{wealth.siz:.1f}", *money, f"{growth.held:.1%}", f"{growth.siz:.1f}"


def measure(bench):
    wealth, growth = both(bench, {}, RULES, RUNS)
    for what, ours, least, unit in (
        ("Wealth: held", 100 * wealth.held, 98, "%"),
        ("Wealth: mean SIZ", wealth.siz, 7, "SIZ"),
        ("Wealth: mean tax", wealth.tax, 450_000, "shillings"),
        ("Growth: held", 100 * growth.held, 98, "%"),
    ):
        yield Comparison(what, ours, "wanted", least, Target(least=1), unit)
    yield Comparison("Growth: mean SIZ", growth.siz, "wealth", wealth.siz, Target(least=1.2), "SIZ")
    wild = both(bench, {}, FRONTIER, FRONTIER_RUNS)
    yield Comparison("Wealth under frontier: held", 100 * wild[0].held, "wanted", 90, Target(least=1), "%")
    near = Target(least=0.75, most=1.25)
    yield Comparison(
        "Wealth under frontier: mean tax", wild[0].tax, "by the book", wealth.tax, near, "shillings"
    )
    rows = [
        row(f"The table's ({RUNS:,} runs)", wealth, growth),
        row(f"Frontier ({FRONTIER_RUNS} runs)", *wild),
    ]
    for name, (start, changes) in CASES.items():
        rows.append(row(name, *both(bench, start, house("realm", **changes), OTHER_RUNS)))
    yield Table(("Start", "Wealth: held", "SIZ", "Tax", "Treasury", "Growth: held", "SIZ"), rows)
