"""Who may see and do what."""

import pytest
from sqlalchemy import select

from domains.storage.tables import all_tables
from tests.support.cast import HOST_TOKEN, Client, Table

FACE = {"id", "name", "ruler", "siz", "populace", "wall", "status"}


def everything_stored(server):
    with server.database.reading() as db:
        return repr([db.connection().execute(select(table)).all() for table in all_tables().sorted_tables])


def test_a_missing_or_unknown_token_is_refused_as_a_problem(table, web):
    for reply in (web.request("GET", f"/api/v1{table.path}"), Client(web, "nonsense").raw("GET", table.path)):
        assert (reply.status_code, reply.headers["content-type"]) == (401, "application/problem+json")
    table.order(table.ashford, "growth", by=Client(web, "nonsense"), expect=401)


def test_only_the_host_creates_campaigns_and_has_no_seat_in_them(table):
    table.gm.post("/campaigns", {"name": "Mine"}, expect=403)
    table.host.get(f"/domains/{table.ashford}", expect=403)


def test_no_token_is_stored_even_for_a_repeated_request(table, server):
    first, again = (table.gm.post(f"{table.path}/players", {"name": "Kit"}, key="k") for _ in range(2))
    founded = table.host.post("/campaigns", {"name": "Another"}, key="k")
    assert first["id"] == again["id"]
    assert Client(table.web, again["token"]).get(table.path)["you"]["name"] == "Kit"
    stored = everything_stored(server)
    for token in (first["token"], again["token"], founded["gm_token"], table.robin.token, HOST_TOKEN):
        assert token not in stored


def test_no_campaign_can_see_another(table, web):
    other = Table(web)
    for path in (table.path, f"/domains/{table.ashford}", f"{table.path}/history.csv"):
        other.gm.get(path, expect=404)
    table.order(table.ashford, "growth", by=other.gm, expect=404)
    other.gm.post(f"/domains/{other.ashford}/transfers", {"to": table.ashford, "amount": 1}, expect=404)
    other.gm.post(f"{other.path}/domains", {"name": "X", "siz": 1, "player_id": table.robin.id}, expect=404)
    other.gm.delete(f"{other.path}/players/{table.robin.id}", expect=404)
    assert [each["id"] for each in other.gm.get("/campaigns")["items"]] == [other.id]


def test_a_player_sees_only_the_face_of_anothers_domain(table):
    table.order(table.saltmarch, "taxation", by=table.sam)
    assert set(table.robin.get(f"/domains/{table.saltmarch}")) == FACE
    assert set(table.robin.get(f"{table.path}/domains")["items"][1]) == FACE
    for secret in ("orders/1", "options", "ledger", "history", "history.csv", "reports/1"):
        table.robin.get(f"/domains/{table.saltmarch}/{secret}", expect=403)
    table.order(table.saltmarch, "growth", by=table.robin, expect=403)
    table.close({f"{table.saltmarch}/unrest/1": 1})
    about = [
        row["text"] for row in table.robin.csv(f"{table.path}/events.csv") if row["domain"] == "Saltmarch"
    ]
    assert about == ["Saltmarch enters the campaign at SIZ 5.", "Saltmarch shrinks to SIZ 4."]
    for sheet in ("history", "ledger"):
        assert {row["domain"] for row in table.robin.csv(f"{table.path}/{sheet}.csv")} == {"Ashford"}


def test_open_books_show_treasuries_but_not_orders_or_hidden_domains(table):
    table.domain("The Deep", hidden=True)
    table.gm.patch(table.path, {"open_books": True})
    table.order(table.saltmarch, "taxation", by=table.sam)
    assert table.robin.get(f"/domains/{table.saltmarch}")["treasury"] == 5000
    table.robin.get(f"/domains/{table.saltmarch}/orders/1", expect=403)
    assert "Taxation" not in table.robin.raw("GET", f"{table.path}/events").text
    table.close()
    assert {row["domain"] for row in table.robin.csv(f"{table.path}/history.csv")} == {"Ashford", "Saltmarch"}


def test_a_hidden_domain_leaves_no_trace(table):
    deep = table.domain("The Deep", hidden=True)
    table.order(deep, "growth")
    table.gm.post(f"/domains/{deep}/transfers", {"to": table.ashford, "amount": 7})
    table.close({f"{deep}/growth/1": 20})
    table.robin.get(f"/domains/{deep}", expect=404)
    table.order(deep, "growth", by=table.robin, expect=404)
    for path in ("domains", "events", "events.csv", "ledger.csv", "history.csv", "months/1/dice"):
        seen = table.robin.raw("GET", f"{table.path}/{path}").text
        assert "The Deep" not in seen
        assert deep not in seen


def test_removing_a_player_ends_their_access_and_their_say(table):
    table.order(table.ashford, "taxation", by=table.robin)
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    table.robin.get(table.path, expect=401)
    assert table.books(table.ashford)["players"] == []
    table.close()
    assert table.books(table.ashford)["treasury"] == 5000


def test_rulers_share_one_order_and_a_player_may_rule_several_domains(table):
    both = {"player_ids": [table.robin.id, table.sam.id], "reason": "They marry"}
    table.gm.patch(f"/domains/{table.ashford}", both)
    table.order(table.ashford, "growth", by=table.robin)
    table.order(table.ashford, "taxation", by=table.sam)
    order = table.robin.get(f"/domains/{table.ashford}/orders/1")
    assert (order["focus"], order["given_by"]) == ("taxation", "Sam")
    assert set(table.sam.get(table.path)["you"]["domain_ids"]) == {table.ashford, table.saltmarch}


def test_a_replaced_token_stops_working(table):
    path = f"{table.path}/players/{table.robin.id}/token"
    table.sam.post(path, expect=403)
    fresh = Client(table.web, table.gm.post(path)["token"])
    table.robin.get(table.path, expect=401)
    assert fresh.get(table.path)["you"]["name"] == "Robin"


def test_a_campaign_may_have_several_gms_but_never_none(table):
    table.gm.delete(f"{table.path}/players/{table.gm.id}", expect=409)
    table.gm.patch(f"{table.path}/players/{table.gm.id}", {"role": "player"}, expect=409)
    second = table.player("Ash", role="gm")
    second.delete(f"{table.path}/players/{table.gm.id}")
    assert second.post(f"{table.path}/months/1/close")["month"] == 2


@pytest.mark.parametrize("action", ["months/1/close", "pause", "resume"])
def test_a_player_cannot_run_the_campaign(table, action):
    table.robin.post(f"{table.path}/{action}", expect=403)
