"""What a standing plan chooses, and whose it is."""

import pytest

from domains.rules.realm.economy.orders import Focus
from domains.rules.realm.plans import Circumstances, Condition, Plan, StandingPlan
from tests.support.plans_and_effects import CONSCRIPT, FUND_GROWTH, GROW, PROSPER, TAX, close, cycle, town

THRIFT = Plan(
    conditions=(Condition(Focus.GROWTH, siz_below=8), Condition(Focus.TAXATION, treasury_below=5000))
)


def test_a_sequence_repeats_from_the_month_in_which_it_was_set():
    standing = StandingPlan(cycle(TAX, GROW, PROSPER), since=5)
    chosen = [standing.choose(month, Circumstances(5, 0))[0].order for month in range(5, 12)]
    assert chosen == [each.order for each in (TAX, GROW, PROSPER, TAX, GROW, PROSPER, TAX)]


def test_an_order_takes_the_place_of_that_months_step():
    planned = town(plan=cycle(GROW, TAX))
    after, told = close(planned, orders={"Ashford": PROSPER.order})
    assert "plan" not in told["Ashford"]
    after, told = close(after["Ashford"], month=2, faces=[20])
    assert after["Ashford"].treasury == 3000
    assert "chooses Taxation (step 2 of 2)" in told["Ashford"]


@pytest.mark.parametrize(
    ("siz", "treasury", "choice"), [(7, 0, GROW), (8, 4999, TAX), (8, 5000, PROSPER), (7, 5000, GROW)]
)
def test_the_first_condition_that_holds_decides(siz, treasury, choice):
    assert StandingPlan(THRIFT, 1).choose(1, Circumstances(siz, treasury))[0].order == choice.order


def test_a_condition_needs_all_of_its_bounds():
    band = Condition(Focus.GROWTH, siz_at_least=3, siz_below=5, treasury_at_least=100)
    assert [siz for siz in range(21) if band.holds(Circumstances(siz, 100), PROSPER)] == [3, 4]
    assert not band.holds(Circumstances(3, 99), PROSPER)


@pytest.mark.parametrize(
    ("choice", "fields", "why"),
    [
        (FUND_GROWTH, {"treasury": 2999}, "Funding costs 3,000s"),
        (CONSCRIPT, {"conscription_barred": True}, "Conscription is barred"),
        (TAX, {"siz": 0}, "At SIZ 0"),
    ],
)
def test_an_illegal_choice_turns_into_prosperity(choice, fields, why):
    planned = town(plan=cycle(choice), **fields)
    after, told = close(planned)
    assert after["Ashford"] == planned
    assert f"turns into Prosperity. {why}" in told["Ashford"]


def test_a_plan_is_put_into_words():
    assert str(THRIFT) == (
        "If SIZ is below 8, Growth; if the treasury is below 5,000s, Taxation; otherwise Prosperity."
    )
    assert str(cycle(TAX, FUND_GROWTH)) == "Taxation, then Funding with Growth, and again from the start."
    assert str(cycle(TAX)) == "Taxation every month."


@pytest.mark.parametrize(
    ("author", "former", "rulers", "stays"),
    [
        ("robin", {"robin"}, {"robin", "sam"}, True),
        ("robin", {"robin", "sam"}, {"sam"}, False),
        ("robin", {"robin"}, set(), False),
        (None, set(), {"sam"}, False),
        (None, {"robin"}, {"sam"}, False),
        (None, {"robin"}, {"robin", "sam"}, True),
        (None, {"robin"}, set(), True),
    ],
)
def test_a_plan_does_not_pass_to_strangers(author, former, rulers, stays):
    assert StandingPlan(THRIFT, 1, author).outlasts(former, rulers) is stays
