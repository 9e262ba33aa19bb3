import pytest


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("\u200b", "can be seen"),
        ("\u2060 \u3164", "can be seen"),
        ("Ash\u202edrof", "U+202E"),
        ("Ash\u2067ford", "U+2067"),
    ],
)
def test_a_name_that_is_unseen_or_turns_its_neighbours_is_refused(table, name, complaint):
    for path, body in (
        (f"{table.path}/domains", {"name": name, "siz": 1}),
        (f"{table.path}/players", {"name": name}),
        (f"/domains/{table.ashford}/units", {"name": name, "count": 1, "reason": "Why"}),
    ):
        assert complaint in table.gm.post(path, body, expect=422)["detail"]


@pytest.mark.parametrize("name", ["Łódź", "ירושלים", "می\u200cشد", "👩\u200d🌾", "\u2067שכם\u2069 Keep"])
def test_a_name_in_any_script_is_kept_as_typed(table, name):
    assert table.books(table.domain(name))["name"] == name
