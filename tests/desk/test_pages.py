import pytest

from tests.support.armies import enlist, march
from tests.support.reader import Reader

WHY = {"reason": "Played out"}


def waiting(table):
    return table.gm.get(f"{table.path}/desk")["kinds"]


def test_each_thing_is_settled_in_place_until_the_desk_is_clear(crowded, gm):
    steps = [
        ("revolt", "Fight now", {}, "The field goes to Fen."),
        ("order", "Give the order", {"focus": "growth"}, "The order of Ashford for month 2 is Growth."),
        ("order", "Give the order", {"focus": "funding", "extra_focus": "growth"}, "order of Saltmarch"),
        ("petition", "Answer", {"text": "You find it."}, ""),
        ("character", "Approve", {}, "Bram is approved."),
        ("march", "Approve", {"travel": "2"}, "The march is agreed to."),
        ("heir", "Save the succession", {}, "No character rules Moor."),
        ("encounter", "Apply the result", {}, "The result is applied."),
        ("battle", "Fight to the end", {}, "is over."),
        ("casualty", "Decide", {"dies": "false", **WHY}, "Ada lives."),
        ("letter", "Send the reply", {"text": "Never."}, ""),
    ]
    page = gm.open(crowded.path)
    for kind, button, typed, told in steps:
        before = waiting(crowded)[kind]
        page = page.submit(button, typed)
        assert (page.status, page.path, waiting(crowded).get(kind, 0)) == (200, crowded.path, before - 1), (
            kind
        )
        assert told in page.text
    assert crowded.gm.get(f"{crowded.path}/marches")["items"][0]["travel"] == 2
    assert "Nothing waits for you" in page.text
    assert page.follow("Close month 2").submit("Close month 2").path.endswith("/digest")


def test_the_other_answers_lead_back_to_the_desk_too(crowded, gm):
    (revolt,) = crowded.gm.get(f"{crowded.path}/desk?kind=revolt")["items"]
    page = gm.open(f"{crowded.path}?item={revolt['id']}")
    steps = [("Settle the revolt", {"outcome": "put_down", **WHY}), ("Remove", {}), ("Refuse", {})]
    for button, typed in [*steps, ("Abandon", {})]:
        page = page.submit(button, typed)
        assert (page.status, page.path) == (200, crowded.path), button
    assert waiting(crowded).keys().isdisjoint({"revolt", "character", "march", "battle"})
    assert "has been settled" in gm.open(f"{crowded.path}?item={revolt['id']}").text


def test_a_refusal_keeps_the_typing_and_a_second_gm_comes_too_late(table, gm, web):
    march(table.robin, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 100))
    late = Reader(web).join(table, table.player("Kit", role="gm")).open(table.path)
    page = gm.open(table.path).submit("Approve", {"travel": "soon", "reason": "Go with care"})
    assert (page.status, page.value("reason")) == (422, "Go with care")
    page.submit("Approve", {"travel": "1"})
    refused = late.submit("Refuse")
    assert (refused.status, "agreed to meanwhile" in refused.text) == (409, True)


def test_an_order_from_the_desk_replaces_none_that_a_player_has_given_since(table, gm):
    page = gm.open(table.path)
    table.order(table.ashford, "taxation", by=table.robin)
    assert "Robin has ordered Taxation" in page.submit("Give the order", {"focus": "growth"}).text


def test_many_items_are_paged_and_narrowed_by_kind(table, gm):
    for number in range(19):
        table.domain(f"Holding {number:02}", player_id=table.robin.id)
    page = gm.open(table.path)
    assert page.text.count("has no order from") == 20
    last = page.follow("Next page")
    assert last.text.count("has no order from") == 1
    assert last.submit("Give the order", {"focus": "growth"}).text.count("has no order from") == 20
    assert "None of these waits 20 other things do." in gm.open(f"{table.path}?kind=march").text


def test_the_close_and_the_table_of_domains_lead_to_the_very_item(crowded, gm):
    closing = gm.open(f"{crowded.path}/months/2/close")
    assert "And 3 more." in closing.text and "has no order from" not in closing.text
    page = gm.open(f"{crowded.path}/domains?find=Keep").follow("Waits for you")
    assert "Waiting for you Ada was slain" in page.text


def test_an_open_desk_is_drawn_again_for_a_petition_which_writes_no_news(table, gm):
    seen = gm.open(table.path).html.partition('"X-Seen": "')[2][:64]
    assert gm.send("GET", table.path, headers={"X-Seen": seen}).status == 204
    table.robin.post(f"/domains/{table.ashford}/petitions", {"text": "We seek the lost mine."})
    assert "lost mine" in gm.send("GET", table.path, headers={"X-Seen": seen}).text


def test_a_players_revolt_is_shown_with_its_chance_and_needs_no_answer(table, gm):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "auto"}})
    moor = table.domain("Moor")
    enlist(table, table.ashford, 250)
    table.gm.put(f"/domains/{table.saltmarch}/plan", {"sequence": [{"focus": "prosperity"}]})
    table.order(moor, "taxation")
    table.order(table.ashford, "taxation")
    table.close({f"{each}/unrest/1": 1 for each in (moor, table.ashford)})
    (revolt,) = table.gm.get(f"{table.path}/desk?kind=revolt")["items"]
    assert (revolt["domain_id"], revolt["optional"]) == (table.ashford, True)
    assert next(it for it in table.gm.get(f"{table.path}/desk")["items"] if it["optional"]) == revolt
    page = gm.open(table.path)
    assert "Chance of holding:" in page.text and "250 troops are at home." in page.text
    assert "The revolt is put down." in page.submit("Settle the revolt", {"outcome": "put_down", **WHY}).text


def test_the_desk_says_when_a_revolt_is_decided_and_that_no_troops_lose_it(table, gm):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"revolts": "auto"}})
    rising = {"outcomes": [{"revolt": {"count": 50}}]}
    table.gm.post(f"/domains/{table.ashford}/outcomes", rising)
    assert "is decided at the close of month 2, unless you step in" in gm.open(table.path).text
    table.close()
    text = gm.open(table.path).text
    assert "is decided at this close" in text and "as it stands the rebels win" in text


def test_the_desk_names_players_with_no_domain_in_play_and_those_who_have_not_joined(table, gm, robin):
    assert "No domain in play" not in gm.open(table.path).text
    table.gm.patch(f"/domains/{table.ashford}", {"status": "usurped", **WHY})
    text = gm.open(table.path).text
    assert "No domain in play: Robin." in text and "Not joined yet: Sam." in text
    seat = gm.open(table.path).follow("Robin")
    assert "Played by" in seat.text and seat.follow("New domain").status == 200


@pytest.mark.parametrize(("system", "folded"), [("itdr", False), ("rex", True)])
def test_a_new_sheet_has_a_fold_only_if_its_line_leaves_something_out(table, gm, system, folded):
    table.robin.post(f"{table.path}/characters", {"name": "Bo", "system": system})
    desk = gm.open(table.path).text
    assert ("Bo" in desk, "Read the sheet" in desk) == (True, folded)
