"""The army's forms, sent from a tab that was opened before something changed."""

import pytest

from tests.support.armies import enlist


@pytest.fixture
def foot(table):
    """The address of a unit of 100 conscripts, in a domain with 5,000s."""
    made = table.gm.post(
        f"/domains/{table.ashford}/units", {"name": "Foot", "count": 100, "reason": "A levy"}
    )
    return f"/units/{made['units'][0]['id']}"


@pytest.fixture
def call(table, foot):
    return f"/domains/{table.ashford}{foot}"


def army(table):
    return table.gm.get(f"/domains/{table.ashford}/army")


def unit(table, *fields):
    return tuple(army(table)["units"][0][name] for name in fields)


def test_an_old_equip_form_destroys_no_kit(table, robin, ashford, foot, call):
    page = robin.open(f"{ashford}/army{foot}")
    table.robin.put(f"{call}/kit", {"kit": ["light armour"]})
    page = page.submit("Equip the unit", {"kit": "spear"})
    assert (page.status, "Foot has gained light armour" in page.text) == (409, True)
    assert (unit(table, "kit"), table.books(table.ashford)["treasury"]) == ((["light armour"],), 4000)
    page = page.submit("Equip the unit")
    assert "Foot now carries spear, for 1,000s. Laid down for good: light armour." in page.text


def test_kit_is_bought_only_for_the_heads_shown(table, robin, ashford, foot, call):
    page = robin.open(f"{ashford}/army{foot}")
    table.gm.put(call, {"name": "Foot", "count": 400, "reason": "Volunteers"})
    page = page.submit("Equip the unit", {"kit": "spear"})
    assert (page.status, "now numbers 400" in page.text) == (409, True)
    assert table.books(table.ashford)["treasury"] == 5000


@pytest.mark.parametrize("button", ["Send home", "Remove the unit"])
def test_kit_bought_since_does_not_go_home_unseen(table, gm, ashford, foot, call, button):
    page = gm.open(f"{ashford}/army{foot}")
    table.robin.put(f"{call}/kit", {"kit": ["spear"]})
    typed = {"reason": "A plague"} if button == "Remove the unit" else {}
    assert (page.submit(button, typed).status, unit(table, "count")) == (409, (100,))


def test_an_empty_heads_sends_nobody_home(table, robin, ashford, foot):
    page = robin.open(f"{ashford}/army{foot}").submit("Send home", {"count": ""})
    assert (page.status, "Say how many." in page.text, unit(table, "count")) == (422, True, (100,))


def test_an_empty_heads_offers_nobody(table, robin, ashford, foot):
    page = robin.open(f"{ashford}/army{foot}").submit(
        "Offer the troops", {"to": table.saltmarch, "count": ""}
    )
    assert (page.status, army(table)["offers"]) == (422, [])


def test_a_gms_edit_keeps_the_kit_that_the_ruler_bought_meanwhile(table, gm, ashford, foot, call):
    page = gm.open(f"{ashford}/army{foot}")
    table.robin.put(f"{call}/kit", {"kit": ["spear"]})
    page.submit("Change the unit", {"count": "90", "reason": "A fever"})
    assert unit(table, "count", "kit") == (90, ["spear"])


def test_two_new_names_clash_and_the_typing_stays(table, robin, ashford, foot, call):
    page = robin.open(f"{ashford}/army{foot}")
    table.gm.put(f"{call}/name", {"name": "Pikes"})
    page = page.submit("Rename", {"name": "Van"})
    assert (page.status, "Name is now “Pikes”" in page.text) == (409, True)
    page.submit("Rename")
    assert unit(table, "name") == ("Van",)


def test_a_gms_number_of_engines_does_not_scrap_one_bought_since(table, gm, ashford):
    page = gm.open(f"{ashford}/army")
    table.robin.post(f"/domains/{table.ashford}/engines/buy", {"engine": "ballista", "count": 2})
    page = page.submit("Set the number", {"engine": "ballista", "count": "1", "reason": "A gift"})
    assert (page.status, army(table)["batteries"][0]["count"]) == (409, 2)


def test_an_old_wall_form_does_not_pull_down_a_new_wall(table, gm, ashford):
    page = gm.open(f"{ashford}/army")
    table.gm.put(f"/domains/{table.ashford}/wall", {"wall": {"material": "stone"}, "reason": "Old works"})
    page.submit("Set the wall", {"reason": "Nothing edited"})
    assert army(table)["wall"]["material"] == "stone"


def test_an_old_training_form_keeps_a_unit_listed_since(table, robin, ashford):
    veterans = enlist(table, table.ashford, 50, trainable=10)
    page = robin.open(f"{ashford}/army")
    table.gm.put(f"/domains/{table.ashford}/training", {"unit_ids": [veterans]})
    page.submit("Save the instruction", {"everyone": "true"})
    assert (army(table)["training_listed"], army(table)["training_everyone"]) == ([veterans], True)
