"""Forecasts and stewards count tribute."""

import pytest

from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.forecast.forecast import forecast
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.stewards.danger import Danger
from domains.rules.realm.stewards.doctrine import doctrine_for
from domains.rules.realm.treaties.terms import Owed
from tests.support.plans_and_effects import RULES, effect, town
from tests.support.treaties import bind, paying


def foreseen(member, domain_id, months, focus="prosperity"):
    return member.get(f"/domains/{domain_id}/forecast?months={months}&focus={focus}")


def test_both_sides_foresee_what_the_closes_then_pay(table):
    bind(table, table.ashford, table.saltmarch, paying(percent=10), months=2)
    bind(table, table.ashford, table.saltmarch, paying(amount=7))
    payer, payee = foreseen(table.robin, table.ashford, 3), foreseen(table.sam, table.saltmarch, 3)
    table.gm.post(f"{table.path}/skips", {"months": 3})
    assert payer["mean_treasury"] == table.books(table.ashford)["treasury"] == 5000 - 621
    assert payee["mean_treasury"] == table.books(table.saltmarch)["treasury"] == 5000 + 621


def test_a_forecast_tells_nothing_of_the_payers_books_or_a_hidden_payers_siz(table):
    bind(table, table.ashford, table.saltmarch, paying(percent=10))
    table.gm.post(f"/domains/{table.ashford}/effects", {"name": "Gold", "months": 9, "tax_percent": 50})
    bind(table, table.domain("Lair", hidden=True), table.saltmarch, paying(percent=10))
    assert foreseen(table.sam, table.saltmarch, 1)["mean_income"] == 300


def test_a_share_follows_the_siz_that_each_month_begins_with():
    sure = effect(growth_roll=20, unrest_roll=20)
    domain = town(treasury=10**6, effects=[sure]).with_holdings(tributes=(Owed("Liege", 0, 10, 1, None),))
    found = forecast(Outlook(domain, 1, RULES, RULES), Order(Focus.GROWTH), 2)
    taxes = [RULES.realm.populace(siz) * RULES.realm.tax_per_head for siz in (5, 6)]
    assert found.by_month[-1].mean_spending == pytest.approx(sum(taxes) / 10)


def test_the_adviser_counts_the_tribute(table):
    def best():
        return table.robin.get(f"/domains/{table.ashford}/advice?months=3")["best"]["mean_treasury"]

    free = best()
    bind(table, table.ashford, table.saltmarch, paying(amount=100))
    assert best() == pytest.approx(free - 300)


def test_a_steward_keeps_back_what_is_owed():
    debts = Owed("Liege", 50, 0, 1, None), Owed("Liege", 0, 10, 1, None), Owed("Liege", 9, 0, 1, 1)
    assert Danger(town().with_holdings(tributes=debts), 2, doctrine_for(RULES)).owed == 350


def test_a_stewards_intent_and_its_deed_leave_the_tribute_unspent(table):
    home, plan = table.ashford, f"/domains/{table.ashford}/plan"
    table.gm.post(f"/domains/{home}/units", {"name": "Mob", "count": 630, "kit": [], "reason": "Levy"})
    assert "Funding" in table.robin.put(plan, {"steward": "wealth"})["intent"]
    bind(table, home, table.saltmarch, paying(amount=5000))
    assert "Funding" not in table.robin.get(plan)["intent"]
    table.close()
    assert table.books(table.saltmarch)["treasury"] == 10_000
