"""Stewards through the API: appointing one, its report, the offer, undo, skips and archives."""

import pytest

from tests.support.random_campaign import arrive, download, stored

WEALTH = {"steward": "wealth"}


@pytest.fixture
def path(table):
    return f"/domains/{table.ashford}/plan"


def offered(table, path):
    return table.robin.get(path)["steward_offered"]


def state(table):
    books, army = table.books(table.ashford), table.gm.get(f"/domains/{table.ashford}/army")
    return books["siz"], books["treasury"], army["units"]


def test_a_steward_does_what_it_said_and_only_its_rulers_read_why(table, path):
    table.gm.patch(table.path, {"open_books": True})
    plan = table.robin.put(path, WEALTH)
    assert (plan["text"], plan["plan"]["steward"]) == ("A steward runs the domain for wealth.", "wealth")
    assert plan["intent"].startswith("The steward would choose ") and plan["chance_lost"] is None
    assert table.robin.get(f"/domains/{table.ashford}/forecast?months=3")["chance_lost"] < 0.05
    assert table.gm.get(f"{table.path}/plans")["items"][0]["intent"] == plan["intent"]
    table.close()
    row = next(each for each in table.gm.csv(f"{table.path}/history.csv") if each["domain"] == "Ashford")
    assert (row["focus"], row["extra_focus"] or None) == tuple(plan["chooses"].values())
    events = f"/domains/{table.ashford}/events"
    assert "so the steward chooses" in str(table.robin.get(events))
    assert "steward" not in str(table.sam.get(events))
    table.assert_ledgers_balance()


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"steward": "glory"}, "wealth"),
        ({**WEALTH, "sequence": [{"focus": "growth"}]}, "makes its own choices"),
        ({**WEALTH, "otherwise": {"focus": "growth"}}, "Only a plan with conditions"),
        ({"sequence": [{"focus": "conscription", "kit": ["wand"]}]}, "no kit called “wand”"),
        ({"conditions": [{"focus": "growth", "chance_lost_below": 5}]}, "chance_lost_below"),
        ({"conditions": [{"focus": "growth", "troops_below": 5, "troops_at_least": 5}]}, "can never be"),
    ],
)
def test_a_faulty_plan_is_refused_for_one_domain_and_for_many(table, path, plan, cause):
    assert cause in table.robin.put(path, plan, expect=422)["detail"]
    many = {"domain_ids": [table.ashford], "plan": plan}
    assert cause in table.gm.put(f"{table.path}/plans", many, expect=422)["detail"]


def test_it_is_offered_after_two_missed_deadlines_and_a_skip_is_none(table, path):
    table.close()
    table.gm.post(f"{table.path}/skips", {"months": 3})
    assert not offered(table, path)
    table.close()
    assert offered(table, path)
    table.gm.post(f"{table.path}/months/5/undo", {"reason": "Too soon", "reroll": True})
    assert not offered(table, path)


def test_an_order_readiness_or_new_players_end_the_offer(table, path):
    fen, wilds = table.domain("Fen", player_id=table.robin.id), table.domain("Wilds")
    table.close()
    table.close()
    table.order(table.ashford, "prosperity", by=table.robin)
    table.sam.put(f"{table.path}/months/3/ready", {"ready": True})
    found = {each["domain"]: each["steward_offered"] for each in table.gm.get(f"{table.path}/plans")["items"]}
    assert found == {"Ashford": False, "Saltmarch": False, "Fen": True, "Wilds": False}
    table.gm.patch(f"/domains/{wilds}", {"player_ids": [table.robin.id], "reason": "A gift"})
    assert not offered(table, f"/domains/{wilds}/plan") and offered(table, f"/domains/{fen}/plan")


def test_an_undo_with_the_same_dice_gives_the_same_month_and_keeps_its_levies(table, path):
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 0, "reason": "Hard times"})
    table.gm.put(f"{table.path}/plans", {"domain_ids": [table.ashford], "plan": WEALTH})
    for _ in range(2):
        before = state(table)
        table.close()
        after = state(table)
        table.gm.post(f"{table.path}/months/{table.month - 1}/undo", {"reason": "Again"})
        assert state(table) == before
        table.close()
        assert state(table) == after
    assert after[2], "it has raised a levy"


def test_a_domain_that_is_out_of_play_keeps_its_steward_idle(table, path):
    table.gm.put(f"{table.path}/plans", {"domain_ids": [table.ashford], "plan": WEALTH})
    table.gm.patch(f"/domains/{table.ashford}", {"status": "retired", "reason": "A pause"})
    plan = table.gm.get(path)
    assert (plan["chooses"], plan["intent"], plan["chance_lost"]) == (None, None, None)


def test_a_skip_equals_its_closes(table, path):
    table.robin.put(path, WEALTH)
    table.gm.post(f"{table.path}/skips", {"months": 1})
    skipped = state(table)
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "By hand"})
    table.close()
    assert state(table) == skipped


def test_an_archive_carries_the_steward_and_its_own_levies(table, path, web):
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 0, "reason": "Hard times"})
    table.robin.put(path, WEALTH)
    table.close()
    gm, copy = arrive(table.host, download(table))
    assert gm.get(f"{copy}/plans")["items"][0]["intent"] == table.robin.get(path)["intent"]
    rows = stored(web.server, copy.rpartition("/")[2])
    assert rows["units"][0]["id"] in rows["plans"][0]["levied"]
