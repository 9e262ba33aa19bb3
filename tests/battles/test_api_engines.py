"""Engines that will not shoot say why, before and after."""

import pytest

from tests.support.armies import enlist
from tests.support.reader import Reader

FOOT = {"name": "Foot", "count": 2000, "kit": ["axe"]}
HOST = [{"name": "Levy", "count": 2100, "kit": ["axe"]}]


def with_cannons(count):
    return [FOOT, {"engine": "cannon", "count": count}]


def test_the_odds_say_how_many_cannons_would_be_needed(table):
    def remarks(count):
        return table.gm.post("/odds/battle", {"attacker": with_cannons(count), "defender": HOST})["remarks"]

    (remark,) = remarks(4)
    assert "cannon battery (4)" in remark and "7 engines would be needed" in remark
    assert remarks(6) and not remarks(7)


@pytest.mark.parametrize(("cannons", "cost"), [(4, 0), (7, 175)])
def test_cannons_that_can_do_nothing_hold_their_fire_at_no_cost(table, cannons, cost):
    enlist(table, table.ashford, 2000)
    table.gm.put(
        f"/domains/{table.ashford}/engines", {"engine": "cannon", "count": cannons, "reason": "Cast"}
    )
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"troops": HOST}}
    battle = (
        f"{table.path}/battles/"
        + table.gm.post(f"{table.path}/battles", {**sides, "at_the_table": True})["id"]
    )
    table.gm.post(f"{battle}/rounds", {"first": "attacker", "dice": [1, 1] if cost else []})
    table.gm.post(f"{battle}/rounds", {"retreat": "defender"})
    assert table.books(table.ashford)["treasury"] == 5000 - cost
    told = table.gm.get(f"{battle}/report")["text"]
    assert ("it held its fire. 7 engines would be needed" in told) == (not cost)


@pytest.fixture
def penniless(table):
    """Four cannons need 4 × 5 × 25s, which is a shilling more than Ashford has."""
    why = {"reason": "For the test"}
    table.gm.put(f"/domains/{table.ashford}/engines", {"engine": "cannon", "count": 4, **why})
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 499, **why})
    table.gm.put(f"/domains/{table.saltmarch}/wall", {"wall": {"material": "wood"}, **why})
    enlist(table, table.saltmarch, 50)
    enlist(table, table.ashford, 200)


NO_MONEY = "cannon battery (4) will take no part unless the treasury holds 500s"


def test_a_lack_of_money_for_shots_is_named_beforehand(table, web, penniless):
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": table.saltmarch}}
    gm, robin = (Reader(web).join(table, member) for member in (table.gm, table.robin))
    assert NO_MONEY in robin.open(f"{table.path}/domains/{table.ashford}/marches").text
    for side in sides:
        assert NO_MONEY in gm.open(f"{table.path}/war-room?{side}_id={table.ashford}").text
    assert NO_MONEY in table.gm.post(f"{table.path}/odds/battle", sides)["remarks"][0]
    assert NO_MONEY in table.gm.post(f"{table.path}/battles", {**sides, "at_the_table": True}, 422)["detail"]
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 500, "reason": "A loan"})
    assert table.gm.post(f"{table.path}/odds/battle", sides)["remarks"] == []


def test_the_report_names_the_money_and_not_a_lack_of_engines(table, penniless):
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": table.saltmarch}}
    battle = table.gm.post(f"{table.path}/battles", sides)
    told = table.gm.get(f"{table.path}/battles/{battle['id']}/report")["text"]
    assert "The cannon battery (4) took no part: there was no money for its shots." in told
    assert "Ashford had no money for the shots to breach the wall." in told
