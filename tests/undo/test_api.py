"""Taking back a close."""

import json
import zlib
from concurrent.futures import ThreadPoolExecutor

from domains.services.hosting.worker import close_due_months
from domains.services.undo.snapshots import MONTHS_KEPT
from domains.storage.tables.undo import SnapshotRow
from tests.support.cast import Table
from tests.support.characters import Characters
from tests.support.random_campaign import BAND, game


def undo(table, month=None, expect=None, key=None, **fields):
    path = f"{table.path}/months/{month or table.month - 1}/undo"
    return table.gm.post(path, {"reason": "A slip", **fields}, expect=expect, key=key)


def test_only_a_gm_undoes_and_only_the_latest_close(table):
    assert "No month has closed" in undo(table, 1, 409)["detail"]
    table.close()
    table.close()
    assert "Undo month 2 first" in undo(table, 1, 409)["detail"]
    assert "has not closed" in undo(table, 3, 409)["detail"]
    table.robin.post(f"{table.path}/months/2/undo", {"reason": "Bad luck"}, expect=403)
    table.robin.get(f"{table.path}/months/2/undo", expect=403)
    undo(table, reason=" ", expect=422)
    assert table.month == 3


def test_the_dice_stay_and_players_are_frozen_until_the_close(table):
    table.gm.patch(f"{table.path}/schedule", {"schedule": "0 18 * * 0"})
    promised = table.gm.get(table.path)["dice_commitment"]
    table.order(table.ashford, "taxation", by=table.robin)
    second = table.close()["dice_commitment"]
    undone = undo(table)
    assert (undone["dice_commitment"], undone["paused"], undone["deadline"]) == (promised, True, None)
    (told,) = table.robin.get(f"{table.path}/events?kind=undo")["items"]
    assert told["reason"] == "A slip"
    assert "dice are public" in table.order(table.ashford, "growth", by=table.robin, expect=409)["detail"]
    table.robin.post(f"/domains/{table.ashford}/projects", {"structure": "tower"}, expect=409)
    table.gm.patch(f"/domains/{table.ashford}", {"treasury": 100, "reason": "A fine"})
    assert table.close()["dice_commitment"] != second
    assert table.books(table.ashford)["treasury"] == 3100
    table.order(table.ashford, "growth", by=table.robin)


def test_a_reroll_draws_a_new_seed_and_lets_players_act(table):
    promised = table.gm.get(table.path)["dice_commitment"]
    table.close()
    undone = undo(table, reroll=True)
    assert undone["dice_commitment"] != promised
    assert undone["dice_commitment"] in table.sam.get(f"{table.path}/events?kind=undo")["items"][0]["text"]
    dice = table.robin.get(f"{table.path}/months/1/dice")
    assert (dice["seed"], dice["rolls"]) == (None, [])
    table.order(table.ashford, "growth", by=table.robin)


def test_what_happened_since_is_listed_confirmed_and_kept_as_undone(table):
    table.close()
    table.domain("Newhaven")
    preview = table.gm.get(f"{table.path}/months/1/undo")
    assert {line["domain"] for line in preview["since"]} == {"Newhaven"}
    assert "Newhaven" in undo(table, expect=409)["detail"]
    table.order(table.ashford, "growth", by=table.robin)
    undo(table, confirm=True, seen=preview["since_count"], expect=409)
    undo(table, confirm=True)
    assert [each["name"] for each in table.gm.get(f"{table.path}/domains")["items"]] == [
        "Ashford",
        "Saltmarch",
    ]
    lines = {line["seq"]: line for line in table.gm.get(f"{table.path}/events")["items"]}
    assert all(lines[line["seq"]]["undone"] for line in preview["since"])


def test_a_battle_of_no_domain_needs_confirming_too(table):
    table.close()
    table.gm.post(f"{table.path}/battles", {"attacker": BAND, "defender": BAND})
    assert "battle" in undo(table, expect=409)["detail"]


def test_domains_that_swapped_names_get_their_own_back(table):
    table.close()
    for domain, name in (
        (table.ashford, "Nowhere"),
        (table.saltmarch, "Ashford"),
        (table.ashford, "Saltmarch"),
    ):
        table.gm.patch(f"/domains/{domain}", {"name": name, "reason": "A swap"})
    undo(table, confirm=True)
    assert table.books(table.ashford)["name"] == "Ashford"


def test_a_removed_player_regains_nothing_and_a_new_one_stays(table):
    table.order(table.ashford, "taxation", by=table.robin)
    table.close()
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    kim = table.player("Kim")
    undo(table, confirm=True)
    table.robin.get(table.path, expect=401)
    assert kim.get(table.path)["month"] == 1
    assert table.books(table.ashford)["players"] == []
    table.close()
    assert table.books(table.ashford)["treasury"] == 5000


