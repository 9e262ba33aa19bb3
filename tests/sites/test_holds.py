import pytest

from tests.support.maps import known, reveal
from tests.support.sites import ask_for_hold, undo


@pytest.fixture(autouse=True)
def explored(table):
    reveal(table, ["0304", "0307", "0308", "1010", "1716"])


def found(table, petition, expect=None, **fields):
    return table.gm.post(f"{table.path}/petitions/{petition['id']}/found", fields, expect=expect)


def test_one_yes_founds_the_domain_and_an_undo_opens_the_petition_again(table):
    petition = ask_for_hold(table, table.sam, text="By the ford.")
    assert (petition["hold"], petition["status"]) == ({"name": "Newhold", "hex": "0307"}, "open")
    assert "To found Newhold in hex 0307" in str(table.gm.get(f"{table.path}/desk")["items"])
    table.close()
    founded = found(table, petition)
    hold = table.sam.get(f"/domains/{founded['domain_id']}")
    assert (hold["name"], hold["siz"], hold["hex"], hold["treasury"]) == ("Newhold", 1, "0307", 0)
    assert (founded["petition"]["status"], "0407" in known(table, table.sam)) == ("answered", True)
    found(table, petition, 409)
    undo(table)
    table.gm.get(f"/domains/{hold['id']}", expect=404)
    assert table.books(found(table, petition, siz=3, name="Ford")["domain_id"])["siz"] == 3


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("0304", "lies in the lands of Ashford"),
        ("1717", "Saltmarch stands in hex 1717"),
        ("0305", "Hex 0305 is not an explored hex"),
        ("1001", "Hex 1001 is not an explored hex"),
        ("4040", "Hex 4040 is not an explored hex"),
    ],
)
def test_it_must_be_explored_and_outside_the_lands_of_others(table, place, cause):
    assert cause in ask_for_hold(table, table.sam, hex=place, expect=422)["detail"]


def test_a_players_own_lands_and_a_hidden_domains_will_do(table):
    table.domain("Hollow", hex="1010", hidden=True)
    for name, place in (("Near", "1716"), ("Far", "1010")):
        assert found(table, ask_for_hold(table, table.sam, name, place))["domain_id"]


def test_lands_and_names_that_a_player_does_not_know_stop_only_the_gm(table):
    table.domain("Birchley", hex="1011")
    table.domain("Hollow", hidden=True)
    petition = ask_for_hold(table, table.sam, "Hollow", "1010")
    assert "lands of Birchley" in found(table, petition, 409)["detail"]
    assert "already has a domain called Hollow" in found(table, petition, 409, hex="0307")["detail"]
    assert found(table, petition, hex="0307", name="Hill")["petition"]["status"] == "answered"


def test_of_two_petitions_for_one_hex_the_second_needs_another(table):
    first, second = ask_for_hold(table, table.sam), ask_for_hold(table, table.robin, "Otherhold")
    assert "already petitioned" in ask_for_hold(table, table.sam, "Third", expect=409)["detail"]
    found(table, first)
    assert "Newhold stands in hex 0307" in found(table, second, 409)["detail"]
    assert table.books(found(table, second, hex="0308")["domain_id"])["hex"] == "0308"


def test_a_player_who_has_left_gets_no_hold_and_a_plain_petition_founds_none(table):
    petition, plain = (
        ask_for_hold(table, table.sam),
        table.robin.post(f"{table.path}/petitions", {"text": "Hm"}),
    )
    table.gm.delete(f"{table.path}/players/{table.sam.id}")
    assert "Sam has left the campaign" in found(table, petition, 409)["detail"]
    assert "asks for no hold" in found(table, plain, 422)["detail"]
