"""Forts, buildings and losses in a running campaign."""

import pytest

from tests.support.armies import army, enlist
from tests.support.cast import Table

WHY = {"reason": "Of old"}


@pytest.fixture
def table(web):
    table = Table(web, preset="frontier")
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"event_die": 0}})
    return table


def grant(table, structure):
    return table.gm.post(f"/domains/{table.ashford}/structures", {"structure": structure, **WHY})


def does(table):
    return {each["name"]: each["does"] for each in table.robin.get(f"{table.path}/catalogue")["entries"]}


def test_the_catalogue_and_a_quote_say_what_a_structure_does_here(table):
    told = does(table)
    assert told["abbey"] == "It gives +1 on the unrest roll. Only one counts in a domain."
    assert told["dungeon"] == "It has no effect in the rules."
    assert "wood or stone wall. It adds 2 HP" in told["small keep"]
    quote = table.robin.post(
        f"/domains/{table.ashford}/projects/quote", {"structure": "small keep", "material": "stone"}
    )
    assert "counts as a stone wall" in quote["does"]
    table.gm.patch(f"{table.path}/house-rules", {"preset": "book"})
    assert does(table)["abbey"] == does(table)["tower"] == "It has no effect in the rules."


def test_a_keep_is_a_wall_that_neighbours_see_and_that_stops_an_attack(table):
    grant(table, "keep")
    faces = table.sam.get(f"{table.path}/domains")["items"]
    assert next(each["wall"] for each in faces if each["id"] == table.ashford) == "stone"
    enlist(table, table.ashford, 20)
    raid = {"attacker": {"troops": [{"count": 900}]}, "defender": {"domain_id": table.ashford}}
    assert table.gm.post(f"{table.path}/battles", raid)["result"]["winner"] == "draw"


def test_damage_to_a_keep_and_stragglers_survive_an_undo(table):
    grant(table, "keep")
    enlist(table, table.ashford, 400, traits={"hp": 0, "strength": 1000, "wil": 1})
    # Against so many engines the wall falls, and the troops break before 1,000 STR is gone.
    host = [{"count": 4000, "traits": {"hp": 1000, "dice": [20]}}, {"engine": "siege engine", "count": 6}]
    sides = {"attacker": {"troops": host}, "defender": {"domain_id": table.ashford}, "seed": "00" * 32}
    fled = table.gm.post(f"{table.path}/battles", sides)["result"]["defender"]["units"][0]["stragglers"]
    before = army(table, table.ashford)
    assert (before["wall"]["hp"], before["troops"], before["stragglers"]) == (0, 0, fled) and fled
    table.close()
    assert [(each["count"], each["kit"]) for each in army(table, table.ashford)["units"]] == [(fled, [])]
    table.gm.post(f"{table.path}/months/1/undo", WHY)
    assert army(table, table.ashford) == before


def test_a_changed_building_counts_from_the_next_month_and_the_forecast_knows(table):
    grant(table, "trading post")
    table.close()
    table.gm.patch(f"{table.path}/buildings", {"structure": "Trading Post", "income": 70})
    assert "70s a month. Up to 3" in does(table)["trading post"]
    row = next(
        it for it in table.robin.csv(f"{table.path}/buildings.csv") if it["structure"] == "trading post"
    )
    assert (row["income"], row["most"]) == ("70", "3")
    ahead = table.robin.get(f"/domains/{table.ashford}/forecast?focus=prosperity&months=2")
    assert ahead["mean_income"] == 50 + 70
    table.close()
    table.close()
    assert table.books(table.ashford)["treasury"] == 5000 + 50 + 50 + 70


def test_the_table_is_not_edited_while_buildings_are_off(table):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"buildings": False}})
    refusal = table.gm.patch(f"{table.path}/buildings", {"structure": "abbey", "income": 1}, expect=422)
    assert "Switch on the house rule" in refusal["detail"]
