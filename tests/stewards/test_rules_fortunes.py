"""Ten years under a steward, on few runs. The benchmark `stewards` has the published figures."""

import pytest

from domains.rules.realm.domain import Revolt
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import EventTable
from tests.support.one_domain import RULES, house
from tests.support.stewards import FRONTIER, GROWTH, WEALTH, fortunes, planned

SEED = bytes(32)


def test_wealth_meets_its_figures_and_growth_ends_larger():
    wealth, growth = (fortunes(planned(goal), 40, 120, SEED) for goal in (WEALTH, GROWTH))
    assert wealth.held >= 0.97 and wealth.siz >= 7 and wealth.tax >= 450_000
    assert growth.held >= 0.97 and growth.siz >= wealth.siz + 2
    assert wealth.treasury > 10 * growth.treasury


def test_in_twenty_months_a_small_domain_outgrows_what_its_money_could_buy():
    # Funding costs 600s at SIZ 3 and 1,000s at SIZ 4, so 1,500s alone reaches SIZ 4 at best.
    found = fortunes(planned(GROWTH, siz=3, treasury=1_500, troops=0), 20, 20, SEED)
    assert found.held == 1 and found.siz > 4


def test_it_holds_the_domain_through_nothing_but_misfortune():
    blows = [
        {"tax_months": -2},
        {"siz": -1},
        {"troops": -0.25},
        {"attack": {"share": 0.1, "kit": ["spear"]}},
        {"revolt": {"share": 0.1, "disperse": True}},
        {"effect": {"name": "Plague", "months": 3, "tax_percent": -50, "unrest_roll": -2}},
    ]
    rows = (
        {"key": f"blow-{n}", "title": "A blow", "text": "It falls.", "outcomes": [it]}
        for n, it in enumerate(blows)
    )
    found = fortunes(planned(), 20, 120, SEED, FRONTIER, EventTable(map(TableEvent.model_validate, rows)))
    assert found.held >= 0.9 and found.siz >= 5 and found.treasury > 0


@pytest.mark.parametrize(
    ("start", "rules"),
    [
        ({"siz": 0, "troops": 0}, RULES),
        ({"siz": 20, "troops": 0, "treasury": 2_000_000}, RULES),
        ({"siz": 8, "troops": 0, "treasury": 40_000, "revolts": (Revolt("r", 0, 1_000),)}, RULES),
        ({"siz": 8, "troops": 0, "treasury": 50_000}, house("realm", upkeep_per_head=1)),
        ({}, house("realm", revolt_share=0.3)),
        ({}, house("realm", conscript_share=0.05, tax_per_head=2)),
    ],
)
def test_from_other_starts_it_holds_the_domain_and_gains(start, rules):
    domain = planned(**start)
    found = fortunes(domain, 6, 120, SEED, rules)
    assert (found.held, found.failed) == (1, 0)
    assert found.treasury > domain.treasury and found.siz >= 3


@pytest.mark.parametrize(
    "changes",
    [
        {"tax_per_head": 0, "funding_per_head": 0},
        {"revolt_share": 0},
        {"revolt_share": 1, "upkeep_per_head": 1_000},
        {"conscript_share": 0, "soldier_share": 0},
        {"conscript_share": 0, "soldier_share": 1, "revolts": "gm"},
        {
            "tax_per_head": 1_000,
            "conscript_share": 1,
            "populace_table": tuple(5_000_000 * n for n in range(1, 21)),
        },
    ],
)
def test_no_house_rule_fails_a_close_or_an_order(changes):
    for goal, siz, treasury in ((WEALTH, 1, 0), (WEALTH, 20, 10**15), (GROWTH, 9, 50_000)):
        assert fortunes(planned(goal, siz, treasury), 2, 10, SEED, house("realm", **changes)).failed == 0
