import pytest

from tests.support.cast import Client, Table

SEASONS = [{"name": "Frost", "days": 10}, {"name": "Thaw", "days": 20}, {"name": "Harvest", "days": 90}]


def now(table):
    calendar = table.robin.get(f"{table.path}/calendar")
    assert table.robin.get(table.path)["month_name"] == calendar["month_name"]
    return calendar["month_name"], calendar["days"]


def test_a_campaign_runs_through_its_own_months_and_years(web):
    table = Table(web, calendar={"months": SEASONS, "first_year": 1492, "first_month": 2, "era": "DR"})
    seen = []
    for _ in range(3):
        seen.append(now(table))
        table.close()
    assert seen == [("Thaw 1492 DR", 20), ("Harvest 1492 DR", 90), ("Frost 1493 DR", 10)]


def test_names_change_at_once_and_lengths_from_the_next_month(table):
    table.order(table.ashford, "prosperity")
    assert now(table) == ("January, year 1", 30)
    table.gm.patch(f"{table.path}/calendar", {"months": SEASONS, "reason": "Our world"})
    assert now(table) == ("Frost, year 1", 30)
    (line,) = table.robin.get(f"{table.path}/events?kind=calendar")["items"]
    assert "From month 2, a year is Frost (10 days), Thaw" in line["text"]
    for _ in range(3):
        table.close()
    assert now(table) == ("Frost, year 2", 10)


def test_builders_work_the_days_of_each_month(table):
    table.order(table.ashford, "prosperity")
    table.gm.patch(f"{table.path}/calendar", {"months": SEASONS})
    tower = table.robin.post(f"/domains/{table.ashford}/projects", {"structure": "tower"})
    # Of its 100 days, the open month keeps its 30 and Thaw has 20.
    assert tower["finishes"] == {"month": 3, "day": 50}
    for _ in range(3):
        table.close()
    assert "finished on day 50." in table.report(table.ashford)


def test_a_calendar_and_a_waiting_house_rule_leave_each_other_alone(table):
    table.order(table.ashford, "prosperity")
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"tax_per_head": 2}})
    table.gm.patch(f"{table.path}/calendar", {"era": "AR"})
    rules = table.gm.patch(f"{table.path}/house-rules", {"rules": {"wars": "off"}})["rules"]
    assert [(r["value"], r["pending"]) for r in rules if r["pending"]] == [(1, 2), ("approve", "off")]
    table.close()
    assert now(table) == ("February 1 AR", 30)


def test_an_impossible_calendar_is_refused(table):
    path = f"{table.path}/calendar"
    table.robin.patch(path, {"era": "AR"}, expect=403)
    table.gm.patch(path, {"first_month": 12})
    for change, cause in [
        ({"months": SEASONS}, "first_month: must be one of the year's 3 months"),
        ({"months": []}, "months"),
        ({"months": [{"name": "Blink", "days": 0}]}, "days"),
        ({"first_year": 10**9}, "first_year"),
        ({"months": [{"name": "Feast", "festival": True}]}, "a month that is not a festival"),
        ({"month_of_year": 13}, "month_of_year: must be one of the year's 12 months"),
        ({"year": 3, "first_year": 2}, "not of both"),
    ]:
        assert cause in table.gm.patch(path, change, expect=422)["detail"]
    assert now(table) == ("December, year 1", 30)


def test_before_any_order_of_month_one_lengths_hold_at_once(table):
    table.gm.patch(f"{table.path}/calendar", {"months": SEASONS})
    assert now(table) == ("Frost, year 1", 10)


def change(table, **fields):
    return table.gm.patch(f"{table.path}/calendar", fields)


def usual_months(table):
    return table.gm.get(f"{table.path}/calendar")["months"]


def date_of(table, month):
    return table.robin.get(f"/domains/{table.ashford}/reports/{month}")["month_name"]


@pytest.fixture
def in_month_19(web):
    """It is July of year 2."""
    table = Table(web, house_rules={"revolt_share": 0})
    table.gm.post(f"{table.path}/skips", {"months": 18})
    return table


@pytest.mark.parametrize("place", [0, 3, 12])
def test_a_month_added_in_month_19_moves_neither_past_nor_present(in_month_19, place):
    table, months = in_month_19, usual_months(in_month_19)
    table.gm.post(f"{table.path}/notes", {"text": "A comet", "visibility": "public", "month": 13})
    months.insert(place, {"name": "Undecimber"})
    change(table, months=months, first_year=1, first_month=1)
    assert now(table) == ("July, year 2", 30)
    dates = ["January, year 1", "December, year 1", "January, year 2", "June, year 2"]
    assert [date_of(table, month) for month in (1, 12, 13, 18)] == dates
    assert table.robin.get(f"{table.path}/notes")["items"][0]["month_name"] == "January, year 2"
    assert "## January, year 2 (month 13)" in table.robin.raw("GET", f"{table.path}/chronicle.md").text
    table.gm.post(f"{table.path}/skips", {"months": 6})
    assert now(table)[0] == {0: "Undecimber, year 3", 3: "January, year 3", 12: "Undecimber, year 2"}[place]


