import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.calendar import Calendar, CalendarMonth
from domains.rules.realm.construction import projects
from domains.rules.realm.construction.rules import Fixed
from domains.rules.realm.construction.state import Date, ProjectStage
from domains.rules.realm.construction.timeline import due_at_close
from tests.support.one_domain import RULES, OneDomain

OWN = {"mill": Fixed(gold=100, days=30, income=40), "shrine": Fixed(gold=100, days=30, upkeep=70)}


def with_months(*lengths):
    months = tuple(CalendarMonth(name="Moon", days=days) for days in lengths)
    return RULES.model_copy(update={"calendar": Calendar(months=months)})


@pytest.mark.parametrize(
    ("order", "price", "wages", "end"),
    [
        (("tower",), 5000, [], Date(4, 10)),
        (("small keep", "stone", None, 5), 10_000, [1072, 1071, 1072, 1071, 714], Date(5, 20)),
        (("gatehouse", "wood"), 1000, [100], Date(1, 14)),
    ],
)
def test_the_worked_figures(order, price, wages, end):
    town = OneDomain()
    project = town.build(*order)
    assert (town.booked(), town.ends) == ([-price], {project: end})
    town.close(end.month + 1)
    assert town.booked("wages") == [-amount for amount in wages]
    assert (town.project(project).finished, town.treasury) == (end, 20_000 - price - sum(wages))


def test_months_are_as_long_as_the_calendar_says():
    town = OneDomain(rules=with_months(28, 5, 40))
    tower = town.build("tower")
    assert town.ends[tower] == Date(4, 27)
    assert "finished on day 27" in town.close(4)


def test_a_project_stalls_for_the_whole_month_that_it_cannot_pay():
    town = OneDomain(10_000 + 1071)
    keep = town.build("small keep", "stone", crews=5)
    assert "stalls for want of wages: it needs 1,072s" in town.close()
    assert (town.project(keep).stage, town.project(keep).done, town.treasury) == (
        ProjectStage.STALLED,
        0,
        1071,
    )
    assert town.ends[keep] == Date(6, 20)
    town.do(projects.set_crews, town.project(keep), 4)
    town.close()
    assert (town.project(keep).stage, town.project(keep).done, town.treasury) == (
        ProjectStage.BUILDING,
        120,
        213,
    )


def test_older_projects_are_paid_first():
    town = OneDomain(2000 + 150)
    older, newer = town.build("gatehouse"), town.build("big tower")
    town.close()
    assert [town.project(each).stage for each in (older, newer)] == [
        ProjectStage.FINISHED,
        ProjectStage.STALLED,
    ]


def test_a_queued_project_is_paid_for_and_starts_on_the_day_after():
    town = OneDomain()
    second = town.build("small tower", after=town.build("gatehouse"))
    assert town.treasury == 19_000
    town.close()
    assert (town.project(second).started, town.project(second).finished) == (Date(1, 15), Date(1, 21))
    assert town.booked() == [-1000, -100, -500, -50]


def test_after_a_months_last_day_the_next_project_starts_in_the_next_month():
    town = OneDomain()
    second = town.build("hovel", after=town.build("hovel"))
    town.close()
    assert town.treasury == 19_000
    town.close()
    assert (town.project(second).started, town.project(second).finished) == (Date(2, 1), Date(2, 30))


def test_a_queued_project_waits_until_its_price_can_be_paid():
    town = OneDomain(1100)
    hovel = town.build("hovel", after=town.build("gatehouse"))
    assert "waits: it needs 1,000s" in town.close()
    town.set(treasury=1000)
    town.close()
    assert town.project(hovel).finished == Date(2, 30)


def test_a_paused_project_draws_no_wages_and_holds_up_its_queue():
    town = OneDomain()
    gate = town.build("gatehouse")
    town.build("hovel", after=gate)
    town.do(projects.set_paused, town.project(gate), True)
    town.close(2)
    assert (town.treasury, town.project(gate).done, town.ends) == (19_000, 0, {})


