"""What is not the name of a hex."""

import pytest


@pytest.mark.parametrize("name", ["Owl Wood", "\\ud800"])
def test_a_hex_that_is_none_is_refused_by_its_field(table, name):
    body = f'{{"hex": "{name}", "reason": "Moved"}}'
    json = {"Content-Type": "application/json"}
    reply = table.gm.raw("PATCH", f"/domains/{table.ashford}", content=body, headers=json)
    assert (reply.status_code, reply.json()["detail"][:4]) == (422, "hex:")
