"""A character who falls in a battle at the table is a decision for the GM."""

import pytest

from tests.support.armies import shoot_at
from tests.support.characters import WEAKLING, ranks
from tests.support.random_campaign import arrive
from tests.support.reader import Reader

WHY = {"reason": "An arrow in the eye"}


@pytest.fixture
def ada(table, characters):
    """Ashford's ruler and commander, slain at the table."""
    ada = characters.command(table.ashford, "Ada", WEAKLING)
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": ada, "heir_id": characters.make("Cole")})
    assert "Ada: slain!" in table.gm.get(f"{shoot_at(table, table.ashford, ada)}/report")["text"]
    return ada


def waiting(table):
    return table.gm.get(f"{table.path}/casualties")["items"]


def test_a_slain_commander_waits_out_of_the_ranks(table, characters, ada):
    (casualty,) = waiting(table)
    assert (casualty["character_id"], casualty["slain"], casualty["strength_lost"]) == (ada, True, 1)
    characters.edit(ada, sheet={"notes": "Mourned"})
    table.close()
    assert ranks(table) == () and not characters.get(ada)["dead"] and waiting(table) == [casualty]
    told = [each["text"] for each in table.robin.get(f"/domains/{table.ashford}/events")["items"]]
    assert "Ada is slain. The GM will say what becomes of them." in told


def test_the_gm_lets_her_die_from_the_overview_and_the_heir_inherits(table, characters, web, ada):
    gm = Reader(web).join(table, table.gm)
    (battle,) = table.gm.get(f"{table.path}/battles")["items"]
    assert "Ada was slain" in gm.open(f"{table.path}/battles/{battle['id']}").text
    page = gm.open(table.path)
    assert "Ada was slain in a battle of month 1, fighting for Ashford." in page.text
    assert page.submit("Decide", WHY).status == 422
    assert "Ada is dead." in page.submit("Decide", {"dies": "true", **WHY}).text
    assert characters.get(ada)["dead"] and table.books(table.ashford)["ruler"] == "Cole"
    assert "Nothing is left to decide: Ada is dead" in page.submit("Decide", {"dies": "false", **WHY}).text


def test_one_who_lives_returns_to_the_ranks(table, characters, ada):
    table.gm.post(f"{table.path}/casualties/{ada}", {"dies": False, **WHY})
    assert [each.id for each in ranks(table)] == [ada] and waiting(table) == []
    assert (
        "Ada lives" in table.gm.post(f"{table.path}/casualties/{ada}", {"dies": True, **WHY}, 409)["detail"]
    )


def test_one_who_has_died_since_needs_no_word(table, characters, ada):
    table.gm.post(characters.path(ada, "/death"), WHY)
    assert waiting(table) == []


@pytest.mark.parametrize(("save", "fallen"), [(20, [(False, 5)]), (1, [])])
def test_a_failed_save_is_a_decision_too_and_a_passed_one_is_not(table, characters, save, fallen):
    bram = characters.command(table.ashford, "Bram", {"hp": 1, "strength": 10, "kit": []})
    # The bow and the Enhanced d12 show 1, and a unit adds 5 against an individual.
    shoot_at(table, table.ashford, bram, dice=[1, 1, save])
    assert [(each["slain"], each["strength_lost"]) for each in waiting(table)] == fallen


def test_a_casualty_travels_in_an_archive(table, ada):
    gm, path = arrive(table.host, table.gm.raw("GET", f"{table.path}/archive.zip").content)
    (casualty,) = gm.get(f"{path}/casualties")["items"]
    assert gm.post(f"{path}/casualties/{casualty['character_id']}", {"dies": True, **WHY})["dead"]
