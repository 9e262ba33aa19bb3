"""Rebels take Saltmarch, which has no troops, at the second close."""

import pytest

from tests.support.armies import enlist, stir_up


@pytest.fixture(autouse=True)
def _fall(table):
    stir_up(table, table.saltmarch)
    table.close()


def test_the_player_is_told_whose_the_troops_are_and_what_to_do_next(table, sam):
    page = sam.open(table.path)
    assert "Rebel troops 300" in page.text
    assert (
        "Rebels hold Saltmarch Saltmarch is usurped, and takes no orders. What you can do next:" in page.text
    )
    assert "no troops stand against the rebels" in page.follow("What happened").text


def test_a_gm_is_led_to_restore_it(table, gm):
    page = gm.open(f"{table.path}/domains/{table.saltmarch}").follow("Restore it")
    page.submit("Restore the domain", {"reason": "Heroes"})
    assert "The rebel garrison of 300 disbands." in table.report(table.saltmarch, 3)


def test_a_conquest_is_not_told_as_a_restoration(table):
    enlist(table, table.ashford, 5000)
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": table.saltmarch}}
    table.gm.post(f"{table.path}/battles", {**sides, "stakes": "conquer"})
    news = table.player("Kit").get(f"/domains/{table.saltmarch}/events?from_month=3")["items"]
    assert [each["text"] for each in news if each["kind"] == "news"] == [
        "Saltmarch is conquered.",
        "Saltmarch is no longer held by rebels.",
    ]


def test_the_army_tab_calls_the_garrison_the_rebels(table, sam):
    page = sam.open(f"{table.path}/domains/{table.saltmarch}/army")
    assert "its rulers have no army here" in page.text and "The rebels’ garrison" in page.text
