from hypothesis import given
from hypothesis import strategies as st

from domains.rules.base.namesakes import told_apart


def labels(*names, players=None):
    return list(told_apart(enumerate(names), players and dict(enumerate(players))).values())


def test_only_namesakes_are_numbered():
    assert labels("Foot", "Horse", "Foot") == ["Foot #1", "Horse", "Foot #2"]


def test_a_number_that_is_already_in_a_name_is_skipped():
    assert labels("Foot", "Foot #1", "Foot") == ["Foot #2", "Foot #1", "Foot #3"]


def test_players_tell_namesakes_apart_where_they_differ():
    assert labels("Ada", "Ada", "Bram", "Bram", "Ada", players=["Robin", "Sam", "Sam", "Sam", "Sam"]) == [
        *("Ada (Robin)", "Ada (Sam) #1", "Bram #1", "Bram #2", "Ada (Sam) #2")
    ]


@given(st.lists(st.sampled_from(["A", "A #1", "A #2", "A (B)", "x" * 120, "x" * 119 + "y"])), st.data())
def test_no_two_labels_are_alike_or_too_long(names, data):
    players = [data.draw(st.sampled_from(["B", "C", "z" * 120])) for _ in names]
    found = labels(*names, players=players)
    assert len(set(found)) == len(names)
    assert all(len(label) <= 120 for label in found)
