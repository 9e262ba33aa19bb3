"""Plans, effects, forecasts and advice, as a table meets them."""

import pytest
from pytest import approx

from tests.support.armies import enlist


def test_forecasts_give_the_worked_figures(table):
    def ask(query):
        return table.robin.get(f"/domains/{table.ashford}/forecast?{query}")

    assert ask("focus=growth&months=1")["siz"] == approx({"4": 0.05, "5": 0.3875, "6": 0.5625})
    assert ask("focus=growth&months=12")["mean_siz"] == approx(8.7216, abs=5e-5)
    assert ask("focus=growth&months=120")["mean_siz"] == approx(10.2564, abs=5e-5)
    taxed = ask("focus=taxation&months=12")
    assert taxed["mean_income"] == approx(19_844.27, abs=5e-3)
    assert taxed["mean_siz"] == approx(3.1614, abs=5e-5)


def test_funding_is_simulated_and_stops_when_the_money_does(table):
    found = table.robin.get(f"/domains/{table.ashford}/forecast?focus=funding&extra_focus=growth")
    assert not found["exact"]
    assert found["mean_treasury"] == approx(2000)
    assert found["mean_siz"] == approx(5.75, abs=2 * found["margins"]["mean_siz"])


def test_a_plan_is_secret_and_chooses_only_without_an_order(table):
    plan = {"conditions": [{"focus": "taxation", "treasury_below": 6000}]}
    table.gm.put(f"{table.path}/plans", {"domain_ids": [table.ashford, table.saltmarch], "plan": plan})
    for secret in ("plan", "forecast", "advice"):
        table.sam.get(f"/domains/{table.ashford}/{secret}", expect=403)
    table.order(table.saltmarch, "prosperity")
    table.close()
    assert [row["focus"] for row in table.gm.csv(f"{table.path}/history.csv")] == ["taxation", "prosperity"]
    assert "the standing plan chooses Taxation (the treasury is below 6,000s)" in table.report(table.ashford)


def test_an_effect_counts_in_options_forecasts_and_closes_until_it_ends(table):
    path, payment = f"/domains/{table.ashford}", {"to": table.saltmarch, "amount": 7000}
    table.gm.post(f"{path}/effects", {"name": "Defeat", "months": 1, "tax_percent": -50, "payment": payment})
    assert table.robin.get(f"{path}/options")["options"][0]["income"] == 1500
    assert table.robin.get(f"{path}/forecast?focus=taxation&months=1")["mean_spending"] == approx(6500)
    (seen,) = table.sam.get(f"/domains/{table.saltmarch}/effects")["items"]
    assert (seen["payment"], seen["tax_percent"]) == (7000, 0)
    table.order(table.ashford, "taxation")
    table.close()
    assert [table.books(each)["treasury"] for each in (table.ashford, table.saltmarch)] == [0, 11_500]
    assert table.gm.get(f"{table.path}/effects")["items"] == []
    table.assert_ledgers_balance()


def test_advice_for_short_horizons(table):
    def best(query):
        return table.robin.get(f"/domains/{table.ashford}/advice?{query}")["best"]

    table.gm.post(
        f"/domains/{table.ashford}/units",
        {"name": "Host", "count": 50_000, "kit": ["spear"], "reason": "A muster"},
    )
    money = best("months=2")
    assert (money["focus"], money["mean_treasury"]) == ("taxation", approx(8000 + 0.8 * 3000 + 0.2 * 1000))
    safe = best("goal=siz&siz=6&risk=none&months=3")
    assert (safe["focus"], safe["extra_focus"], safe["chance"]) == ("funding", "growth", approx(0.75))


def test_a_plan_is_tried_without_being_set(table):
    path, plan = f"/domains/{table.ashford}", {"sequence": [{"focus": "growth"}]}
    found = table.robin.post(f"{path}/forecast", {"plan": plan})
    assert (found["plan"], found["mean_siz"]) == ("Growth every month.", approx(8.7216, abs=5e-5))
    assert table.robin.get(f"{path}/plan")["plan"] is None


def test_with_no_focus_the_order_comes_first_and_then_the_standing_plan(table):
    table.robin.put(f"/domains/{table.ashford}/plan", {"sequence": [{"focus": "growth"}]})
    table.order(table.ashford, "prosperity")
    first, second = table.robin.get(f"/domains/{table.ashford}/forecast?months=2")["by_month"]
    assert (first["siz"], second["siz"]) == (approx({"5": 1}), approx({"4": 0.05, "5": 0.3875, "6": 0.5625}))


def test_a_forecast_takes_up_house_rules_that_are_still_to_come(table):
    table.order(table.ashford, "prosperity")
    hamlet = table.domain("Hamlet", siz=1, treasury=0)
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"tax_per_head": 2}})
    found = table.gm.get(f"/domains/{hamlet}/forecast?focus=taxation&months=2")
    assert found["mean_treasury"] == approx(100 + 200)


def test_payments_are_foreseen_only_while_both_parties_are_in_play(table):
    payment = {"to": table.saltmarch, "amount": 100}
    table.gm.post(f"/domains/{table.ashford}/effects", {"name": "Toll", "months": 3, "payment": payment})
    path = f"/domains/{table.saltmarch}/forecast"
    assert table.sam.get(path)["mean_treasury"] == approx(5300)
    table.gm.patch(f"/domains/{table.ashford}", {"status": "razed", "reason": "Fire"})
    assert table.sam.get(path)["mean_treasury"] == approx(5000)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("forecast?months=601", "600"),
        ("forecast?focus=plunder", "focus"),
        ("forecast?focus=funding", "needs an extra focus"),
        ("forecast?extra_focus=growth", "goes with focus=funding"),
        ("advice?goal=siz", "go together"),
        ("advice?goal=siz&siz=5", "already has SIZ 5"),
    ],
)
def test_a_faulty_question_is_refused_with_its_cause(table, query, cause):
    assert cause in table.robin.get(f"/domains/{table.ashford}/{query}", expect=422)["detail"]


@pytest.mark.parametrize(
    ("treasury", "spending", "left", "troops"),
    [
        # The payment, 50 troops at 2s and the abbey's upkeep.
        (2000, 200 + 100 + 30, 1740, 50),
        # The abbey's income is too late for the troops, and in time for its own upkeep.
        (240, 200 + 40 + 30, 40, 20),
        (150, 150 + 30, 40, 0),
    ],
)
def test_the_dues_that_are_foreseen_are_those_that_the_close_takes(table, treasury, spending, left, troops):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"upkeep_per_head": 2}})
    domain = table.domain("Highmoor", treasury=treasury)
    path, payment = f"/domains/{domain}", {"to": table.saltmarch, "amount": 200}
    enlist(table, domain, 50)
    table.gm.post(f"{path}/effects", {"name": "Defeat", "months": 1, "payment": payment})
    abbey = table.gm.post(f"{path}/structures", {"structure": "abbey", "reason": "A bequest"})["id"]
    table.gm.put(f"{path}/projects/{abbey}/yield", {"income": 70, "upkeep": 30, "reason": "Tithes"})
    found = table.gm.get(f"{path}/forecast?focus=prosperity&months=1")
    table.order(domain, "prosperity")
    table.close()
    books = table.books(domain)
    assert (found["mean_spending"], found["mean_treasury"]) == approx((spending, left))
    assert (books["treasury"], books["troops"]) == (left, troops)
