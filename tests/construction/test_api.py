import pytest

from domains.rules.base import limits
from domains.rules.realm.construction.rules import MOST_SIZE
from tests.support.cast import Table

MILL = {"name": "Mill", "fixed": {"gold": 800, "days": 20, "income": 40}}


@pytest.mark.parametrize(
    ("order", "price", "wages", "month", "day"),
    [
        ({"structure": "tower"}, 5000, 0, 4, 10),
        ({"structure": "small keep", "material": "stone", "crews": 5}, 10_000, 5000, 5, 20),
        ({"structure": "gatehouse", "material": "wood"}, 1000, 100, 1, 14),
    ],
)
def test_a_project_costs_and_ends_as_the_rules_work_out(table, order, price, wages, month, day):
    domain = table.domain("Highmoor", treasury=20_000)
    for _ in range(6):
        project = table.gm.post(f"/domains/{domain}/projects", order, key="once")
    assert (project["price"], project["finishes"]) == (price, {"month": month, "day": day})
    for _ in range(month):
        table.close()
    assert f"finished on day {day}." in table.report(domain)
    assert table.books(domain)["treasury"] == 20_000 - price - wages
    table.assert_ledgers_balance()


def test_cancelling_refunds_what_is_not_built(table):
    path = f"/domains/{table.ashford}/projects"
    tower = table.robin.post(path, {"structure": "tower"})
    table.close()
    table.robin.post(f"{path}/{tower['id']}/cancel")
    assert table.books(table.ashford)["treasury"] == 3500


def test_a_renamed_wall_keeps_its_progress_and_does_not_count_in_an_attack(table):
    path = f"/domains/{table.ashford}/projects"
    wall = table.robin.post(path, {"structure": "wall", "material": "stone", "size": 200})
    table.close()
    table.robin.patch(f"{path}/{wall['id']}", {"name": "The Girdle", "crews": 2})
    for domain, unit in (
        (table.ashford, {"count": 20}),
        (table.saltmarch, {"count": 900, "tier": "champion"}),
    ):
        table.gm.post(f"/domains/{domain}/units", {"name": "Foot", "reason": "Mustered", **unit})
    sides = {"attacker": {"domain_id": table.saltmarch}, "defender": {"domain_id": table.ashford}}
    table.gm.post(f"{table.path}/battles", sides)
    # Against a wall, an assault without engines would have cost nobody.
    assert table.books(table.ashford)["troops"] < 20
    wall = table.gm.get(f"{path}/{wall['id']}")
    assert (wall["name"], wall["done"], wall["finishes"]) == ("The Girdle", 30, {"month": 2, "day": 20})
    assert table.books(table.ashford)["wall"] is None


def test_a_quote_is_what_the_order_then_gives_and_changes_nothing(table):
    path = f"/domains/{table.ashford}/projects"
    order = {"structure": "small keep", "material": "stone", "crews": 5}
    quote = table.robin.post(f"{path}/quote", order)
    assert (quote["work"], quote["total"], quote["affordable"]) == (700, 15_000, False)
    order["after"] = table.robin.post(path, {"structure": "gatehouse"})["id"]
    quote = table.robin.post(f"{path}/quote", order)
    assert (quote["due_now"], quote["finishes"]) == (0, {"month": 6, "day": 4})
    assert len(table.robin.get(path)["items"]) == 1
    project = table.robin.post(path, order)
    assert all(quote[name] == project[name] for name in quote.keys() & project.keys())
    assert project["after_name"] == "Gatehouse (wood)"


def test_the_timeline_follows_a_calendar_that_changes_next_month(table):
    table.order(table.saltmarch, "prosperity")
    table.gm.patch(f"{table.path}/calendar", {"months": [{"name": "Tenday", "days": 10}]})
    house = table.robin.post(f"/domains/{table.ashford}/projects", {"structure": "house"})
    assert (house["finishes"], house["finishes_in"]) == ({"month": 4, "day": 10}, "Tenday, year 4")
    for _ in range(4):
        table.close()
    assert "finished on day 10." in table.report(table.ashford)


