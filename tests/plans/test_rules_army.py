"""Conditions on revolts, troops and risk, levies with kit, and the forecast of such plans."""

from dataclasses import replace

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Revolt
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.effects.terms import Effect, Payment
from domains.rules.realm.forecast.forecast import forecast, forecast_plan
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.marches.state import Aim, March, MarchStage
from domains.rules.realm.plans import Choice, Condition, Plan, StandingPlan
from domains.rules.realm.stewards.intent import intent_of
from tests.support.one_domain import RULES, OneDomain
from tests.support.stewards import WEALTH, fortunes, planned

TAX = Choice(Focus.TAXATION)
OPEN = {"revolts": (Revolt("r", 0, 300),)}
AWAY = {"marches": (March("m", "d2", Aim.RAID, ("u1",), stage=MarchStage.OUTBOUND, travel=2, due=2),)}
ARMED = Plan(sequence=(Choice(Focus.CONSCRIPTION, kit=("spear", "shield")),))


def ahead(domain, **more):
    return Outlook(domain, 1, RULES, RULES, **more)


@pytest.mark.parametrize(
    ("bounds", "held", "holds"),
    [
        ({"revolt": True}, OPEN, True),
        ({"revolt": True}, {}, False),
        ({"revolt": False}, {}, True),
        ({"troops_at_least": 630}, {}, True),
        ({"troops_below": 630}, {}, False),
        ({"troops_below": 1}, AWAY, True),
        # With no troops at SIZ 5, Growth loses the domain 23.75% of the time, and Taxation 20%.
        ({"chance_lost_below": 0.24}, {"troops": 0}, True),
        ({"chance_lost_below": 0.23}, {"troops": 0}, False),
        ({"chance_lost_at_least": 0.2}, {"troops": 0}, True),
        ({"chance_lost_at_least": 0.21}, {"troops": 0}, False),
        ({"chance_lost_at_least": 1.0}, {"troops": 0, **OPEN}, True),
        ({"chance_lost_below": 0.001}, {"troops": 5_000}, True),
    ],
)
def test_a_condition_asks_about_the_army(bounds, held, holds):
    plan = Plan(conditions=(Condition(Focus.GROWTH, **bounds),), otherwise=TAX)
    assert intent_of(planned(plan, **held), 1, RULES).order.focus is (
        Focus.GROWTH if holds else Focus.TAXATION
    )


def test_a_levy_has_its_kit_as_far_as_the_treasury_reaches():
    state = OneDomain(9_100, plan=StandingPlan(ARMED, 1))
    state.close()
    assert [(each.count, each.kit) for each in state.domain.holdings.units] == [
        (600, ("spear", "shield")),
        (30, ()),
    ]
    assert state.treasury == 100
    assert str(ARMED) == "Conscription (levy with spear and shield) every month."


def test_only_a_levy_has_kit_and_it_must_fit():
    with pytest.raises(Illegal, match="Only a levy has kit"):
        Choice(Focus.GROWTH, kit=("spear",))
    with pytest.raises(Illegal, match="needs two hands"):
        forecast_plan(
            ahead(planned()), Plan(sequence=(Choice(Focus.CONSCRIPTION, kit=("club", "shield")),)), 1
        )


def test_the_forecast_pays_for_the_levys_kit():
    assert forecast(ahead(planned(ARMED, treasury=9_450)), None, 1).by_month[0].mean_spending == 630 * 15


def test_a_rehearsed_forecast_agrees_with_the_worked_figures():
    """The condition never holds, so this is Taxation with no troops."""
    plan = Plan(conditions=(Condition(Focus.GROWTH, troops_at_least=1),), otherwise=TAX)
    found = forecast(ahead(planned(plan, troops=0)), None, 12)
    last, margins = found.by_month[-1], found.margins
    assert last.mean_income == pytest.approx(19_844.27, abs=1.5 * margins.mean_income)
    assert last.mean_siz == pytest.approx(3.1614, abs=1.5 * margins.mean_siz)
    assert found.lost.chance == pytest.approx(0.931, abs=1.5 * found.lost.margin)
    assert not found.exact and "400 trials of the close's own rules" in found.assumptions[0]


def test_a_forecast_counts_the_order_the_payments_and_the_march():
    paid = Effect("e", "Tribute", 1, 1, payment=Payment("d2", 700))
    got = replace(paid, last_month=9, payment=Payment("d1", 50))
    resting = Plan(conditions=(Condition(Focus.FUNDING, Focus.PROSPERITY, troops_at_least=1),))
    outlook = ahead(
        planned(resting, siz=1, treasury=900, effects=(paid,), **AWAY), paying=(paid,), receiving=(got,)
    )
    months = forecast(outlook, Order(Focus.TAXATION), 5).by_month
    # The troops are home for the fifth close, which is the first to pay for Funding.
    assert [each.mean_treasury for each in months] == [350, 400, 450, 500, 450]


def test_a_stewards_forecast_agrees_with_real_closes():
    domain = planned(WEALTH, siz=9, treasury=20_000, troops=6_600)
    found, real = forecast(ahead(domain), None, 12), fortunes(domain, 400, 12, bytes([3]) * 32)
    assert found.by_month[-1].mean_treasury == pytest.approx(
        real.treasury, abs=2 * found.margins.mean_treasury
    )
    assert found.plan == "A steward runs the domain for wealth." and found.lost.chance < 0.02
