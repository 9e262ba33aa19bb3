import pytest

SAVE = "Save who knows of it"


@pytest.fixture
def lair(table):
    return table.domain("Wolfden", hidden=True)


def test_a_gm_makes_a_hidden_domain_known_and_its_name_appears(table, gm, robin, lair):
    table.gm.post(f"/domains/{lair}/transfers", {"to": table.ashford, "amount": 70})
    paths = [f"{table.path}/{end}" for end in ("domains", "domain-choices", "chronicle")]
    paths.append(f"{table.path}/domains/{table.ashford}/events")
    assert not any("Wolfden" in robin.open(path).html for path in paths)
    page = gm.open(f"{table.path}/domains/{lair}/gm")
    saved = page.submit(SAVE, {"known_to": table.robin.id, "reason": "Scouts"})
    assert "Wolfden is made known to 1 player." in saved.text
    assert all("Wolfden" in robin.open(path).html for path in paths)
    robin.open(f"{table.path}/domains/{lair}")
    robin.open(f"{table.path}/domains/{lair}/gm", expect=403)

    saved.submit(SAVE, {"known_to": "", "reason": "A curse"})
    robin.open(f"{table.path}/domains/{lair}", expect=404)


def test_a_domain_that_is_not_hidden_has_no_such_form(table, gm):
    assert "Known to" not in gm.open(f"{table.path}/domains/{table.ashford}/gm").text


def test_an_old_form_does_not_take_knowledge_away_unseen(table, gm, lair):
    page = gm.open(f"{table.path}/domains/{lair}/gm")
    table.gm.patch(f"/domains/{lair}", {"known_to": [table.sam.id], "reason": "Scouts"})
    page.submit(SAVE, {"reason": "No change"})
    refused = page.submit(SAVE, {"known_to": table.robin.id, "reason": "A map"})
    assert (refused.status, table.books(lair)["known_to"]) == (409, [table.sam.id])
    assert "Wolfden is now known to Sam." in refused.text
    refused.submit(SAVE)
    assert table.books(lair)["known_to"] == [table.robin.id]


def test_viewing_as_a_player_shows_what_they_know(table, gm):
    table.domain("Wolfden", hidden=True, known_to=[table.robin.id])
    table.domain("Crypt", hidden=True, known_to=[table.sam.id])
    token = gm.open("/account").value("_token")
    gm.send("POST", f"{table.path}/players/{table.robin.id}/view-as", data={"_token": token})
    text = gm.open(f"{table.path}/domains").text
    assert "Wolfden" in text and "Crypt" not in text
