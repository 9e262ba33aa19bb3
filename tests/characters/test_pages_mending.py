"""A player's changes to a character that waits for approval."""

import pytest

from tests.support.characters import SYSTEMS


@pytest.fixture
def ada(table, characters):
    return table.robin.post(characters.all, {"name": "Aad", "sheet": {"strength": 12, "hp": 4}})["id"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rolled_character_is_mended_in_every_system(table, characters, robin, gm, system):
    made = table.robin.post(characters.all, {"name": "Aad", "system": system})
    form = robin.open(characters.path(made["id"])).follow("Mend the sheet")
    page = form.submit("Save the sheet", {"character.name": "Ada", "sheet.notes": "Left-handed"})
    assert "Robin changes" in page.text and "the name from Aad to Ada" in page.text
    now = characters.get(made["id"])
    assert (now["name"], now["approved"]) == ("Ada", False)
    assert now["sheet"] == made["sheet"] | {"notes": "Left-handed"}
    gm.open(page.path).submit("Approve")
    assert "Mend the sheet" not in robin.open(page.path).text
    late = form.submit("Save the sheet", {"character.name": "Adela"})
    assert (late.status, "only a GM can edit" in late.text, characters.get(made["id"])["name"]) == (
        409,
        True,
        "Ada",
    )


def test_the_budgets_hold_and_the_typing_stays(characters, robin, ada):
    page = robin.open(characters.path(ada, "/mend")).submit("Save the sheet", {"sheet.strength": "19"})
    assert (page.status, page.value("sheet.strength"), "3 to 18, not 19" in page.text) == (422, "19", True)
    page.submit("Save the sheet", {"sheet.strength": "14"})
    assert characters.sheet(ada)["strength"] == 14


def test_mending_heals_nothing_and_keeps_what_the_gm_gave(table, characters, robin, ada):
    form = robin.open(characters.path(ada, "/mend"))
    characters.edit(ada, sheet={"hp": 40, "hp_lost": 3})
    form.submit("Save the sheet", {"sheet.dexterity": "9"})
    assert [characters.sheet(ada)[name] for name in ("hp", "hp_lost", "dexterity")] == [40, 3, 9]
    for health in ({"hp_lost": 0}, {"dead": True}):
        table.robin.post(characters.path(ada, "/mend"), {"sheet": health}, expect=403)
    table.robin.post(characters.path(ada, "/mend"), {"sheet": {"luck": 3}}, expect=422)


@pytest.mark.parametrize("post", ["army", "throne", "fight"])
def test_a_character_with_a_post_or_in_a_fight_is_the_gms_to_edit(table, characters, ada, post):
    if post == "army":
        table.gm.put(characters.path(ada, "/army"), {"domain_id": table.ashford})
    elif post == "throne":
        table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": ada})
    else:
        characters.start(ada, {"sheet": {"hp": 5}})
    table.robin.post(characters.path(ada, "/mend"), {"sheet": {"strength": 18}}, expect=409)


@pytest.mark.parametrize(
    ("end", "button", "typed"),
    [
        ("", "Approve", {}),
        ("/edit", "Save the sheet", {"character.approved": "true", "character.reason": "Read"}),
    ],
)
@pytest.mark.parametrize(
    ("mending", "told"), [({"sheet": {"strength": 18}}, "from 12 to 18"), ({"name": "Ada"}, "now called Ada")]
)
def test_a_gm_approves_only_what_they_read(table, characters, gm, ada, end, button, typed, mending, told):
    page = gm.open(characters.path(ada, end))
    table.robin.post(characters.path(ada, "/mend"), mending)
    page = page.submit(button, typed)
    assert (page.status, told in page.text, characters.get(ada)["approved"]) == (409, True, False)
    page.submit(button, typed)
    now = characters.get(ada)
    assert now["approved"]
    assert (now["name"], now["sheet"]["strength"]) == (("Ada", 12) if "name" in mending else ("Aad", 18))
