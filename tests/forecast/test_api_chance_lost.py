"""Forecasts, advice, order cards and plans say how likely they are to lose the domain."""

import json
import re
from math import sqrt
from pathlib import Path
from unittest.mock import Mock

import pytest
from pytest import approx

from domains.rules.realm.forecast import order_cards, plan_risks
from tests.support.armies import enlist, stir_up

MANUAL = (Path(__file__).parents[2] / "docs/calls.md").read_text(encoding="utf-8")
SAFE_PLANS = MANUAL.partition("## Plans and forecasts")[2].partition("\n## ")[0]
EXAMPLES = [json.loads(each) for each in re.findall(r"(?s)```json\n(.*?)```", SAFE_PLANS)]
RECKLESS = {
    "conditions": [{"siz_below": 8, "focus": "growth"}, {"treasury_below": 5000, "focus": "taxation"}]
}


def garrisoned(table, count):
    """Domains of SIZ 5, each with a levy of 600 conscripts and 30 soldiers."""
    ids = [table.domain(f"Shire {n}") for n in range(count)]
    for each in ids:
        enlist(table, each, 600, "Levy", kit=())
        enlist(table, each, 30, "Guard", kit=(), tier="soldier")
    return ids


def usurped(table):
    return sum(each["status"] == "usurped" for each in table.gm.get(f"{table.path}/domains")["items"])


def cards(table, domain_id):
    found = table.gm.get(f"/domains/{domain_id}/options")["options"]
    return {
        (each["extra_focus"] and f"funded {each['extra_focus']}") or each["focus"]: each for each in found
    }


def test_without_troops_the_chance_is_that_of_any_revolt(table):
    realm = table.domain("Realm", siz=19)
    found = table.gm.get(f"/domains/{realm}/forecast?focus=taxation&months=24")
    # A d20 is below 19 in 18 cases of 20.
    assert [each["chance_lost"] for each in found["by_month"][:2]] == approx([0.9, 0.99])
    assert (found["chance_lost"], found["chance_lost_margin"]) == (approx(1), 0)


def test_the_adviser_does_not_lead_a_weak_domain_into_a_revolt(table):
    town = table.domain("Town", siz=7)
    enlist(table, town, 25)
    advice = table.gm.get(f"/domains/{town}/advice")
    counsel = {each["focus"]: each for each in (advice["best"], *advice["runners_up"])}
    assert advice["best"]["focus"] != "growth"
    # In the first month alone, Growth stirs up 750 or 1,000 rebels with 0.35 × 0.3 + 0.65 × 0.35.
    assert counsel["growth"]["chance_lost"] > 0.33
    assert counsel["taxation"]["chance_lost"] > 0.3
    assert counsel["prosperity"]["chance_lost"] == 0
    bearable = [each for each in counsel.values() if each["chance_lost"] < 0.1]
    assert advice["best"] == max(bearable, key=lambda each: each["mean_treasury"])


def test_where_every_order_is_too_risky_the_safest_is_best(table):
    # A levy of 210 at SIZ 4 is all that can meet the 300 rebels.
    stir_up(table, table.ashford)
    advice = table.robin.get(f"/domains/{table.ashford}/advice")
    others = {each["chance_lost"] for each in advice["runners_up"] if "Conscription" not in each["text"]}
    assert "conscription" in (advice["best"]["focus"], advice["best"]["extra_focus"])
    assert 0.1 < advice["best"]["chance_lost"] < 1
    assert others == {1}


def test_a_card_has_the_chance_of_losing_the_domain_by_its_order(table):
    bare = cards(table, table.ashford)
    assert [bare[each]["chance_lost"] for each in ("taxation", "growth", "prosperity")] == [0.2, 0.2375, 0]
    assert bare["taxation"]["chance_lost_margin"] == 0
    # Its own levy of 630 would meet 100 rebels.
    assert bare["conscription"]["chance_lost"] < 0.01
    enlist(table, table.ashford, 5000)
    assert cards(table, table.ashford)["taxation"]["chance_lost"] < 0.01


def test_a_card_counts_the_open_revolt_and_the_levy_as_it_was_ordered(table):
    stir_up(table, table.ashford)
    whole = cards(table, table.ashford)
    assert whole["prosperity"]["chance_lost"] == 1
    table.order(table.ashford, "conscription", levy=[{"name": "Spears", "count": 200, "kit": ["spear"]}])
    armed = cards(table, table.ashford)["conscription"]["chance_lost"]
    assert 0 < armed < whole["conscription"]["chance_lost"] < 1


