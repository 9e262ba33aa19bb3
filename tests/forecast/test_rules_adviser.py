"""The adviser against brute force: every order, on every fall of the dice, through whole closes."""

from collections import Counter
from functools import cache

import pytest
from pytest import approx

from domains.rules.base.refusal import Illegal
from domains.rules.realm.economy.chances import falls
from domains.rules.realm.economy.focus import check_order
from domains.rules.realm.economy.orders import ALL_ORDERS, Focus, Order
from domains.rules.realm.forecast import adviser, adviser_choices, later_risks
from domains.rules.realm.forecast.adviser import Goal, advise
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.month import close_month
from domains.rules.realm.world import World
from tests.support.plans_and_effects import RULES, effect, house, town, tribute

PAID = house(upkeep_per_head=1)


@pytest.fixture(autouse=True)
def no_risk_is_too_great(monkeypatch):
    """These are the sums of the best play. test_rules_risk.py holds what the adviser makes of the risk."""
    for module in (adviser, later_risks):
        monkeypatch.setattr(module, "TOO_RISKY", 2)


def whole_close(domain, order, clerk):
    # Desertion finds units by id, so those of one levy need different ones.
    clerk.new_id = lambda domain, kind: f"{kind} {domain.troops}"
    after = close_month(
        World({domain.id: domain, "Liege": town("Liege")}, {domain.id: order}), clerk
    ).domains[domain.id]
    return after.with_holdings(revolts=())


def brute_force(domain, goal, rules, later):
    """Each open order's score: shillings, or minus the months to the SIZ."""

    def scores(domain, month):
        found, in_force = {}, rules if month == 1 else later
        for order in ALL_ORDERS:
            try:
                check_order(domain, order, in_force)
            except Illegal:
                continue
            if month > 1 and order.work is Focus.CONSCRIPTION:
                continue
            ends, risky = Counter(), False
            for end, tally, ways in falls(whole_close, domain, order, month, in_force):
                ends[end] += 1 / ways
                risky |= bool(tally.rebels)
            if not (goal.safe and risky):
                found[order] = sum(p * best(end, month + 1) for end, p in ends.items()) - bool(goal.siz)
        return found

    @cache
    def best(domain, month):
        if goal.siz and domain.siz >= goal.siz:
            return 0
        if month > goal.months:
            return -1 if goal.siz else domain.treasury
        return max(scores(domain, month).values())

    return scores(domain, 1)


def advice_for(domain, goal, rules=RULES, later=None):
    paying = tuple(each for each in domain.holdings.effects if each.payment)
    return advise(Outlook(domain, 1, rules, later or rules, paying), goal)


@pytest.mark.parametrize(
    ("domain", "goal", "rules", "later"),
    [
        (town(siz=1, treasury=50), Goal(3), RULES, RULES),
        (town(treasury=3000), Goal(2, safe=True), RULES, house(funding_per_head=0.5)),
        (town(treasury=3000), Goal(2, siz=7), RULES, RULES),
        (town(treasury=6500), Goal(3, siz=6, safe=True), RULES, RULES),
        (town(effects=[tribute("Liege", 2000), effect(months=1, tax_percent=-50)]), Goal(2), RULES, RULES),
        (town(treasury=3100, troops=200, mill=(80, 30)), Goal(2), PAID, PAID),
        (town(troops=2000), Goal(2), PAID, PAID),
    ],
    ids=["money", "safe money", "siz", "safe siz", "effects", "upkeep", "desertion now"],
)
def test_the_adviser_agrees_with_brute_force(domain, goal, rules, later):
    advice, truth = advice_for(domain, goal, rules, later), brute_force(domain, goal, rules, later)
    scores = {
        Order(each.focus, each.extra_focus): -each.mean_months if goal.siz else each.mean_treasury
        for each in (advice.best, *advice.runners_up)
    }
    assert advice.exact
    assert scores == approx(truth)
    assert truth[Order(advice.best.focus, advice.best.extra_focus)] == approx(max(truth.values()))


def test_the_adviser_says_when_later_desertion_makes_it_inexact():
    advice = advice_for(town(treasury=300, troops=200), Goal(3), PAID)
    assert not advice.exact
    assert any("desert after this month" in each for each in advice.assumptions)


def test_the_grid_comes_close_to_following_every_treasury(monkeypatch):
    domain, goal = town(treasury=5000), Goal(18)
    rough = advice_for(domain, goal)
    monkeypatch.setattr(adviser_choices, "MOST_EXACT_TREASURIES", 10**6)
    fine = advice_for(domain, goal)
    assert (rough.exact, fine.exact) == (False, True)
    assert rough.best.focus == fine.best.focus
    assert rough.best.mean_treasury == approx(fine.best.mean_treasury, rel=0.005)


def test_a_siz_that_is_reached_or_out_of_reach_is_said_to_be():
    with pytest.raises(Illegal, match="already has SIZ 5"):
        advice_for(town(), Goal(12, siz=5))
    best = advice_for(town(), Goal(2, siz=8)).best
    assert (best.focus, best.chance) == (Focus.PROSPERITY, 0)
    assert "out of reach within 2 months" in best.text
