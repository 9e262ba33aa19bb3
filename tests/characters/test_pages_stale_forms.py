"""The forms of characters and the court, sent from a tab that was opened before something changed."""

import pytest

WHY = {"character.reason": "At the table"}


@pytest.fixture
def ada(table, characters):
    return characters.make("Ada", table.robin, sheet={"hp": 6, "purse": 100})


def reign(table):
    throne = table.gm.get(f"/domains/{table.ashford}/throne")
    return [each and each["name"] for each in (throne["ruler"], throne["heir"])]


def crown(table, ruler, heir=None):
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": ruler, "heir_id": heir})


def test_two_gms_edit_one_sheet(table, characters, gm, ada):
    page = gm.open(characters.path(ada, "/edit"))
    characters.edit(
        ada, hidden=True, player_id=table.sam.id, sheet={"purse": 7, "strength": 15, "kit": ["sword"]}
    )
    page = page.submit("Save the sheet", {"sheet.strength": "13", "sheet.dexterity": "8", **WHY})
    assert (page.status, "is now 15" in page.text, page.value("sheet.strength")) == (409, True, "13")
    page.submit("Save the sheet")
    now = characters.get(ada)
    assert (now["hidden"], now["player"]["name"]) == (True, "Sam")
    assert [now["sheet"][name] for name in ("strength", "dexterity", "purse", "kit")] == [13, 8, 7, ["sword"]]


def test_a_removed_players_character_is_given_to_another(table, characters, gm, ada):
    table.gm.delete(f"{table.path}/players/{table.robin.id}")
    gm.open(characters.path(ada, "/edit")).submit(
        "Save the sheet", {"character.player_id": table.sam.id, **WHY}
    )
    assert characters.get(ada)["player"]["name"] == "Sam"


def test_one_level_in_two_tabs_is_taken_once(characters, gm, ada):
    first, second = gm.open(characters.path(ada)), gm.open(characters.path(ada))
    first.submit("Advance", {"advance.feature": "warrior"})
    page = second.submit("Advance", {"advance.feature": "warrior"})
    assert (page.status, "from 1 to 2" in page.text, characters.sheet(ada)["level"]) == (409, True, 2)


def test_a_rest_is_not_spent_on_wounds_that_a_close_has_healed(table, characters, robin, ada):
    characters.edit(ada, sheet={"hp_lost": 3})
    page = robin.open(characters.path(ada))
    table.close()
    assert (page.submit("Rest").status, characters.get(ada)["may_rest"]) == (409, True)


def test_a_healer_is_paid_only_the_price_shown(characters, robin, ada):
    characters.edit(ada, sheet={"strength_lost": 3})
    page = robin.open(characters.path(ada))
    assert "A healer takes 10s" in page.text
    page = page.submit("Rest", {"rest.kind": "healing", "_shown:price": "4"})
    assert ("The price is now 10s, not the 4s" in page.text, characters.sheet(ada)["purse"]) == (True, 100)
    page.submit("Rest")
    assert characters.sheet(ada)["purse"] == 90


def test_naming_an_heir_does_not_bring_back_the_last_ruler(table, characters, robin, ashford, ada):
    bram, cole = characters.make("Bram", table.robin), characters.make("Cole", table.robin)
    crown(table, ada)
    page = robin.open(f"{ashford}/court")
    crown(table, bram)
    page.submit("Save the succession", {"heir_id": cole})
    assert reign(table) == ["Bram", "Cole"]
    page = page.submit("Save the succession", {"ruler_id": cole})
    assert (page.status, "Bram rules now." in page.text, reign(table)) == (409, True, ["Bram", "Cole"])


def test_an_old_form_does_not_drop_a_hidden_heir(table, characters, robin, ashford, ada):
    bram = characters.make("Bram", table.robin)
    crown(table, ada)
    old = robin.open(f"{ashford}/court")
    crown(table, ada, characters.make("Changeling", hidden=True))
    page = old.submit("Save the succession", {"heir_id": bram})
    assert (page.status, "Changeling" in page.html, reign(table)) == (409, False, ["Ada", "Changeling"])
    page = old.submit("Save the succession", {"ruler_id": bram})
    assert reign(table) == ["Bram", "Changeling"]
    page.submit("Save the succession", {"keep_heir": "false"})
    assert reign(table) == ["Bram", None]


def test_old_forms_do_not_pull_a_character_out_of_another_army(table, characters, gm, ashford, ada):
    table.gm.put(characters.path(ada, "/army"), {"domain_id": table.ashford})
    court, sheet = gm.open(f"{ashford}/court"), gm.open(characters.path(ada))
    edit = gm.open(characters.path(ada, "/edit"))
    table.gm.put(characters.path(ada, "/army"), {"domain_id": table.saltmarch})
    buttons = ("Dismiss", "Leave the army", "Take the post", "Save its place in the army")
    for page, button in zip((court, sheet, sheet, edit), buttons, strict=True):
        assert "Ada now serves Saltmarch" in page.submit(button).text, button
    assert characters.get(ada)["army"]["domain"]["id"] == table.saltmarch


def test_a_change_of_rank_keeps_the_figures_that_another_gm_gave(table, characters, gm, ada):
    table.gm.put(characters.path(ada, "/army"), {"domain_id": table.ashford})
    page = gm.open(characters.path(ada, "/edit"))
    table.gm.put(
        characters.path(ada, "/army"), {"domain_id": table.ashford, "profile": {"traits": {"hp": 20}}}
    )
    page.submit("Save its place in the army", {"commander": "true"})
    post = characters.get(ada)["army"]
    assert (post["commander"], post["profile"]["traits"]["hp"]) == (True, 20)


def test_two_gms_change_the_settings_for_characters(table, gm):
    page = gm.open(f"{table.path}/settings")
    table.gm.patch(f"{table.path}/systems", {"physical_dice": True})
    page.submit("Save the settings for characters", {"default_system": "solas"})
    now = table.gm.get(f"{table.path}/systems")
    assert (now["default_system"], now["physical_dice"]) == ("solas", True)
