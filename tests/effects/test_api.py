"""Lasting effects through the API."""

import json

import pytest

PLAGUE = {"name": "Plague", "months": 3, "growth_roll": -2}


def tribute(to):
    return {"name": "Tribute", "months": 3, "payment": {"to": to, "amount": 100}}


def test_an_effect_that_is_ended_does_not_count_in_the_coming_close(table):
    made = table.gm.post(f"/domains/{table.ashford}/effects", tribute(table.saltmarch))
    table.close()
    path = f"/domains/{table.saltmarch}/effects"
    assert [each["months_left"] for each in table.sam.get(path)["items"]] == [2]
    table.sam.delete(f"{path}/{made['id']}", expect=403)
    table.gm.delete(f"{path}/{made['id']}?reason=Peace", expect=204)
    table.gm.delete(f"{path}/{made['id']}", expect=404)
    table.close()
    assert [table.books(each)["treasury"] for each in (table.ashford, table.saltmarch)] == [4900, 5100]
    assert "The GM ends Tribute." in json.dumps(table.robin.get(f"{table.path}/events"))


def test_an_effect_on_many_domains_is_ended_one_by_one(table):
    path, shared = f"{table.path}/effects", {**PLAGUE, "domain_ids": [table.ashford, table.saltmarch]}
    table.robin.post(path, shared, expect=403)
    table.robin.get(path, expect=403)
    ids = table.gm.post(path, shared)["effect_ids"]
    assert table.gm.get(f"{path}?limit=1")["next_cursor"] == 1
    table.gm.delete(f"/domains/{table.ashford}/effects/{ids[table.ashford]}")
    assert [each["domain"]["name"] for each in table.gm.get(path)["items"]] == ["Saltmarch"]


def test_an_effect_on_many_domains_is_all_or_nothing(table):
    shared = {**tribute(table.saltmarch), "domain_ids": [table.ashford, table.saltmarch]}
    assert "cannot pay itself" in table.gm.post(f"{table.path}/effects", shared, expect=422)["detail"]
    assert table.gm.get(f"{table.path}/effects")["items"] == []


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"growth_roll": 0}, 422, "needs a change"),
        ({"months": 0}, 422, "months"),
        ({"tax_percent": -101}, 422, "tax_percent"),
        ({"payment": {"to": "nowhere", "amount": 0}}, 422, "amount"),
        ({"payment": {"to": "nowhere", "amount": 1}}, 404, "no such domain"),
    ],
)
def test_a_faulty_effect_is_refused(table, change, status, cause):
    assert (
        cause in table.gm.post(f"/domains/{table.ashford}/effects", PLAGUE | change, expect=status)["detail"]
    )


def test_a_hidden_party_stays_hidden(table):
    lair = table.domain("Lair", hidden=True)
    table.gm.post(f"/domains/{lair}/effects", tribute(table.ashford))
    table.gm.post(f"/domains/{table.ashford}/effects", tribute(lair))
    table.close()
    paths = f"/domains/{table.ashford}/effects", f"/domains/{table.ashford}/reports/1", f"{table.path}/events"
    seen = json.dumps([table.robin.get(each) for each in paths])
    assert "an unknown domain" in seen
    assert "Lair" not in seen
    assert lair not in seen