def test_renaming_the_past_is_a_choice_of_its_own_and_does_what_was_previewed(in_month_19):
    table = in_month_19
    kept = change(table, months=[*usual_months(table), {"name": "Undecimber"}])["kept_dates"]
    # Counted back from July, year 2 still begins at month 13. Year 1 now ends with the new month.
    assert [each["month"] for each in kept] == list(range(1, 13))
    assert kept[-1] == {"month": 12, "month_name": "December, year 1", "renamed": "Undecimber, year 1"}
    assert change(table, rename_past=True)["kept_dates"] == []
    assert [date_of(table, each["month"]) for each in kept] == [each["renamed"] for each in kept]
    assert now(table)[0] == "July, year 2"
    told = table.robin.get(f"{table.path}/events?kind=calendar")["items"][-1]["text"]
    assert "in 12 months: month 1 was January, year 1, and is February, year 1." in told


@pytest.mark.parametrize(
    ("names", "date"),
    [
        ("January February Thaw April", "Thaw, year 1"),
        ("January February April", "April, year 1"),
        ("January February", "January, year 2"),
        ("March January February", "March, year 1"),
        ("One Two Three Four", "Three, year 1"),
    ],
)
def test_an_open_month_that_is_renamed_moved_or_removed_never_goes_back_a_year(table, names, date):
    table.close()
    table.close()
    assert change(table, months=[{"name": name} for name in names.split()])["month_name"] == date
    assert date_of(table, 2) == "February, year 1"


def test_each_month_keeps_the_date_that_it_closed_with_through_archives_and_undo(table):
    table.close()
    change(table, year=1492, era="DR")
    table.close()
    change(table, first_year=7, era="")
    assert [date_of(table, 1), date_of(table, 2), now(table)[0]] == [
        "January, year 1",
        "February 1492 DR",
        "March, year 7",
    ]
    archive = table.gm.raw("GET", f"{table.path}/archive.zip").content
    copy = table.host.post("/campaigns/import", content=archive)
    assert Client(table.web, copy["gm_token"]).get(f"/campaigns/{copy['id']}/calendar") == table.gm.get(
        f"{table.path}/calendar"
    )
    table.gm.post(f"{table.path}/months/2/undo", {"reason": "A slip", "confirm": True})
    assert [date_of(table, 1), now(table)[0]] == ["January, year 1", "February 1492 DR"]


FEASTS = [
    {"name": "New Year", "days": 1},
    {"name": "Frost"},
    {"name": "Midwinter", "days": 1},
    {"name": "Thaw"},
    {"name": "Revels", "days": 5, "festival": True},
]


@pytest.mark.parametrize("at_founding", [True, False])
def test_a_festivals_days_belong_to_the_month_before(web, at_founding):
    table = Table(web, calendar={"months": FEASTS} if at_founding else {})
    if not at_founding:
        change(table, months=FEASTS)
    # A tower takes 100 days: 31, 36 and 31 of them, and then 2.
    tower = table.robin.post(f"/domains/{table.ashford}/projects", {"structure": "tower"})
    assert (tower["finishes"], tower["finishes_in"]) == ({"month": 4, "day": 2}, "Thaw, year 2")
    seen = []
    for _ in range(4):
        seen.append(now(table))
        table.close()
    assert seen == [("Frost, year 1", 31), ("Thaw, year 1", 36), ("Frost, year 2", 31), ("Thaw, year 2", 36)]
    assert "finished on day 2." in table.report(table.ashford)


@pytest.mark.parametrize("first", [{"name": "Sun", "days": 1}, {"name": "Sun", "days": 9}])
def test_a_single_day_is_a_turn_if_all_are_or_the_gm_says_so(web, first):
    moon = {"name": "Moon", "days": 1} | ({"festival": False} if first["days"] > 1 else {})
    table = Table(web, calendar={"months": [first, moon]})
    table.close()
    assert now(table) == ("Moon, year 1", 1)


@pytest.mark.parametrize(
    ("sent", "festivals"),
    [
        ({"Frost": 30, "Midwinter": 1, "Revels": 5, "Summer": 30}, ["Revels"]),
        ({"Frost": 30, "Yule": 1, "Games": 5, "Sun": 30}, ["Games"]),
        ({"Eve": 1, "Revels": 6, "Frost": 30, "Sun": 30, "Midwinter": 1}, ["Eve", "Revels"]),
    ],
)
def test_an_entry_that_does_not_say_its_kind_keeps_it(web, sent, festivals):
    midwinter = {"name": "Midwinter", "days": 1, "festival": False}
    table = Table(web, calendar={"months": [{"name": "Frost"}, midwinter, FEASTS[-1], {"name": "Sun"}]})
    change(table, months=[{"name": name, "days": days} for name, days in sent.items()])
    months = table.gm.get(f"{table.path}/calendar")["months"]
    assert [each["name"] for each in months if each["festival"]] == festivals