def test_a_repeated_request_is_done_anew_only_if_it_was_undone(table):
    def build(key):
        return table.gm.post(
            f"/domains/{table.ashford}/projects", {"structure": "gatehouse", "material": "wood"}, key=key
        )

    early = build("before")
    table.gm.post(f"{table.path}/months/1/close", key="close")
    build("after")
    first = undo(table, 1, confirm=True, key="undo")
    assert undo(table, 1, confirm=True, key="undo") == first
    assert build("before") == early
    assert table.books(table.ashford)["treasury"] == 4000
    build("after")
    assert table.books(table.ashford)["treasury"] == 3000
    table.gm.post(f"{table.path}/months/1/close", key="close")
    assert table.month == 2


def test_a_snapshot_from_before_a_column_was_added_or_dropped_still_restores(table, server):
    ada = Characters(table).make("Ada", table.robin)
    before = game(server, table.id)
    table.close()
    with server.database.writing() as db:
        snapshot = db.get_one(SnapshotRow, (table.id, 1))
        head, *lines = map(json.loads, zlib.decompress(snapshot.body).split(b"\n"))
        columns = head["columns"]["characters"]
        columns[columns.index("advances_granted")] = "a_column_that_is_gone"
        snapshot.body = zlib.compress("\n".join(map(json.dumps, [head, *lines])).encode())
        db.commit()
    Characters(table).edit(ada, name="Adeline")
    undo(table, confirm=True)
    assert game(server, table.id) == before


def test_undo_goes_back_month_by_month_as_far_as_it_says(table, server):
    before = {}
    for month in range(1, MONTHS_KEPT + 2):
        before[month] = game(server, table.id)
        table.close()
    assert MONTHS_KEPT >= 12
    for month in range(MONTHS_KEPT + 1, 1, -1):
        undo(table, month)
        assert game(server, table.id) == before[month]
    assert "too far back" in undo(table, 1, 409)["detail"]


def test_of_many_undos_and_closes_at_once_each_happens_wholly(table):
    table.order(table.ashford, "taxation")
    table.close()
    calls = [("months/1/undo", {"reason": "A slip"}), ("months/2/close", None)] * 4
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda call: table.gm.raw("POST", f"{table.path}/{call[0]}", call[1]), calls))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert (table.month, table.books(table.ashford)["treasury"]) in ((1, 5000), (3, 8000))
    table.assert_ledgers_balance()


def test_an_undo_does_not_bring_back_the_plan_of_a_player_who_has_left(table):
    table.sam.put(f"/domains/{table.saltmarch}/plan", {"sequence": [{"focus": "taxation"}]})
    table.close()
    table.gm.delete(f"{table.path}/players/{table.sam.id}")
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip", "confirm": True})
    assert table.gm.get(f"/domains/{table.saltmarch}/plan")["plan"] is None


def test_a_retraction_outlasts_an_undo_and_is_not_listed_as_lost(table):
    note = table.robin.post(f"{table.path}/notes", {"text": "A rash word", "visibility": "public"})
    table.close()
    table.robin.delete(f"{table.path}/notes/{note['id']}")
    assert table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip"})["since_count"] == 0
    assert table.sam.get(f"{table.path}/notes")["items"] == []


def test_new_dice_clear_readiness_so_that_resuming_closes_nothing(table, server):
    table.gm.patch(f"{table.path}/schedule", {"close_when_ready": True})

    def get_ready():
        for player in (table.robin, table.sam):
            player.put(f"{table.path}/months/1/ready", {"ready": True})
        return close_due_months(server)

    assert get_ready() == 1
    undo(table, reroll=True)
    table.gm.post(f"{table.path}/resume")
    assert (close_due_months(server), table.month) == (0, 1)
    assert get_ready() == 1


def test_players_learn_nothing_of_the_secrets_that_an_undo_takes_back(web):
    def told_after_undoing(secrets):
        table = Table(web)
        table.gm.patch(table.path, {"open_books": True})
        table.close()
        for name in secrets:
            lair = table.domain(name, hidden=True)
            table.gm.post(
                f"{table.path}/notes", {"text": "A plot", "visibility": "public", "domain_id": lair}
            )
        undo(table, confirm=True)
        lines = table.robin.get(f"{table.path}/events?limit=1000")["items"]
        since = lines[[line["kind"] == "month" and line["month"] for line in lines].index(2) + 1 :]
        return [line["text"] for line in since]

    assert told_after_undoing(["Lair", "Den"]) == told_after_undoing([])
