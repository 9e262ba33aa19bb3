"""Forecasts and advice.

Processor time. The chain is timed on its first call in a fresh process, so nothing is cached.
With troops, Margrave also fights every revolt of 400 futures. icepool's chain has no battles.
"""

import time

from domains.rules.battle.troops import Tier, Unit
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.economy.orders import Focus
from domains.rules.realm.forecast.adviser import Goal, advise
from domains.rules.realm.forecast.forecast import forecast_plan
from domains.rules.realm.forecast.order_cards import cards
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.plans import Choice, Condition, Plan
from seeds.rulebook import standard_rulebook
from tests.benchmarks.figures import Comparison, Table, faster
from tests.benchmarks.timing import in_fresh_process, processor_seconds, timed

RULES = standard_rulebook()
OUTLOOK = Outlook(Domain("d", "Ashford", 5, 5000), 1, RULES, RULES)
GROWTH = Plan(sequence=(Choice(Focus.GROWTH),))
THRIFT = Plan(
    conditions=(Condition(Focus.TAXATION, treasury_below=5000), Condition(Focus.GROWTH, siz_below=8))
)
PAID = RULES.model_copy(update={"realm": RULES.realm.model_copy(update={"upkeep_per_head": 0.3})})
GARRISON = Holdings(units=(Unit("u", "Pikes", Tier.CONSCRIPT, 630),))
ARMED = Outlook(Domain("d", "Ashford", 5, 5000, holdings=GARRISON), 1, PAID, PAID)
LEVIES = Plan(sequence=tuple(map(Choice, (Focus.GROWTH, Focus.GROWTH, Focus.CONSCRIPTION, Focus.TAXATION))))
ARMIES = {
    "no troops": (),
    "630 unarmed": GARRISON.units,
    "5,000 spears": (Unit("u", "Spears", Tier.CONSCRIPT, 5000, ("spear",)),),
    "6,600 in three units": (
        Unit("a", "Spears", Tier.CONSCRIPT, 4000, ("spear", "shield")),
        Unit("b", "Bows", Tier.CONSCRIPT, 2000, ("bow",)),
        Unit("c", "Guard", Tier.SOLDIER, 600, ("spear",)),
    ),
}
RUNS = 5


def in_margrave(units):
    outlook = Outlook(Domain("d", "Ashford", 5, 5000, holdings=Holdings(units=units)), 1, RULES, RULES)
    return timed(lambda: forecast_plan(outlook, GROWTH, 120).by_month[-1].mean_siz, clock=time.thread_time)


def in_icepool():
    from icepool import Die, d20

    def month(siz):
        return d20.map(lambda roll: siz + (roll > siz)).map(
            lambda grown: d20.map(lambda r: grown - (r < grown))
        )

    return timed(lambda: float(Die([5]).map(month, repeat=120).mean()), clock=time.thread_time)


def measure(_bench):
    icepool_seconds, icepool_mean = min(in_fresh_process(in_icepool) for _ in range(RUNS))
    for army, units in ARMIES.items():
        seconds, mean = min(in_fresh_process(in_margrave, units) for _ in range(RUNS))
        assert abs(mean - icepool_mean) < 1e-9, (mean, icepool_mean)
        yield Comparison(f"Growth, 120 months, {army}", seconds, "icepool", icepool_seconds, faster(20))
    others = {
        "Growth, 600 months": lambda: forecast_plan(OUTLOOK, GROWTH, 600),
        "A plan with conditions on the treasury, 120 months": lambda: forecast_plan(OUTLOOK, THRIFT, 120),
        "The same, 600 months": lambda: forecast_plan(OUTLOOK, THRIFT, 600),
        "Advice for money, 12 months": lambda: advise(OUTLOOK, Goal(12)),
        "Advice for SIZ 10, 120 months": lambda: advise(OUTLOOK, Goal(120, 10)),
        "Advice for money, 600 months": lambda: advise(OUTLOOK, Goal(600)),
        "Levies and upkeep, 600 months": lambda: forecast_plan(ARMED, LEVIES, 600),
        "Advice for money with upkeep, 600 months": lambda: advise(ARMED, Goal(600)),
        "The order cards of a domain with troops": lambda: cards(ARMED, None),
    }
    yield Table(("Question", "Time"), [(name, processor_seconds(work)) for name, work in others.items()])
