"""Paging through the notes."""

from domains.services.chronicle import notes


def test_pages_of_notes_go_back_beyond_the_recent_months_and_keep_to_the_order_of_months(table, monkeypatch):
    monkeypatch.setattr(notes, "RECENT_MONTHS", 1)
    for _ in range(3):
        table.close()
    for text, month in (("a", 4), ("b", 1), ("c", 3), ("d", 4), ("e", 2)):
        table.gm.post(f"{table.path}/notes", {"text": text, "visibility": "public", "month": month})
    pages = [table.sam.get(f"{table.path}/notes?limit=2&{cursor=}")["items"] for cursor in (0, 2, 4)]
    assert [[each["text"] for each in page] for page in pages] == [["d", "a"], ["c", "e"], ["b"]]
