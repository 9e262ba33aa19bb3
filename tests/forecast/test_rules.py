"""Forecasts against worked figures, and against real closes of many domains."""

from dataclasses import replace
from statistics import fmean, stdev

import pytest
from pytest import approx

from domains.rules.base.refusal import Illegal
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.domain import Status
from domains.rules.realm.economy.orders import Focus, Muster, Order
from domains.rules.realm.forecast.forecast import forecast
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.plans import Condition, Plan
from domains.rules.realm.world import World
from tests.support.plans_and_effects import (
    CONSCRIPT,
    FUND_GROWTH,
    GROW,
    PROSPER,
    RULES,
    TAX,
    cycle,
    effect,
    house,
    town,
    tribute,
)

COPIES, MONTHS = 600, 8
PAID = house(upkeep_per_head=1)
THRIFT = Plan(
    conditions=(Condition(Focus.TAXATION, treasury_below=5000), Condition(Focus.GROWTH, siz_below=7)),
    otherwise=FUND_GROWTH,
)
PLAGUE = effect(months=4, tax_percent=-40, growth_roll=-3, unrest_roll=-2)


def foresee(domain, months, rules=RULES, later=None, given=None):
    paying = tuple(each for each in domain.holdings.effects if each.payment)
    return forecast(Outlook(domain, 1, rules, later or rules, paying), given, months)


def lived(domain, rules, later):
    """For each copy after real closes: its SIZ, treasury, income, spending and revolts."""
    keys = [f"d{n}" for n in range(COPIES)]
    domains = {key: replace(domain, id=key) for key in keys} | {"Liege": town("Liege")}
    income, spending = dict.fromkeys(keys, 0), dict.fromkeys(keys, 0)
    for month in range(1, MONTHS + 1):
        clerk = Clerk(month, rules if month == 1 else later, SeededDice(bytes([month]) * 32))
        domains = close_month(World(domains), clerk).domains
        for key in keys:
            income[key] += clerk.tallies[key].income
            spending[key] += clerk.tallies[key].spending
    ends = [domains[key] for key in keys]
    return [(d.siz, d.treasury, income[d.id], spending[d.id], len(d.holdings.revolts)) for d in ends]


@pytest.mark.parametrize(
    ("domain", "rules", "later", "exact"),
    [
        (town(plan=cycle(GROW, CONSCRIPT, GROW, TAX), since=0), RULES, RULES, True),
        (town(plan=cycle(TAX, GROW), effects=[PLAGUE]), RULES, house(tax_per_head=2), True),
        (town(plan=cycle(TAX), effects=[tribute("Liege", 2000, months=6)]), RULES, RULES, True),
        (town(plan=cycle(GROW, CONSCRIPT, TAX), troops=300, mill=(200, 50)), PAID, PAID, True),
        (town(treasury=4000, plan=THRIFT, troops=900), RULES, house(upkeep_per_head=0.5), False),
    ],
    ids=["sequence", "plague and new rules", "tribute", "upkeep and desertion", "conditions"],
)
def test_forecasts_agree_with_real_closes(domain, rules, later, exact):
    found = foresee(domain, MONTHS, rules, later)
    last = found.by_month[-1]
    assert found.exact is exact
    assert sum(last.siz.values()) == approx(1)
    means = last.mean_siz, last.mean_treasury, last.mean_income, last.mean_spending, last.mean_revolts
    for mean, real in zip(means, zip(*lived(domain, rules, later), strict=True), strict=True):
        assert mean == approx(fmean(real), abs=4 * stdev(real) / COPIES**0.5 + 1e-9)


def treasuries(found):
    return [each.mean_treasury for each in found.by_month]


def test_upkeep_and_structures_count_exactly_when_the_dice_cannot_matter():
    found = foresee(town(treasury=1000, troops=400, mill=(50, 20)), 4, PAID)
    # In the third month 260s keep 260 of the troops, and in the fourth 30s keep 30.
    assert treasuries(found) == [630, 260, 30, 30]
    assert (found.by_month[-1].mean_spending, found.margins) == (400 + 400 + 260 + 30 + 80, None)


def test_upkeep_that_tax_always_covers_needs_no_simulation():
    found = foresee(town(plan=cycle(TAX), troops=100), 2, PAID)
    assert (treasuries(found), found.margins) == (approx([2900, 2900 + 2600 - 100]), None)


def test_a_levy_costs_its_kit_and_then_its_upkeep():
    assert treasuries(foresee(town(treasury=5000, plan=cycle(CONSCRIPT)), 2, PAID)) == approx([4370, 3740])
    price = RULES.war.kit.prices["shield"]
    given = Order(Focus.CONSCRIPTION, levy=(Muster("Guard", 10, kit=("shield",)),))
    found = foresee(town(treasury=5000), 2, PAID, given=given)
    assert treasuries(found) == approx([4990 - 10 * price, 4980 - 10 * price])


def test_pending_house_rules_count_from_the_next_month():
    found = foresee(
        town(siz=1, plan=cycle(TAX), troops=10), 3, later=house(tax_per_head=3, upkeep_per_head=2)
    )
    assert treasuries(found) == approx([100, 380, 660])
    assert "The changed house rules count from month 2 on." in found.assumptions


def test_the_open_months_order_replaces_the_first_step():
    found = foresee(town(siz=1, plan=cycle(GROW, TAX, PROSPER)), 3, given=TAX.order)
    assert treasuries(found) == approx([100, 200, 200])


def test_siz_stays_between_0_and_20():
    blessed = town(siz=19, plan=cycle(GROW), effects=[effect(growth_roll=20, unrest_roll=20)])
    assert foresee(blessed, 5).by_month[-1].siz == approx({20: 1})
    cursed = town(siz=2, plan=cycle(GROW), effects=[effect(growth_roll=-20, unrest_roll=-20)])
    last = foresee(cursed, 5).by_month[-1]
    assert (last.siz, last.mean_revolts) == (approx({0: 1}), approx(2))


def test_a_domain_out_of_play_has_no_forecast():
    with pytest.raises(Illegal, match="razed and stands still"):
        foresee(town(status=Status.RAZED), 1)


def test_a_certain_siz_has_a_chance_of_exactly_one():
    # No d20 is below SIZ 1, and with −20 none is above it.
    found = foresee(town(siz=1, plan=cycle(TAX, GROW), effects=[effect(growth_roll=-20)]), 24)
    assert [(each.siz, each.mean_siz) for each in found.by_month] == [({1: 1}, 1)] * 24


def test_no_chance_passes_one_as_a_domain_dwindles():
    found = foresee(town(siz=5, plan=cycle(TAX)), 600)
    assert max(chance for each in found.by_month for chance in each.siz.values()) <= 1
