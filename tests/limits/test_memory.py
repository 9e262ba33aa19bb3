"""A server that runs for years does not remember every document that it has read."""

from domains.storage import parsed
from domains.storage.queries import domains


def test_renames_leave_only_so_many_past_documents_in_memory(table, monkeypatch):
    monkeypatch.setattr(parsed, "MOST_CHARACTERS", 5_000)
    projects = f"/domains/{table.ashford}/projects"
    tower = f"{projects}/{table.robin.post(projects, {'structure': 'tower'})['id']}"
    for number in range(100):
        name = f"{number:0100}"
        assert table.robin.patch(tower, {"name": name})["name"] == name
    *earlier, _latest = domains._PARSED
    assert sum(map(len, earlier)) <= 5_000
