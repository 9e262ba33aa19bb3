"""The pages of allies, without a browser."""

from tests.support.allies import plant_exiles
from tests.support.armies import enlist, march


def test_an_offer_to_join_is_made_answered_from_the_overview_and_sent_away(t, robin, sam, ashford):
    march(t.gm, t.ashford, "raid", t.fen, enlist(t, t.ashford, 400))
    spears, page = enlist(t, t.saltmarch, 200), f"{t.path}/domains/{t.saltmarch}/marches"
    order = {"target_id": t.fen, "aim": "join", "unit_ids": [spears], "stay": "true"}
    assert (
        "Saltmarch offers to join Ashford against Fen" in sam.open(page).submit("Order the march", order).text
    )
    overview = robin.open(ashford)
    assert "Spears (200)" in overview.text
    overview.submit("Let them join")
    assert "Together: Ashford (400, month 1), Saltmarch (200, month 1)." in sam.open(page).text
    assert "Together: Ashford" in sam.open(page).follow("Its odds").text
    robin.open(f"{ashford}/marches").submit("Send away")
    assert "No march is ordered" in sam.open(page).text


def test_guests_show_on_both_army_tabs_and_are_recalled_there(t, robin, sam, ashford):
    spears, home = enlist(t, t.saltmarch, 200), f"{t.path}/domains/{t.saltmarch}"
    order = {"target_id": t.ashford, "aim": "aid", "unit_ids": [spears], "stay": "true"}
    sam.open(f"{home}/marches").submit("Order the march", order)
    t.close()
    assert "Saltmarch has troops in the garrison of Ashford" in robin.open(f"{ashford}/army").text
    sam.open(f"{home}/army").submit("Recall")
    assert "With allies" not in robin.open(f"{ashford}/army").text


def test_exiles_show_on_their_players_first_page_only(t, robin, sam):
    plant_exiles(t, t.fen)
    assert "The old army of Fen, 50 strong" in robin.open(t.path).text
    assert "The old army" not in sam.open(t.path).text
