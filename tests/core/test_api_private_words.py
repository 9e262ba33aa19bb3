"""A line that a player may read can still hold words that are not theirs to know."""

from tests.support.armies import enlist


def everything(table, client, domain_id):
    lists = [f"/domains/{domain_id}/{name}" for name in ("events", "ledger")]
    lists += [f"{table.path}/{name}" for name in ("events", "ledger")]
    rows = [row for path in lists for row in client.get(path)["items"] + client.csv(f"{path}.csv")]
    return rows + client.get(f"/domains/{domain_id}/reports/1")["lines"]


def test_a_hidden_domains_gifts_do_not_name_its_player(table):
    lair = table.domain("Wolfden", hidden=True, player_id=table.robin.id)
    table.robin.post(f"/domains/{lair}/transfers", {"to": table.saltmarch, "amount": 70})
    table.robin.post(f"/domains/{lair}/offers", {"to": table.saltmarch, "unit_id": enlist(table, lair, 5)})
    rows = everything(table, table.sam, table.saltmarch)
    assert [row["actor"] for row in rows if row["kind"] == "transfer"] == [""] * 9
    assert [row for row in rows if row["domain_id"] and "Robin" in str(row)] == []
    assert {row["actor"] for row in everything(table, table.gm, table.saltmarch)} == {"GM", "Robin"}


def test_open_books_show_a_transfers_sum_and_keep_its_message_for_both_rulers(table):
    kit = table.player("Kit")
    table.gm.patch(table.path, {"open_books": True})
    gift = {"to": table.saltmarch, "amount": 70, "reason": "For the poison"}
    table.robin.post(f"/domains/{table.ashford}/transfers", gift)
    for reader, message in ((table.robin, gift["reason"]), (table.sam, gift["reason"]), (kit, "")):
        for domain_id in (table.ashford, table.saltmarch):
            rows = [row for row in everything(table, reader, domain_id) if row["kind"] == "transfer"]
            assert {(abs(int(row["amount"])), row["reason"]) for row in rows} == {(70, message)}
