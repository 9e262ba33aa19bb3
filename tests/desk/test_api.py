from datetime import datetime, timedelta

from domains.services.hosting.worker import close_due_months
from tests.support.armies import enlist, march
from tests.support.random_campaign import arrive, download

OLDEST_FIRST = ["revolt", "order", "order", "petition", "character", "march", "heir", "encounter"]
OLDEST_FIRST += ["battle", "casualty", "letter"]


def desk(table, query=""):
    return table.gm.get(f"{table.path}/desk{query}")


def kinds(table, query=""):
    return [item["kind"] for item in desk(table, query)["items"]]


def test_all_that_waits_is_listed_oldest_first_with_its_time(crowded, clock):
    found = desk(crowded)
    assert [item["kind"] for item in found["items"]] == OLDEST_FIRST
    ages = [(clock.now - datetime.fromisoformat(it["since"])) / timedelta(hours=1) for it in found["items"]]
    assert ages == [8, 8, 8, 7, 6, 5, 4, 3, 2, 1, 0]
    assert (found["total"], found["needed"], found["kinds"]["order"]) == (11, 11, 2)


def test_it_is_paged_narrowed_and_downloaded(crowded):
    assert kinds(crowded, "?limit=4&cursor=8") == OLDEST_FIRST[8:]
    assert desk(crowded, "?limit=4")["next_cursor"] == 4
    (heir,) = desk(crowded, "?kind=heir")["items"]
    assert kinds(crowded, f"?limit=2&item={heir['id']}") == ["heir", "revolt"]
    crowded.gm.patch(f"/domains/{crowded.ashford}", {"name": "=Ashford", "reason": "A whim"})
    rows = crowded.gm.csv(f"{crowded.path}/desk.csv")
    assert [row["kind"] for row in rows] == OLDEST_FIRST
    assert rows[5]["text"] == "'=Ashford asks to march to raid Moor."


def test_what_waits_keeps_its_age_over_closes_an_undo_and_an_archive(crowded, clock):
    def ages(gm, path):
        items = gm.get(f"{path}/desk")["items"]
        return [(it["text"], it["since"]) for it in items if it["kind"] not in ("order", "close")]

    before = ages(crowded.gm, crowded.path)
    for _ in range(3):
        clock.advance(days=7)
        crowded.close()
    crowded.gm.post(f"{crowded.path}/months/4/undo", {"reason": "Too soon", "confirm": True})
    assert kinds(crowded)[0] == "close"
    assert ages(crowded.gm, crowded.path) == before == ages(*arrive(crowded.host, download(crowded)))


def test_a_plan_or_readiness_makes_an_order_optional_and_an_order_removes_it(table):
    fen = table.domain("Fen", player_ids=[table.robin.id, table.sam.id])
    table.domain("Moor")
    table.gm.put(f"/domains/{table.ashford}/plan", {"sequence": [{"focus": "growth"}]})
    table.sam.put(f"{table.path}/months/1/ready", {"ready": True})
    assert [(item["text"], item["optional"]) for item in desk(table)["items"]] == [
        ("Fen has no order from Robin or Sam. Without one, its focus is Prosperity.", False),
        ("Ashford has no order from Robin. Without one, its standing plan decides.", True),
        ("Saltmarch has no order from Sam. Without one, its focus is Prosperity.", True),
    ]
    table.order(fen, "growth")
    assert (desk(table)["total"], desk(table)["needed"]) == (2, 0)


def test_aid_for_a_removed_player_becomes_the_gms_to_answer(table):
    march(table.robin, table.ashford, "aid", table.saltmarch, enlist(table, table.ashford, 100))
    assert kinds(table) == ["order", "order"]
    table.gm.delete(f"{table.path}/players/{table.sam.id}")
    assert kinds(table) == ["march", "order"]


def test_locked_orders_come_before_older_things(table, server, clock):
    table.gm.patch(f"{table.path}/schedule", {"deadline": "2027-01-05T12:00", "lock_only": True})
    clock.advance(days=1)
    close_due_months(server)
    assert kinds(table) == ["close", "order", "order"]


def test_nothing_waits_in_an_archived_campaign(table):
    table.gm.post(f"{table.path}/archive")
    assert desk(table)["items"] == []
