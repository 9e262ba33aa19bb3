"""Forms take sums and shares as the pages write them."""

import pytest


@pytest.mark.parametrize(("typed", "left"), [("12g 50s", 6250), ("−2g", 4800), ("1 guilder, 20p", 5102)])
def test_money_can_be_typed_in_coins(table, gm, ashford, typed, left):
    gm.open(f"{ashford}/gm").submit("Money").submit("Make it happen", {"outcomes.0.money": typed})
    assert table.books(table.ashford)["treasury"] == left


@pytest.mark.parametrize("typed", ["5p", "10%", "12 geese", "-2g"])
def test_what_is_no_sum_to_send_is_refused(table, robin, ashford, typed):
    page = robin.open(f"{ashford}/treasury").submit("Send", {"to": table.saltmarch, "amount": typed})
    assert (page.status, table.books(table.ashford)["treasury"]) == (422, 5000)


def test_only_money_is_counted_in_guilders(robin, ashford):
    assert (
        "Give a whole number" in robin.open(f"{ashford}/forecast").submit("Look ahead", {"months": "1g"}).text
    )


def test_house_rules_take_percentages_for_shares_and_coins_for_prices(table, gm):
    table.order(table.ashford, "prosperity")
    form = gm.open(f"{table.path}/house-rules")
    assert form.submit("Save the house rules", {"rules.tax_per_head": "50%"}).status == 422
    assert form.submit("Save the house rules", {"rules.revolt_share": "101%"}).status == 422
    typed = {"revolt_share": "7%", "resale_share": "12.5 %", "crew_wage": "1g 5s"}
    form.submit("Save the house rules", {f"rules.{name}": text for name, text in typed.items()})
    rules = table.gm.get(f"{table.path}/house-rules")["rules"]
    pending = {each["name"]: each["pending"] for each in rules if each["pending"] is not None}
    assert pending == {"revolt_share": 0.07, "resale_share": 0.125, "crew_wage": 105}


def test_a_percentage_may_have_its_sign(table, gm):
    typed = {"name": "Plague", "months": "3", "tax_percent": "−50%", "which": "all"}
    assert "Plague Tax −50%" in gm.open(f"{table.path}/effects").submit("Begin the effect", typed).text
