"""What an opposed check tells each side's player."""

import pytest

from tests.support.characters import SYSTEMS

#: Two sheets that differ in the score that is checked, and that check.
RIVALS = {
    "itdr": ({"strength": 4}, {"strength": 17}, {"ability": "strength"}),
    "rex": ({"agility": 4}, {"agility": 17}, {"stat": "agility"}),
    "deadly_weapons": ({"agility": 4}, {"agility": 17}, {"stat": "agility"}),
    "solas": ({"mind": 2}, {"mind": 4}, {"ability": "mind"}),
    "opend6": ({"might": "2D"}, {"might": "4D+2"}, {"skill": "might"}),
}


def oppose(table, first, second, check, dice):
    sides = {
        "first": {"character_id": first, "check": check},
        "second": {"character_id": second, "check": check},
    }
    return table.gm.raw("POST", f"{table.path}/opposed-checks", sides | {"dice": dice})


def oppose_on_twos(table, first, second, check):
    """Every die shows 2, however many the system asks for."""
    assert any(oppose(table, first, second, check, [2] * count).is_success for count in range(1, 15))


def latest(characters, client, character):
    return client.get(characters.path(character, "/log"))["items"][0]["lines"]


def test_a_hidden_rival_shows_neither_name_nor_score(table, characters):
    ada = characters.make("Ada", table.robin, sheet={"strength": 12})
    spy = characters.make("Whisperer", sheet={"strength": 17}, hidden=True)
    whole = oppose(table, ada, spy, {"ability": "strength"}, dice=[5, 19]).json()
    lines = latest(characters, table.robin, ada)
    told = " ".join(line["text"] for line in lines)
    assert told.startswith("Rolls first, against a stranger") and told.endswith("5 against 12, passed. Wins.")
    assert [roll["value"] for line in lines for roll in line["rolls"]] == [5]
    assert not any(secret in told for secret in ("Whisperer", "17", "19"))
    event = table.gm.get(f"{table.path}/events?kind=check")["items"][0]["text"]
    assert all("19 against 17" in text for text in (event, str(whole["log"])))


def test_two_players_learn_each_others_names_and_not_their_scores(table, characters):
    ada = characters.make("Ada", table.robin, sheet={"strength": 12})
    bram = characters.make("Bram", table.sam, sheet={"strength": 17})
    oppose(table, ada, bram, {"ability": "strength"}, dice=[5, 19])
    robins, sams = str(latest(characters, table.robin, ada)), str(latest(characters, table.sam, bram))
    assert "against Bram" in robins and "17" not in robins
    assert "against Ada" in sams and "19 against 17" in sams and "Loses." in sams and "12" not in sams


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_log_reads_the_same_whoever_the_hidden_rival_is(table, characters, system, place):
    *sheets, check = RIVALS[system]
    ada, accounts = characters.make("Ada", table.robin, system=system, sheet={}), []
    for name, sheet in zip(("Whisperer", "Greymuzzle"), sheets, strict=True):
        pair = [characters.make(name, system=system, sheet=sheet, hidden=True)]
        pair.insert(place, ada)
        oppose_on_twos(table, *pair, check)
        *lines, _verdict = latest(characters, table.robin, ada)
        accounts.append([(line["text"], [roll["value"] for roll in line["rolls"]]) for line in lines])
    assert accounts[0] == accounts[1]
    assert any(faces for _, faces in accounts[0])


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_log_calls_its_character_by_name(table, characters, system):
    names = ("Ada", "de Vere")
    pair = [characters.make(name, table.robin, system=system, sheet={}) for name in names]
    oppose_on_twos(table, *pair, RIVALS[system][2])
    for name, character in zip(names, pair, strict=True):
        assert latest(characters, table.robin, character)[1]["text"].startswith(f"{name}'s ")
    whole = table.gm.get(f"{table.path}/events?kind=check")["items"][0]["text"]
    assert "first character" not in whole and "second character" not in whole
