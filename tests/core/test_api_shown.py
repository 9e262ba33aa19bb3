"""A program says in ``Margrave-Shown`` what it read, and is held to it like a form."""

import json

import pytest


def correct(table, shown, expect=None, **fields):
    headers = {"Margrave-Shown": shown if isinstance(shown, str) else json.dumps(shown)}
    return table.gm.patch(f"/domains/{table.ashford}", {"reason": "Why", **fields}, expect, headers=headers)


def test_a_field_that_is_sent_as_it_was_shown_is_left_alone(table):
    correct(table, {}, treasury=9000)
    books = correct(table, {"treasury": 5000, "siz": 5}, treasury=5000, siz=6)
    assert (books["treasury"], books["siz"]) == (9000, 6)


def test_two_different_edits_of_one_field_clash_and_nothing_is_saved(table):
    correct(table, {}, siz=7)
    assert "SIZ is now 7." in correct(table, {"siz": 5}, 409, siz=6, ruler="Maud")["detail"]
    books = table.books(table.ashford)
    assert (books["siz"], books["ruler"]) == (7, "")


def test_the_same_edit_twice_is_no_clash(table):
    correct(table, {}, siz=7)
    assert correct(table, {"siz": 5}, siz=7)["siz"] == 7


@pytest.mark.parametrize(
    ("shown", "complaint"),
    [
        ("[5]", "must be a JSON object"),
        ("{siz", "must be a JSON object"),
        ({"size": 5}, "does not check 'size'"),
    ],
)
def test_a_header_that_would_guard_nothing_is_refused(table, shown, complaint):
    assert complaint in correct(table, shown, 422, siz=6)["detail"]
    assert table.books(table.ashford)["siz"] == 5


def test_nobody_withdraws_an_order_that_they_were_not_shown(table):
    table.order(table.ashford, "growth")
    path, shown_none = f"/domains/{table.ashford}/orders/1", {"Margrave-Shown": '{"order": null}'}
    assert "has ordered Growth" in table.robin.delete(path, expect=409, headers=shown_none)["detail"]
    assert table.robin.get(path)["focus"] == "growth"