def test_cancelling_refunds_the_unbuilt_share_and_no_wages_and_the_queue_moves_up():
    town = OneDomain()
    keep = town.build("small keep", "stone", crews=5)
    hovel = town.build("hovel", after=keep)
    house = town.build("house", after=hovel)
    town.close()
    town.do(projects.cancel, town.project(hovel))
    assert town.project(house).after == keep
    town.do(projects.cancel, town.project(keep))
    assert town.booked("refund") == [10_000 * 550 // 700]
    assert town.ends == {house: Date(3, 30)}


def test_only_an_unstarted_project_is_requeued_and_never_in_a_circle():
    town = OneDomain()
    first = town.build("hovel")
    second = town.build("hovel", after=first)
    third = town.build("hovel", after=second)
    for project, after, complaint in ((first, third, "has started"), (second, third, "older")):
        with pytest.raises(Illegal, match=complaint):
            town.do(projects.requeue, town.project(project), after)
    town.do(projects.requeue, town.project(third), first)
    town.do(projects.requeue, town.project(second), None)
    assert (list(town.ends.values()), town.treasury) == ([Date(1, 30), Date(1, 30), Date(2, 30)], 18_000)


def test_structures_yield_from_the_month_after_income_first_and_without_debt():
    town = OneDomain(200, own=OWN)
    shrine = town.build("shrine")
    town.build("mill")
    town.close()
    assert town.treasury == 0
    assert "can pay only 40s" in town.close()
    town.do(projects.pull_down, town.project(shrine))
    town.close()
    assert town.booked()[2:] == [40, -40, 40]


def test_income_stops_at_a_full_treasury():
    town = OneDomain(limits.MONEY - 1, own=OWN)
    town.do(projects.grant_structure, town.terms("mill"), None, reason="A gift")
    town.close()
    assert town.treasury == limits.MONEY


def test_finished_and_unfinished_work_are_not_confused():
    town = OneDomain()
    hovel, tower = town.build("hovel"), town.build("tower")
    town.close()
    with pytest.raises(Illegal, match="already finished"):
        town.do(projects.cancel, town.project(hovel))
    with pytest.raises(Illegal, match="not finished"):
        town.do(projects.pull_down, town.project(tower))


def test_a_domain_has_at_most_100_unfinished_projects():
    town = OneDomain()
    for _ in range(100):
        town.build("dungeon")
    with pytest.raises(Illegal, match="at most 100 unfinished"):
        town.build("dungeon")


ORDERS = st.lists(
    st.tuples(st.integers(1, 600), st.integers(1, 5), st.integers(-2, 4)), min_size=1, max_size=6
)
LENGTHS = st.lists(st.integers(1, 45), min_size=1, max_size=4)


def order_bridges(town, orders):
    ids = []
    for feet, crews, after in orders:
        ids.append(town.build("bridge", "stone", feet, crews, ids[after] if 0 <= after < len(ids) else None))
    return ids


@settings(max_examples=50, derandomize=True)
@given(ORDERS, LENGTHS)
def test_the_timeline_gives_the_real_dates_and_the_real_bill(orders, lengths):
    town = OneDomain(10**6, rules=with_months(*lengths))
    order_bridges(town, orders)
    promised = town.ends
    while works := town.domain.holdings.works.projects:
        assert town.ends.items() <= promised.items()
        left = town.treasury - due_at_close(works, town.almanac)
        town.close()
        assert town.treasury == left
    assert {key: town.project(key).finished for key in promised} == promised


@settings(max_examples=50, derandomize=True)
@given(ORDERS, st.integers(0, 900), st.lists(st.integers(0, 5), max_size=8))
def test_wages_follow_the_work_and_the_treasury_follows_the_ledger(orders, spare, changes):
    start = sum(5 * feet for feet, _, _ in orders) + spare
    town = OneDomain(start)
    ids = order_bridges(town, orders)
    for crews in changes:
        for project in town.domain.holdings.works.projects[:1]:
            rule = (projects.set_crews, crews) if crews else (projects.set_paused, not project.paused)
            town.do(rule[0], project, rule[1])
        town.close()
        assert town.treasury == start + sum(town.booked()) >= 0
        assert sum(town.booked("wages")) == sum(-50 * town.project(key).done // 7 for key in ids)
