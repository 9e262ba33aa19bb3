"""Effects on tax and on the rolls, and how they come and go."""

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Status
from domains.rules.realm.effects.lifecycle import with_effect
from domains.rules.realm.forecast.order_cards import cards
from domains.rules.realm.forecast.outlook import Outlook
from tests.support.plans_and_effects import GROW, RULES, TAX, close, effect, town, tribute


def month_of(domain, choice, *faces, month=1):
    after, told = close(domain, orders={domain.id: choice.order}, faces=faces, month=month)
    return after[domain.id], told[domain.id]


@pytest.mark.parametrize(("percents", "tax"), [((-50,), 1500), ((50, -20), 3900), ((-80, -80), 0)])
def test_changes_to_tax_add_up_and_stop_at_nothing(percents, tax):
    effects = [effect(f"E{n}", tax_percent=each) for n, each in enumerate(percents)]
    assert month_of(town(treasury=10, effects=effects), TAX, 20)[0].treasury == 10 + tax


def test_the_growth_roll_is_changed_after_disadvantage():
    sick = town(effects=[effect(growth_roll=-2)], growth_disadvantage=True)
    after, told = month_of(sick, GROW, 19, 7, 20)
    assert after.siz == 5
    assert "keeping 7 (−2 for Plague), making 5, not above SIZ 5" in told
    assert month_of(sick, GROW, 19, 8, 20)[0].siz == 6


@pytest.mark.parametrize(("change", "roll", "siz"), [(2, 3, 5), (2, 2, 4), (-3, 7, 4), (-3, 8, 5)])
def test_more_on_the_unrest_roll_is_calmer(change, roll, siz):
    assert month_of(town(effects=[effect(unrest_roll=change)]), TAX, roll)[0].siz == siz


def test_no_effect_takes_siz_past_20_or_below_0():
    assert month_of(town(siz=20, effects=[effect(growth_roll=20)]), GROW, 20, 20)[0].siz == 20
    after, told = month_of(town(siz=0, effects=[effect(growth_roll=-20, unrest_roll=-20)]), GROW, 20, 1)
    assert (after.siz, after.holdings.revolts) == (0, ())
    assert "nobody to revolt" in told


def test_the_odds_count_effects():
    sick = town(effects=[effect(tax_percent=-10, growth_roll=-5, unrest_roll=-2)])
    tax, growth, *_ = cards(Outlook(sick, 1, RULES, RULES), None)
    assert (tax.income, tax.unrest_chance) == (2700, 0.3)
    assert (growth.growth_chance, growth.unrest_chance) == (0.5, 0.325)


def test_an_effect_counts_in_its_last_month_and_then_goes():
    after, _ = month_of(town(effects=[effect(months=2, tax_percent=-50)]), TAX, 20)
    after, told = month_of(after, TAX, 20, month=2)
    assert (after.treasury, after.holdings.effects) == (3000, ())
    assert "Plague has run its course." in told


def test_its_months_pass_while_the_domain_is_out_of_play():
    after, _ = close(town(effects=[effect(months=1, tax_percent=5)], status=Status.USURPED))
    assert after["Ashford"].holdings.effects == ()


def test_a_domain_cannot_pay_itself_or_bear_more_than_20_effects():
    with pytest.raises(Illegal, match="cannot pay itself"):
        with_effect(town(), tribute("Ashford", 1))
    with pytest.raises(Illegal, match="at most 20 effects"):
        with_effect(town(effects=[effect()] * 20), effect())