def test_funding_that_gains_nothing_is_marked(table):
    idle = [name for name, card in cards(table, table.ashford).items() if card["gains_nothing"]]
    assert idle == ["funded taxation", "funded prosperity"]
    table.gm.post(f"/domains/{table.ashford}/effects", {"name": "Harvest", "months": 1, "tax_percent": 10})
    assert not cards(table, table.ashford)["funded taxation"]["gains_nothing"]


def test_setting_a_plan_gives_the_chance_that_real_closes_then_bear_out(table):
    ids = garrisoned(table, 40)
    one = table.gm.put(f"/domains/{ids[0]}/plan", RECKLESS)
    made = table.gm.put(f"{table.path}/plans", {"domain_ids": ids, "plan": RECKLESS})
    chance = one["chance_lost"]
    assert (made["foreseen"], made["at_risk"], made["chance_lost"]) == (40, 40, chance)
    assert made["mean_lost"] == approx(40 * chance)
    listed = table.gm.get(f"{table.path}/plans")["items"]
    assert [each["chance_lost"] for each in listed] == [None, None] + [chance] * 40
    for _ in range(25):
        table.close()
    assert usurped(table) > 10
    assert usurped(table) == approx(40 * chance, abs=1 + 5 * sqrt(40 * chance * (1 - chance)))


def test_a_plans_chance_is_worked_out_again_only_after_a_change(table, monkeypatch):
    path, asked = f"/domains/{table.ashford}/plan", Mock(wraps=plan_risks.risk_as_planned)
    monkeypatch.setattr(plan_risks, "risk_as_planned", asked)
    table.robin.put(path, {"sequence": [{"focus": "taxation"}]})
    bare, calls = table.robin.get(path)["chance_lost"], asked.call_count
    assert (table.robin.get(path)["chance_lost"], asked.call_count) == (bare, calls)
    assert bare == approx(1 - 0.8**24)
    enlist(table, table.ashford, 50_000)
    assert table.robin.get(path)["chance_lost"] < 0.01


def test_the_cards_are_worked_out_again_only_after_a_change(table, monkeypatch):
    monkeypatch.setattr(order_cards, "Moves", worked_out := Mock(wraps=order_cards.Moves))
    bare, calls = cards(table, table.ashford), worked_out.call_count
    assert (cards(table, table.ashford), worked_out.call_count) == (bare, calls)
    assert bare["taxation"]["chance_lost"] == 0.2
    enlist(table, table.ashford, 50_000)
    assert cards(table, table.ashford)["taxation"]["chance_lost"] < 0.01


@pytest.mark.parametrize("plan", EXAMPLES)
def test_the_manuals_plans_cannot_lose_even_a_domain_without_troops(table, plan):
    assert table.robin.put(f"/domains/{table.ashford}/plan", plan)["chance_lost"] == 0
    for _ in range(3):
        table.close()
    assert {row["unrest_roll"] for row in table.gm.csv(f"{table.path}/history.csv")} == {""}


def test_a_forecast_names_the_order_that_it_starts_with(table):
    table.order(table.ashford, "taxation")
    words = table.robin.get(f"/domains/{table.ashford}/forecast")["plan"]
    assert words == "Taxation in month 1, as ordered. After that: Prosperity, the default focus, every month."


def test_an_order_that_the_close_would_not_carry_out_has_a_warning(table):
    def warning():
        listed, *_ = table.gm.get(f"{table.path}/months/1/orders")["items"]
        assert listed["order"] == table.robin.get(f"/domains/{table.ashford}/orders/1")
        return listed["order"]["warning"]

    table.order(table.ashford, "funding", extra_focus="growth")
    assert warning() is None
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 2999, "reason": "A fine"})
    assert "turns into Prosperity. Funding costs 3,000s, and the treasury holds 2,999s." in warning()
    levy = [{"name": "Spears", "count": 299, "kit": ["spear"]}, {"name": "Axes", "count": 1, "kit": ["axe"]}]
    table.order(table.ashford, "conscription", levy=levy)
    assert "the unit Axes musters unarmed. The levy's kit costs 3,000s" in warning()
    table.close()
    assert "the unit Axes musters, 1 conscript, unarmed" in table.report(table.ashford)


def test_a_plan_is_not_replaced_unseen(table):
    path, growth = f"/domains/{table.ashford}/plan", {"sequence": [{"focus": "growth"}]}
    shown = {"Margrave-Shown": json.dumps({"plan": table.robin.put(path, RECKLESS)["plan"]})}
    table.gm.put(path, growth, headers=shown)
    assert (
        "changed to this: Growth every month."
        in table.robin.delete(path, headers=shown, expect=409)["detail"]
    )
    table.robin.put(path, growth, headers=shown)
