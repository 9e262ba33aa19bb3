"""An order gets the same answer by the short way as by the usual one."""

import pytest

LEVY = '{"focus": "conscription", "levy": [{"name": " Épées ", "count": 5, "kit": ["spear"]}]}'


@pytest.mark.parametrize(
    ("month", "body", "status"),
    [
        ("1", '{"focus": "growth"}', 200),
        ("01", LEVY, 200),
        ("2", '{"focus": "growth"}', 409),
        ("-1", '{"focus": "growth"}', 422),
        ("1", '{"focus": "funding"}', 422),
        ("1", '{"focus": "growth", "haste": true}', 422),
        ("1", LEVY.replace("5", '"5"'), 422),
        ("1", '{"focus": ', 422),
        ("1", "", 422),
        ("1", b"\xff", 400),
    ],
)
def test_both_ways_answer_alike(table, month, body, status):
    path = f"/domains/{table.ashford}/orders/{month}"
    short, usual = (
        table.robin.raw("PUT", path, content=body, headers={"Content-Type": kind})
        for kind in ("application/json", "application/json; charset=utf-8")
    )
    assert short.status_code == status
    assert (short.status_code, short.headers, short.text) == (usual.status_code, usual.headers, usual.text)
