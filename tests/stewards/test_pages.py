"""Handing a domain to a steward and taking it back, and the richer plan's form."""

import pytest

from tests.support.reader import Reader


@pytest.fixture
def ashford(table):
    return f"{table.path}/domains/{table.ashford}"


def plan_of(table):
    return table.gm.get(f"{table.path}/plans")["items"][0]["text"]


def test_one_tap_hands_the_domain_over_and_one_takes_it_back(table, robin, gm, ashford):
    page = robin.open(ashford).submit("Steward for growth")
    assert page.path == ashford and "The steward would choose" in page.text
    assert "Steward: " in gm.open(f"{table.path}/months/1/close").text
    assert "The steward would choose" in gm.open(f"{table.path}/plans").text
    page = page.submit("Dismiss the steward")
    assert page.path == ashford and plan_of(table) is None


def test_an_absent_player_is_offered_one_and_so_is_their_gm(table, robin, gm, ashford):
    table.close()
    assert "Leave it to a steward?" not in robin.open(ashford).text
    table.close()
    stale, desk = robin.open(ashford), gm.open(table.path)
    assert "Leave it to a steward?" in stale.text and "missed two deadlines running" in desk.text
    assert "A steward runs Ashford for wealth" in desk.submit("Steward for wealth").text
    assert "it has changed to this: A steward runs" in stale.submit("Steward for growth").text
    assert "Leave it to a steward?" not in robin.open(ashford).text


def test_a_frozen_month_offers_a_player_no_buttons(table, web, ashford):
    table.close()
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Again"})
    assert "Steward for" not in Reader(web).join(table, table.robin).open(ashford).text


def test_the_gm_appoints_stewards_for_many(table, gm):
    typed = {"which": "all", "kind": "steward", "steward": "growth"}
    page = gm.open(f"{table.path}/plans").submit("Apply to these domains", typed)
    assert page.text.count("A steward runs the domain for growth.") == 2


def test_conditions_on_the_army_survive_a_forecast_and_a_second_save(table, robin, ashford):
    typed = {
        "conditions.0.revolt": "none",
        "conditions.0.chance_lost_below": "0.7",
        "conditions.0.troops_at_least": "1,000",
        "conditions.0.kit": ["sword"],
        "otherwise": "Conscription",
        "otherwise_kit": ["spear", "", "shield"],
    }
    page = robin.open(f"{ashford}/plan").submit("Forecast it first", typed)
    words = (
        "If no revolt is open and the troops at home number at least 1,000 and the chance of losing the "
        "domain by it is below 0.7%, Taxation; otherwise Conscription (levy with spear and shield)."
    )
    assert words in page.text and plan_of(table) is None
    page.submit("Set the plan").submit("Set the plan")
    assert plan_of(table) == words


def test_kit_that_does_not_fit_is_refused_and_kept_in_the_form(robin, ashford):
    typed = {"kind": "sequence", "sequence.0.order": "Conscription", "sequence.0.kit": ["club", "shield"]}
    page = robin.open(f"{ashford}/plan").submit("Set the plan", typed)
    assert page.status == 422 and "a club needs two hands" in page.submit("Set the plan").text
