"""Deaths that fall together, and the place of healing in a close."""

import pytest

from tests.support.armies import enlist, march
from tests.support.characters import GIANT, WEAKLING, ranks


def crown(table, ruler, heir):
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": ruler, "heir_id": heir})


def assert_vacant(table):
    told = " ".join(line["text"] for line in table.gm.get(f"{table.path}/events?limit=1000")["items"])
    assert "inherits" not in told and "Inherits" not in told
    assert "Ada, ruler of Ashford, is dead and leaves no heir." in told
    assert table.books(table.ashford)["ruler"] == ""


@pytest.mark.parametrize("ruler_first", [True, False])
def test_an_heir_who_falls_in_the_rulers_last_fight_is_passed_over(table, characters, ruler_first):
    pair = [characters.make(name, sheet=WEAKLING) for name in ("Ada", "Bram")]
    crown(table, *pair)
    victims = [{"character_id": each} for each in (pair if ruler_first else pair[::-1])]
    sides = {"attackers": [{"sheet": GIANT}], "defenders": victims}
    fight = table.gm.post(characters.fights, sides | {"run_to_end": True})
    table.gm.post(characters.at(fight, "/apply"))
    assert [characters.get(each)["dead"] for each in pair] == [True, True]
    assert_vacant(table)


def test_an_heir_who_died_earlier_is_passed_over(table, characters):
    ada, bram = characters.make("Ada"), characters.make("Bram")
    crown(table, ada, bram)
    for each in (bram, ada):
        table.gm.post(characters.path(each, "/death"), {"reason": "Plague"})
    assert_vacant(table)


def test_the_wounded_heal_after_the_fighting_of_a_close(table, characters):
    ada = characters.command(table.ashford, "Ada", {"hp": 6})
    characters.edit(ada, sheet={"hp_lost": 6, "critical": True})
    march(table.gm, table.saltmarch, "raid", table.ashford, enlist(table, table.saltmarch, 5))
    table.close()
    (battle,) = table.gm.get(f"{table.path}/battles")["items"]
    assert "Ada" not in table.gm.get(f"{table.path}/battles/{battle['id']}/report")["text"]
    assert [unit.id for unit in ranks(table)] == [ada]
    healed = table.gm.get(characters.path(ada, "/log"))["items"][0]
    assert (healed["kind"], healed["month"], characters.sheet(ada)["critical"]) == ("healing", 1, False)


def test_open_books_do_not_tell_that_there_is_a_hidden_heir(table, characters):
    table.gm.patch(table.path, {"open_books": True})
    ada, throne = characters.make("Ada", table.robin), f"/domains/{table.ashford}/throne"
    crown(table, ada, None)
    without = table.sam.get(throne)
    crown(table, ada, characters.make("Changeling", hidden=True))
    assert (table.sam.get(throne), table.robin.get(throne)["secret_heir"]) == (without, True)
