import pytest

from tests.support.armies import enlist
from tests.support.cast import Table


@pytest.fixture
def page(table, gm):
    return gm.open(f"{table.path}/domains/{table.ashford}/gm")


def test_the_gm_founds_domains_one_after_another(table, gm):
    form = gm.open(table.path).follow("Domains").follow("New domain")
    typed = {"name": "Fen", "siz": "3", "treasury": "1,200", "player_ids": [table.robin.id, table.sam.id]}
    form = form.submit("Add it, and then another", typed)
    assert (
        "already has a domain called Fen" in form.submit("Add the domain", {"name": "fen", "siz": "1"}).text
    )
    text = form.submit("Add the domain", {"name": "Moor", "siz": "0", "hidden": "true"}).text
    assert "Fen Robin, Sam 3 1,200s" in text
    assert "Moor Hidden The GMs 0 0s" in text


def test_a_correction_from_before_a_close_changes_only_what_the_gm_changed(table, page):
    table.order(table.ashford, "taxation")
    table.close()
    taxed = table.books(table.ashford)["treasury"]
    assert taxed > 5000
    refused = page.submit("Save the correction", {"ruler": "Maud"})
    assert refused.status == 422
    refused.submit("Save the correction", {"reason": "A wedding"})
    books = table.books(table.ashford)
    assert (books["ruler"], books["treasury"]) == ("Maud", taxed)
    assert "A wedding" in str(table.robin.get(f"{table.path}/events"))


def test_a_correction_of_what_has_changed_since_is_shown_as_a_clash(table, page):
    table.gm.post(f"/domains/{table.ashford}/grants", {"amount": 700, "reason": "Loot"})
    refused = page.submit("Save the correction", {"treasury": "4,000", "ruler": "Maud", "reason": "A count"})
    assert refused.status == 409
    assert "Treasury is now 5,700." in refused.text
    assert (refused.value("treasury"), refused.value("ruler")) == ("4,000", "Maud")
    assert table.books(table.ashford)["treasury"] == 5700
    refused.submit("Save the correction")
    books = table.books(table.ashford)
    assert (books["treasury"], books["ruler"]) == (4000, "Maud")


def test_an_old_played_by_form_does_not_unseat_a_new_ruler(table, page):
    def players():
        return [each["name"] for each in table.books(table.ashford)["players"]]

    table.gm.patch(
        f"/domains/{table.ashford}", {"player_ids": [table.robin.id, table.sam.id], "reason": "Wed"}
    )
    page.submit("Save the players", {"reason": "No change"})
    assert players() == ["Robin", "Sam"]
    refused = page.submit("Save the players", {"player_ids": "", "reason": "Fled"})
    assert (refused.status, players()) == (409, ["Robin", "Sam"])
    assert "Ashford is now played by Robin and Sam." in refused.text
    refused.submit("Save the players")
    assert players() == []


def test_a_gm_who_gives_a_domain_to_rebels_is_told_of_its_army_before_and_after(table, gm, page):
    enlist(table, table.ashford, 1230)
    typed = {"status": "usurped", "reason": "A coup"}
    refused = page.submit("Take it out of play", typed)
    assert (refused.status, table.books(table.ashford)["troops"]) == (409, 1230)
    assert "it loses its army of 1,230 for good" in refused.text
    assert "Its army of 1,230 has disbanded." in refused.submit("Take it out of play").text
    assert "The army of 1,230 disbands." in table.report(table.ashford, 1)


def test_raising_siz_lifts_the_bar_on_conscription(table, page):
    page = page.submit("Save the correction", {"conscription_barred": "true", "reason": "A levy"})
    assert table.books(table.ashford)["conscription_barred"]
    page.submit("Save the correction", {"siz": "6", "reason": "Settlers"})
    assert not table.books(table.ashford)["conscription_barred"]


@pytest.mark.parametrize(
    ("button", "typed", "complaint"),
    [
        ("Save the correction", {}, "Nothing is changed"),
        ("Save the correction", {"treasury": ""}, "Fill this in"),
        ("Save the correction", {"siz": "-1"}, "Give 0 or more"),
        ("Save the correction", {"name": "saltmarch"}, "already has a domain called Saltmarch"),
        ("Take it out of play", {}, "Choose one"),
    ],
)
def test_a_mistake_changes_nothing(table, page, button, typed, complaint):
    before = table.books(table.ashford)
    assert complaint in page.submit(button, {"reason": "Because", **typed}).text
    assert table.books(table.ashford) == before


def test_grants_go_through_the_ledger(table, page):
    for typed in ("1,500", "-500"):
        page = page.submit("Money").submit("Make it happen", {"outcomes.0.money": typed})
    assert table.books(table.ashford)["treasury"] == 6000
    table.assert_ledgers_balance()


def test_the_domain_changes_hands(table, page):
    page = page.submit("Save the players", {"player_ids": [table.robin.id, table.sam.id], "reason": "Wed"})
    assert "Ashford is played by Robin and Sam." in page.text
    assert "played by the GMs" in page.submit("Save the players", {"player_ids": "", "reason": "Fled"}).text


def test_the_domain_is_hidden_and_revealed(table, page):
    page = page.submit("Hide the domain", {"reason": "Mist"})
    table.sam.get(f"/domains/{table.ashford}", expect=404)
    page.submit("Reveal the domain", {"reason": "Sun"})
    table.sam.get(f"/domains/{table.ashford}", expect=200)


@pytest.mark.parametrize("status", ["retired", "razed", "usurped"])
def test_a_domain_leaves_play_and_is_restored(table, page, status):
    page = page.submit("Take it out of play", {"status": status, "reason": "Story"})
    assert table.books(table.ashford)["status"] == status
    page.submit("Restore the domain", {"reason": "Story"})
    assert table.books(table.ashford)["status"] == "active"


@pytest.mark.parametrize(("outcome", "status"), [("put_down", "active"), ("usurped", "usurped")])
def test_a_revolt_that_waits_for_the_gm_is_settled_from_the_desk(web, gm, outcome, status):
    table = Table(web, house_rules={"revolts": "gm"})
    gm.join(table, table.gm)
    table.order(table.ashford, "taxation")
    table.close({f"{table.ashford}/unrest/1": 1})
    page = gm.open(table.path)
    assert "The revolt in Ashford waits for you." in page.text
    assert "Ashford In revolt Waits for you" in page.follow("Domains").text
    assert "The revolt in Ashford" in page.follow("Close the month").text
    page.submit("Settle the revolt", {"outcome": outcome, "reason": "Played out"})
    books = table.books(table.ashford)
    assert (books["status"], books["revolts"]) == (status, [])
    assert "The revolt in Ashford" not in gm.open(table.path).text
