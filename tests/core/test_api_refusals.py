"""A request that cannot mean what it says is refused, in plain words."""

import re
from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter, ValidationError

from api.openapi import PREFIX
from domains.rules.base.mistakes import worded
from tests.guards.routes import operations


def detail(client, method, path, body=None, expect=422):
    return client.call(method, path, body, expect=expect)["detail"]


def test_every_call_refuses_a_query_parameter_that_it_does_not_know(table, web):
    for method, path in operations(web.app).values():
        address = re.sub(r"{\w+}", "1", path)
        body = {"focus": "growth"} if method == "PUT" else {}
        assert "colour: is not a query parameter" in detail(
            table.gm, method, f"{address}?colour=red", body
        ), path


def test_the_refusal_lists_the_parameters_and_nothing_is_done(table):
    assert detail(table.gm, "GET", f"{table.path}/history.csv?from=2") == (
        "from: is not a query parameter of this call. It takes from_month, to_month."
    )
    assert "It takes none" in detail(table.gm, "POST", f"{table.path}/months/1/close?dry_run=true")
    assert table.month == 1


@pytest.mark.parametrize("what", ["history.csv", "events", "ledger", "notes", "chronicle", "chronicle.md"])
def test_a_range_of_months_cannot_run_backwards(table, what):
    path = f"{table.path}/{what}?from_month=3&to_month="
    assert detail(table.gm, "GET", f"{path}2") == "The first month (3) is after the last (2)."
    assert table.gm.raw("GET", f"{path}3").is_success


def test_there_is_no_month_0(table):
    for path in (f"/domains/{table.ashford}/reports/0", f"{table.path}/months/0/dice"):
        assert detail(table.gm, "GET", path, expect=404) == "Month 0 does not exist. The open month is 1."


def test_null_is_refused_where_it_would_change_nothing(table, web):
    for path, field, rest in [
        (f"/domains/{table.ashford}", "treasury", {"reason": "A theft"}),
        (table.path, "name", {}),
        (f"{table.path}/schedule", "timezone", {}),
        (f"{table.path}/calendar", "era", {}),
        (f"{table.path}/players/{table.sam.id}", "role", {}),
    ]:
        assert detail(table.gm, "PATCH", path, {field: None, **rest}).startswith(f"{field}: cannot be null")
    assert table.gm.patch(f"/domains/{table.ashford}", {"player_id": None, "reason": "Gone"})["players"] == []
    assert table.gm.patch(f"{table.path}/schedule", {"schedule": None, "deadline": None})["deadline"] is None
    fields = web.app.openapi()["components"]["schemas"]["Correction"]["properties"]
    assert [name for name, field in fields.items() if "anyOf" in field] == ["stance", "player_id", "hex"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"treasury": 10**16}, "treasury: must be at most 1,000,000,000,000,000."),
        ({"siz": "five"}, "siz: must be a whole number."),
        ({"name": " "}, "name: must not be empty."),
        ({"name": "x" * 121}, "name: must have at most 120 characters."),
        ({"player_ids": ["m"] * 101}, "player_ids: must have at most 100 items."),
        ({"player_ids": [], "player_id": "m"}, "Give player_id or player_ids, not both."),
        ({"tresury": 5}, "tresury: is not a known field."),
    ],
)
def test_a_fault_is_worded_plainly(table, body, message):
    assert detail(table.gm, "POST", f"{table.path}/domains", {"name": "Fen", "siz": 1} | body) == message


def test_faults_of_the_whole_body_and_of_a_schedule_name_their_cause(table):
    path = f"{table.path}/domains"
    assert detail(table.gm, "POST", path) == "The body is required."
    assert detail(table.gm, "POST", path, [1]) == "The body must be an object with named fields."
    assert "ever fires (" in (
        told := detail(table.gm, "PATCH", f"{table.path}/schedule", {"schedule": "0 0 31 2 *"})
    )
    assert "()" not in told


def test_an_empty_tuple_is_not_called_one():
    with pytest.raises(ValidationError) as refusal:
        TypeAdapter(Annotated[tuple[int, ...], Field(min_length=1)]).validate_python([])
    assert worded(refusal.value.errors()[0]) == "must not be empty"


def test_an_archive_is_not_received_from_anybody_but_the_host(table, web):
    received = []

    async def archive():
        received.append(True)
        yield b"PK"

    for token, status in (("unknown", 401), (table.gm.token, 403), (table.host.token, 422)):
        headers = {"Authorization": f"Bearer {token}"}
        reply = web.request("POST", f"{PREFIX}/campaigns/import", content=archive(), headers=headers)
        assert (reply.status_code, bool(received)) == (status, status == 422)
