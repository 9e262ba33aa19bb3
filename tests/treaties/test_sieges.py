"""Ashford besieges Saltmarch."""

import pytest

from tests.support.armies import march
from tests.support.post import WHY
from tests.support.sieges import choose, close_with_hunger, lay_siege
from tests.support.treaties import AS_VASSAL, act, bind, paying, treaties


def statuses(table):
    return [each["status"] for each in table.gm.get(f"{table.path}/sieges")["items"]]


def test_a_peace_lifts_a_siege_at_once_and_forbids_another(table):
    lay_siege(table)
    bind(table, table.saltmarch, table.ashford, secret=True)
    assert statuses(table) == ["lifted"]
    table.order(table.saltmarch, "taxation", by=table.sam)
    refusal = march(table.robin, table.ashford, "besiege", table.saltmarch, "any", expect=422)
    assert "at peace" in refusal["detail"]


def test_tribute_neither_feeds_nor_drains_a_besieged_town(table):
    old, new, giver = (table.domain(name) for name in ("Old", "New", "Giver"))
    bind(table, table.saltmarch, old, paying(amount=10))
    lay_siege(table)
    bind(table, table.saltmarch, new, paying(amount=4000))
    bind(table, table.saltmarch, table.ashford, paying(amount=100))
    bind(table, giver, table.saltmarch, paying(amount=1000))
    left = {table.saltmarch: 4880, old: 5020, new: 5000, giver: 5000}
    foreseen = {key: table.gm.get(f"/domains/{key}/forecast?months=1")["mean_treasury"] for key in left}
    close_with_hunger(table, table.saltmarch)
    assert {key: table.books(key)["treasury"] for key in left} == left == foreseen
    assert "pays nothing until that ends" in table.report(new)


def test_a_surrender_brings_a_liege_in_place_of_a_secret_one(table):
    bind(table, table.saltmarch, table.domain("Old"), AS_VASSAL, secret=True)
    choose(table.sam, table.saltmarch, lay_siege(table, terms="fealty", tribute={"percent": 10}), "surrender")
    table.close()
    (oath,) = treaties(table, table.sam)
    assert (oath["binding_to"], table.books(table.saltmarch)["liege"]["id"]) == (14, table.ashford)
    assert "until month 15" in act(table.sam, table.saltmarch, oath, "break", 422)["detail"]
    assert treaties(table, table.robin, "ended") == []
    table.close()
    assert table.books(table.saltmarch)["treasury"] == 4700


@pytest.mark.parametrize("side", ["ashford", "saltmarch"])
def test_a_side_that_is_retired_loses_its_treaties_and_its_siege(table, side):
    bind(table, getattr(table, side), table.domain("Old"))
    lay_siege(table)
    for status in ("retired", "active"):
        table.gm.patch(f"/domains/{getattr(table, side)}", {"status": status, **WHY})
    assert (statuses(table), treaties(table, table.gm)) == (["lifted"], [])
    table.order(table.saltmarch, "taxation", by=table.sam)
