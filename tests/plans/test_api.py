"""Standing plans through the API: who may set and read them, and whose they stay."""

import json

import pytest

GROWTH = {"sequence": [{"focus": "growth"}]}
TURNS = {"sequence": [{"focus": "prosperity"}, {"focus": "funding", "extra_focus": "taxation"}]}


@pytest.fixture
def path(table):
    return f"/domains/{table.ashford}/plan"


def hand_over(table, *players):
    table.gm.patch(
        f"/domains/{table.ashford}", {"player_ids": [each.id for each in players], "reason": "Heirs"}
    )


def test_a_plan_is_set_read_and_withdrawn(table, path):
    assert table.robin.get(path)["plan"] is None
    stored = table.robin.put(path, TURNS)
    assert stored == table.robin.get(path)
    assert (stored["since"], stored["chooses"]["focus"], stored["refusal"]) == (1, "prosperity", None)
    assert [each["domain"] for each in table.robin.get(f"{table.path}/plans")["items"]] == ["Ashford"]
    table.robin.delete(path, expect=204)
    assert table.gm.get(path)["text"] is None


def test_sending_the_same_plan_again_keeps_its_place(table, path):
    table.robin.put(path, TURNS)
    table.close()
    assert table.robin.put(path, TURNS)["chooses"] == {"focus": "funding", "extra_focus": "taxation"}
    assert table.robin.put(path, GROWTH)["since"] == 2


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({}, "either a sequence or conditions"),
        ({**GROWTH, "conditions": [{"focus": "growth", "siz_below": 3}]}, "cannot have both"),
        ({**GROWTH, "otherwise": {"focus": "growth"}}, "Only a plan with conditions"),
        ({"sequence": [{"focus": "funding"}]}, "Funding needs an extra focus"),
        ({"sequence": [{"focus": "growth", "extra_focus": "taxation"}]}, "Only Funding"),
        ({"sequence": GROWTH["sequence"] * 25}, "24"),
        ({"conditions": [{"focus": "growth"}]}, "A condition needs"),
        ({"conditions": [{"focus": "growth", "siz_below": 3, "siz_at_least": 3}]}, "can never be"),
        ({"conditions": [{"focus": "growth", "siz_below": "siz + 1"}]}, "siz_below"),
        ({"conditions": [{"focus": "growth", "size_below": 3}]}, "size_below"),
    ],
)
def test_a_faulty_plan_is_refused_and_the_old_one_stays(table, path, plan, cause):
    table.robin.put(path, GROWTH)
    assert cause in table.robin.put(path, plan, expect=422)["detail"]
    assert table.robin.get(path)["text"] == "Growth every month."


def test_a_plan_for_many_is_all_or_nothing_and_for_gms(table, path):
    shared = {"domain_ids": [table.ashford, "nowhere"], "plan": GROWTH}
    table.robin.put(f"{table.path}/plans", shared, expect=403)
    table.gm.put(f"{table.path}/plans", shared, expect=404)
    assert table.gm.get(path)["plan"] is None


def test_open_books_do_not_show_a_plan(table, path):
    table.gm.patch(table.path, {"open_books": True})
    table.robin.put(path, {"conditions": [{"focus": "taxation", "treasury_below": 77_777}]})
    table.close()
    domain = f"/domains/{table.ashford}"
    for secret in (path, f"{domain}/forecast", f"{domain}/advice"):
        table.sam.get(secret, expect=403)
    table.sam.put(path, GROWTH, expect=403)
    table.sam.delete(path, expect=403)
    readable = domain, f"{domain}/reports/1", f"{table.path}/events", f"{table.path}/plans"
    assert "77,777" in json.dumps([table.robin.get(each) for each in readable])
    seen = json.dumps([table.sam.get(each) for each in readable])
    assert "77,777" not in seen
    assert "77777" not in seen


def test_a_plan_stays_with_its_author_and_leaves_with_them(table, path):
    table.robin.put(path, GROWTH)
    hand_over(table, table.robin, table.sam)
    assert table.sam.get(path)["text"] == "Growth every month."
    hand_over(table, table.sam)
    assert table.sam.get(path)["plan"] is None


def test_the_gms_plan_does_not_pass_to_a_new_player(table, path):
    hand_over(table)
    table.gm.put(path, GROWTH)
    hand_over(table, table.sam)
    assert table.sam.get(path)["plan"] is None


def test_a_removed_player_loses_their_plan_and_the_gms_keep_theirs(table, path):
    second = table.domain("Second", player_id=table.robin.id)
    table.robin.put(path, GROWTH)
    table.gm.put(f"/domains/{second}/plan", GROWTH)
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    planned = [each["domain"] for each in table.gm.get(f"{table.path}/plans")["items"] if each["plan"]]
    assert planned == ["Second"]


def test_the_list_of_orders_says_which_domains_have_a_plan(table, path):
    table.robin.put(path, GROWTH)
    table.gm.post(f"/domains/{table.saltmarch}/effects", {"name": '"plan":{', "months": 1, "tax_percent": 1})
    standings = table.gm.get(f"{table.path}/months/1/orders")["items"]
    assert [(each["ordered"], each["planned"]) for each in standings] == [(False, True), (False, False)]
