"""Paging through one domain's lines."""

import pytest

from domains.storage.queries import lines


@pytest.mark.parametrize("newest_first", [False, True])
def test_pages_hold_every_line_once_whether_or_not_they_lie_close_together(table, monkeypatch, newest_first):
    for domain_id in (*[table.ashford] * 4, *[table.saltmarch] * 6, *[table.ashford] * 4):
        table.gm.post(f"/domains/{domain_id}/grants", {"amount": 5, "reason": "A gift"})
    everybodys = table.gm.get(f"{table.path}/events?newest_first={newest_first}")["items"]
    monkeypatch.setattr(lines, "NEARBY_LINES", 4)
    read, cursor = [], 0
    while cursor is not None:
        page = table.gm.get(f"/domains/{table.ashford}/events?limit=2&{cursor=}&{newest_first=}")
        read, cursor = read + page["items"], page["next_cursor"]
    assert read == [each for each in everybodys if each["domain_id"] == table.ashford]
