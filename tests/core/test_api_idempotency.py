"""``Idempotency-Key``, above all for orders, which may share a transaction."""

import json

import pytest

from domains.rules.realm.economy.orders import Focus, Order
from domains.services.core.shown import Shown, Stale
from domains.services.orders.intake import Submission, place_orders
from domains.storage.queries.idempotency import REPLIES


def give(table, focus, key, by=None, domain=None, **options):
    path = f"/domains/{domain or table.ashford}/orders/1"
    return (by or table.robin).put(path, {"focus": focus}, key=key, **options)


def standing(table):
    return table.robin.get(f"/domains/{table.ashford}/orders/1")["focus"]


def orders_logged(table):
    return len(table.gm.get(f"{table.path}/events?kind=order")["items"])


def test_a_late_retry_gets_its_first_receipt_and_the_later_order_stands(table, clock):
    first = give(table, "taxation", "A")
    clock.advance(minutes=1)
    give(table, "growth", "B")
    assert give(table, "taxation", "A") == first
    assert (standing(table), orders_logged(table)) == ("growth", 2)


def test_a_key_serves_one_request_of_one_caller(table):
    give(table, "taxation", "A")
    assert "different request" in give(table, "growth", "A", expect=422)["detail"]
    table.robin.delete(f"/domains/{table.ashford}/orders/1", key="A", expect=422)
    assert standing(table) == "taxation"
    assert give(table, "growth", "A", by=table.sam, domain=table.saltmarch)["focus"] == "growth"


def test_a_retry_after_the_close_is_acknowledged_and_orders_nothing(table):
    first = give(table, "taxation", "A")
    table.close()
    assert give(table, "taxation", "A") == first
    table.robin.get(f"/domains/{table.ashford}/orders/2", expect=404)


def test_a_refused_order_does_not_use_up_its_key(table):
    give(table, "funding", "A", expect=422)
    assert give(table, "growth", "A")["focus"] == "growth"


def test_a_reply_kept_in_an_older_shape_says_that_the_work_is_done(table, database):
    grants, loot = f"/domains/{table.ashford}/grants", {"amount": 100, "reason": "Loot"}
    table.gm.post(grants, loot, key="A")
    with database.engine.begin() as connection:
        connection.execute(REPLIES.update().values(body='{"name": "Ashford"}'))
    assert "already carried out" in table.gm.post(grants, loot, key="A", expect=409)["detail"]
    assert table.books(table.ashford)["treasury"] == 5100


def test_twins_in_one_batch_happen_once(table, server):
    sent = [("A", Focus.TAXATION), ("B", Focus.GROWTH), ("A", Focus.TAXATION), ("B", Focus.PROSPERITY)]
    batch = [Submission(server.caller(table.robin.token, k), table.ashford, 1, Order(f)) for k, f in sent]
    first, _, again, other = place_orders(server, batch)
    assert (again, "different request" in str(other)) == (first, True)
    assert (standing(table), orders_logged(table)) == ("growth", 2)


def test_of_two_rulers_in_one_batch_the_second_is_told_of_the_first(table, server):
    def unaware(client, focus):
        caller = server.caller(client.token, shown=Shown({"order": None}))
        return Submission(caller, table.ashford, 1, Order(focus))

    _, second = place_orders(server, [unaware(table.robin, Focus.GROWTH), unaware(table.gm, Focus.TAXATION)])
    assert isinstance(second, Stale)
    assert standing(table) == "growth"


@pytest.mark.parametrize("name", ["\u200b", "Pikes\u202e"])
def test_a_levy_needs_names_that_can_be_read(table, name):
    refusal = table.order(table.ashford, "conscription", levy=[{"name": name, "count": 1}], expect=422)
    assert refusal["detail"].startswith("The name of a unit must")


def test_half_a_character_is_refused_alike_with_a_key_and_without(table):
    characters = f"{table.path}/characters"
    made = table.gm.post(characters, {"name": "Wren"})
    body = json.dumps({"sheet": made["sheet"] | {"notes": "\ud800"}, "reason": "A slip"})
    options = {"content": body, "headers": {"Content-Type": "application/json"}, "expect": 422}
    plain, keyed = (table.gm.patch(f"{characters}/{made['id']}", key=key, **options) for key in (None, "A"))
    assert keyed == plain
    assert "notes" in keyed["detail"]
