import pytest

from tests.support.draws import TOLL, add_draw, dilemmas, draws, set_die, use_rows
from tests.support.reader import Reader


@pytest.fixture
def gm(web, table):
    use_rows(table)
    return Reader(web).join(table, table.gm)


def test_a_preset_is_taken_up_on_the_page_of_house_rules(table, gm):
    assert "Add a draw" not in gm.open(f"{table.path}/coming").text
    page = gm.open(f"{table.path}/house-rules").submit("Take up Frontier")
    assert page.value("rules.event_die") == "6"
    coming = gm.open(f"{table.path}/coming")
    assert "Draws" not in coming.text
    assert coming.follow("Add a draw, or see the later ones").path == f"{table.path}/draws"
    assert page.submit("Take up Book").value("rules.event_die") == "0"


def test_the_desk_vetoes_and_swaps_in_place_and_stays_clear(table, gm):
    for domain_id in (table.ashford, table.saltmarch):
        table.order(domain_id, "prosperity")
    add_draw(table, table.ashford, "flood")
    add_draw(table, table.saltmarch, "flood")
    desk = gm.open(table.path)
    assert "The desk is clear" in desk.text
    assert "The treasury loses 40s." in desk.text
    after = desk.submit("Swap", {"key": "toll"})
    assert "Ashford gets “The troll’s toll” instead." in after.text
    refused = desk.submit("Veto")
    assert (refused.status, "has changed since you were shown it" in refused.text) == (409, True)
    after.submit("Redraw").submit("Veto")
    assert [each["domain"] for each in draws(table)] == ["Saltmarch"]
    assert "The river rises." in gm.open(f"{table.path}/coming").text


def test_a_draw_is_added_and_edited_on_its_pages(table, gm):
    page = gm.open(f"{table.path}/draws").submit("Add it", {"domain_id": table.ashford, "key": "toll"})
    page = page.follow("Edit")
    page.submit("Save this draw")
    path = f"{table.path}/draws/{draws(table)[0]['id']}"
    assert table.gm.get(path)["event"]["options"][0]["outcomes"] == TOLL["options"][0]["outcomes"]
    refused = gm.open(path).submit("Save this draw", {"title": "", "text": "Two trolls."})
    assert (refused.status, refused.value("text")) == (422, "Two trolls.")
    refused.submit("Save this draw", {"title": "Trolls"})
    assert draws(table)[0]["text"] == "Trolls. Two trolls."
    assert gm.open(path).submit("Veto").path == f"{table.path}/draws"


def test_a_hook_is_settled_on_the_desk(table, gm):
    add_draw(table, table.ashford, "toll")
    table.close()
    desk = gm.open(table.path)
    assert TOLL["hook"] in desk.text
    desk.submit("Settle the hook", {"text": "It is out-riddled.", "outcomes.0.money": "25"})
    assert (table.books(table.ashford)["treasury"], dilemmas(table, table.ashford)) == (5025, [])
    late = desk.submit("Settle the hook", {"text": "It is slain."})
    assert (late.status, "It is slain." in late.text) == (404, True)


def test_a_gm_checks_the_second_seeds_rolls_and_a_player_sees_only_its_commitment(web, table, gm):
    set_die(table, 6)
    table.close()
    dice = table.gm.get(f"{table.path}/months/1/dice")
    page = gm.open(f"{table.path}/dice")
    assert "The GMs’ seed matches its own" in page.text
    assert f"{table.ashford}/event/1" in page.follow("The GMs’ rolls").text
    theirs = Reader(web).join(table, table.robin).open(f"{table.path}/dice?gms=true").html
    assert [word in theirs for word in (dice["gm_commitment"], dice["gm_seed"], "/event/")] == [
        True,
        False,
        False,
    ]


def test_forecasts_and_advice_say_that_they_leave_out_events_where_those_are_on(table, gm):
    def said():
        pages = (gm.open(f"{table.path}/domains/{table.ashford}/forecast{end}") for end in ("", "/advice"))
        return ["Events and dilemmas are left out" in page.text for page in pages]

    assert said() == [False, False]
    set_die(table, 6)
    assert said() == [True, True]
