"""Engines that will not shoot say why, before and after."""

import pytest

from tests.api.war.hosts import enlist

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