def test_an_own_entry_is_logged_pays_its_income_and_keeps_its_terms(table):
    catalogue = f"{table.path}/catalogue"
    table.robin.post(catalogue, MILL, expect=403)
    entry = f"{catalogue}/{table.gm.post(catalogue, MILL)['id']}"
    table.gm.post(catalogue, MILL, expect=422)
    table.gm.post(catalogue, {"name": "Neither"}, expect=422)
    table.robin.post(f"/domains/{table.ashford}/projects", {"structure": "mill"})
    table.gm.put(entry, {"name": "Mill", "crewed": {"prices": {"wood": 9}, "income": 1}})
    assert table.sam.get(catalogue)["entries"][-1]["crewed"]["prices"] == {"wood": 9}
    table.gm.delete(entry)
    table.gm.delete(entry, expect=404)
    table.close()
    table.close()
    assert table.books(table.ashford)["treasury"] == 5000 - 800 + 40
    told = [row["text"] for row in table.sam.csv(f"{table.path}/events.csv") if row["kind"] == "catalogue"]
    assert told[0] == "The GM adds Mill to the catalogue: 800s and 20 days; income 40s a month."
    assert len(told) == 3
    table.assert_ledgers_balance()


def test_undo_puts_the_catalogue_back(table):
    catalogue = f"{table.path}/catalogue"
    mill = table.gm.post(catalogue, MILL)
    table.close()
    table.gm.delete(f"{catalogue}/{mill['id']}")
    table.gm.post(catalogue, MILL | {"name": "Forge"})
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip", "confirm": True})
    assert [each for each in table.gm.get(catalogue)["entries"] if each["id"]] == [mill]


def test_an_entry_belongs_to_its_campaign(table):
    other = Table(table.web)
    mill = table.gm.post(f"{table.path}/catalogue", MILL)
    other.gm.delete(f"{other.path}/catalogue/{mill['id']}", expect=404)
    other.robin.post(f"/domains/{other.ashford}/projects", {"structure": "mill"}, expect=422)


def test_only_the_gm_grants_structures_and_sets_their_yield(table):
    ours = f"/domains/{table.ashford}"
    grant, terms = {"structure": "abbey", "reason": "A bequest"}, {"income": 70, "reason": "Tithes"}
    table.robin.post(f"{ours}/structures", grant, expect=403)
    abbey = f"{ours}/projects/{table.gm.post(f'{ours}/structures', grant)['id']}"
    table.robin.put(f"{abbey}/yield", terms, expect=403)
    table.gm.put(f"{abbey}/yield", terms)
    table.close()
    table.sam.post(f"{abbey}/pull-down", expect=403)
    table.robin.post(f"{abbey}/pull-down")
    table.close()
    table.robin.get(abbey, expect=404)
    assert table.books(table.ashford)["treasury"] == 5070


def test_the_csv_holds_only_readable_projects_and_no_formula(table):
    table.robin.post(f"/domains/{table.ashford}/projects", {"structure": "tower", "name": "=1+1"})
    table.close()
    [row] = table.robin.csv(f"{table.path}/projects.csv")
    cells = [row[name] for name in ("name", "stage", "done", "finish_month", "finish_day")]
    assert cells == ["'=1+1", "building", "30", "4", "10"]
    assert table.sam.csv(f"{table.path}/projects.csv") == []
    for path in ("projects", "projects.csv", "works", f"projects/{row['project_id']}"):
        table.sam.get(f"/domains/{table.ashford}/{path}", expect=403)
    table.sam.post(f"/domains/{table.ashford}/projects/quote", {"structure": "wall"}, expect=403)


def test_a_yield_grows_with_the_size_no_further_than_a_full_treasury(table):
    most = {"income": limits.MONEY, "upkeep": limits.MONEY}
    field = {"prices": {"wood": 1}, "measure": "acres", **most}
    table.gm.post(f"{table.path}/catalogue", {"name": "Field", "crewed": field})
    home = table.domain("Rich", treasury=MOST_SIZE)
    table.gm.post(f"/domains/{home}/projects", {"structure": "Field", "size": MOST_SIZE})
    (project,) = table.gm.get(f"/domains/{home}/works")["projects"]
    assert project.items() >= most.items()
