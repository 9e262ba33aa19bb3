import pytest

from api.discord.desk.cards import CARDS
from tests.support.armies import enlist, march
from tests.support.coming import move_a_clock_that_is_gone
from tests.support.discord_replies import follow
from tests.support.draws import BRIDGE, FLOOD, WINDFALL, add_draw, dilemmas, draws, plant, use_rows
from tests.support.maps import reveal
from tests.support.post import letter, petition
from tests.support.reader import Reader
from tests.support.sieges import lay_siege, siege_of
from tests.support.sites import ask_for_hold, settle
from tests.support.stances import drawn_marches, plant_conquest, warlord
from tests.support.treaties import propose, treaties

# The bot adds no SQL to the services'.
pytestmark = pytest.mark.parametrize("backend", ["sqlite"])

WHY = {"What happened": "Played out"}


def waiting(table):
    return table.gm.get(f"{table.path}/desk")["kinds"]


def settle_once(table, gm, kit, kind, steps, told, late):
    """Both GMs come as far as the last step, and the second takes it too late."""
    before = waiting(table)[kind]
    first, second = (each.settle(kind, *steps[:-1]) for each in (gm, kit))
    assert told in follow(first, steps[-1]).text, kind
    assert waiting(table).get(kind, 0) == before - 1, kind
    journal = table.gm.csv(f"{table.path}/events.csv")
    refusal = follow(second, steps[-1]).text
    assert late in refusal and "✅" not in refusal, kind
    assert table.gm.csv(f"{table.path}/events.csv") == journal, kind


def test_each_thing_is_settled_once_until_the_desk_is_clear(crowded, gm, kit):
    settled = "has been settled meanwhile"
    for case in [
        ("revolt", ["Fight now", "Fight now"], "The field goes to Fen.", "no such"),
        ("order", ["Growth"], "The order of Ashford for month 2 is Growth.", settled),
        ("order", [("Funding", "Growth")], "The order of Saltmarch for month 2 is Funding", settled),
        (
            "petition",
            ["Answer", {"Your words": "You find it."}],
            "Robin has your answer.",
            "already answered",
        ),
        ("character", ["Approve"], "Bram is approved.", settled),
        ("march", ["With a word", {"Months": "2"}], "The march is agreed to.", "agreed to meanwhile"),
        ("heir", [("The new ruler", "Cole")], "Cole rules Moor.", settled),
        ("encounter", ["Apply"], "The result is applied.", "applied"),
        ("battle", ["Fight to the end"] * 2, "is over.", "This battle is finished"),
        ("casualty", ["They live", WHY], "Ada lives.", "Nothing is left to decide"),
        ("letter", ["Reply", {"Reply": "Never."}], "The reply is sent to Saltmarch.", "Another letter"),
    ]:
        settle_once(crowded, gm, kit, *case)
    assert crowded.gm.get(f"{crowded.path}/marches")["items"][0]["travel"] == 2
    desk = gm.run("desk")
    assert "Nothing waits for you" in desk.text
    assert "Month 2 has closed." in follow(desk, "Close month 2", "Close month 2").text


def test_the_other_answers_are_given_once_too(crowded, gm, kit):
    for case in [
        ("revolt", ["It is put down", WHY], "The revolt is put down.", "no such"),
        ("character", ["Remove", "Remove"], "The character is removed.", "no such"),
        ("march", ["Refuse", {"A word": "Too soon"}], "The march is refused.", "no such march"),
        ("heir", ["Nobody"], "No character rules Moor.", "settled meanwhile"),
        ("encounter", ["Set aside"] * 2, "harms nobody", "set aside"),
        ("battle", ["Abandon"] * 2, "The battle is abandoned.", "no such battle"),
        ("casualty", ["They die", WHY], "Ada is dead.", "Nothing is left to decide"),
        ("letter", ["Set aside"], "The letter is set aside.", "not on the desk"),
    ]:
        settle_once(crowded, gm, kit, *case)
    assert "Too soon" in str(crowded.robin.get(f"/domains/{crowded.ashford}/events"))


def test_a_grave_step_asks_first_and_a_rival_answer_comes_too_late(crowded, gm, kit):
    asked = gm.settle("revolt", "The rebels take the domain")
    assert "2,000" in asked.text
    assert "Waiting for you" in follow(asked, "Not yet").text
    assert waiting(crowded)["revolt"] == 1
    told = gm.settle("revolt", "The rebels take the domain", "The rebels take the domain", WHY)
    assert "The rebels take the domain." in told.text

    removal = kit.settle("character", "Remove")
    gm.settle("character", "Approve")
    assert "Bram has been approved meanwhile." in follow(removal, "Remove").text

    card = gm.open("battle")
    assert "Before the first round, 50 stand against 50." in card.text
    winner = next(it for it in card.buttons if it.startswith("Winner"))
    assert "The field goes to" in follow(card, winner, winner, WHY).text


def test_a_gm_with_the_page_open_too_settles_a_thing_once(table, gm, web):
    raiders = [enlist(table, table.ashford, 100, name) for name in ("Van", "Rear")]
    browser = Reader(web).join(table, table.gm)
    march(table.robin, table.ashford, "raid", table.saltmarch, raiders[0])
    page, card = browser.open(table.path), gm.open("march")
    assert "Van (100)." in card.text
    follow(card, "Approve")
    assert "agreed to meanwhile" in page.submit("Refuse").text

    march(table.robin, table.ashford, "raid", table.domain("Moor"), raiders[1])
    card = gm.open("march")
    browser.open(table.path).submit("Approve")
    assert "agreed to meanwhile" in follow(card, "Refuse", {}).text
    assert len(table.gm.get(f"{table.path}/marches")["items"]) == 2


def test_aid_and_treaties_for_the_gms_domains(table, gm, kit):
    moor = table.domain("Moor")
    march(table.robin, table.ashford, "aid", moor, enlist(table, table.ashford, 10))
    settle_once(table, gm, kit, "march", ["Accept the aid"], "agreed to", "meanwhile")
    propose(table.robin, table.ashford, moor, wording="The **river** is ours")
    assert r"> The \*\*river\*\* is ours" in gm.open("treaty").text
    settle_once(
        table, gm, kit, "treaty", ["Accept for Moor"], "The treaty with Ashford is in force.", "in force"
    )
    propose(table.sam, table.saltmarch, moor)
    settle_once(table, gm, kit, "treaty", ["Decline", {"Reason": "Never"}], "is declined.", "Declined in")
    assert [it["proposer"]["name"] for it in treaties(table, table.gm)] == ["Ashford"]


def test_an_answer_brings_money_siz_and_troops_and_a_refusal_keeps_the_typing(table, gm):
    petition(table)
    refused = gm.settle("petition", "Answer", {"Your words": "They come.", "Money": "lots", "SIZ": "1"})
    assert "“lots” is not a sum of money" in refused.text
    refused = follow(refused, "Edit", {"Money": "-9,000s"})
    assert "9,000s" in refused.text and waiting(table)["petition"] == 1
    follow(refused, "Edit", {"Money": "−12g 50s", "Troops": "40"})
    books = table.books(table.ashford)
    assert (books["treasury"], books["siz"], books["troops"]) == (5000 - 1250, 6, 40)
    assert table.robin.get(f"{table.path}/petitions")["items"][0]["answer"]["text"] == "They come."


def test_a_petition_is_asked_back_taken_over_and_answered_for_a_later_close(table, gm, kit):
    thread = petition(table)
    assert "Release" in gm.settle("petition", "Claim").buttons
    assert "Any GM may now answer" in gm.settle("petition", "Release").text
    assert "Your question is with Robin." in gm.settle("petition", "Ask back", {"Your": "How many?"}).text
    form = kit.settle("petition", "Answer")
    table.robin.post(f"{thread}/reply", {"text": "Twelve"})
    stale = follow(form, {"Your words": "Six, then"})
    assert "Robin has written" in stale.text and "Six, then" in stale.text
    card = kit.open("petition")
    assert all(each in card.text for each in ("How many?", "Twelve", "GM has claimed this petition"))
    told = follow(card, "Answer", {"Your words": "Agreed", "Money": "100", "At the close": "1"})
    assert "reaches Robin at the close of month 1." in told.text
    assert table.books(table.ashford)["treasury"] == 5000


def test_a_long_petition_is_read_to_its_end(table, gm):
    petition(table, "@everyone " + "dwarves " * 400 + "and a dragon")
    card = gm.open("petition")
    while "Read on" in card.buttons:
        assert len(card.messages) == 1 and not card.pings
        card = follow(card, "Read on")
    assert "and a dragon" in card.text and "Answer" in card.buttons


def test_a_hold_is_founded(table, gm, kit):
    reveal(settle(table), ["0305"])
    ask_for_hold(table, table.robin, "Larkhold", "0305")
    steps = ["Found it", {"SIZ": "2", "Treasury": "3g"}]
    settle_once(table, gm, kit, "petition", steps, "Larkhold is founded in hex 0305, at SIZ 2.", "already")
    hold = next(it for it in table.robin.get(f"{table.path}/domains")["items"] if it["name"] == "Larkhold")
    assert hold["treasury"] == 300


def test_a_conquest_is_allowed_or_vetoed_once(table, gm, kit):
    plant_conquest(table, warlord(table, stance="conqueror"), table.saltmarch)
    veto = kit.open("conquest")
    assert "Saltmarch is lost to its players" in gm.settle("conquest", "Let it march").text
    settle_once(table, gm, kit, "conquest", ["Let it march"] * 2, "Redfang marches", "allowed meanwhile")
    assert "allowed meanwhile" in follow(veto, "Veto").text
    plant_conquest(table, warlord(table, "Ironjaw", "conqueror"), table.ashford)
    settle_once(table, gm, kit, "conquest", ["Veto"], "The draw is vetoed.", "no such draw")
    assert [it["domain"] for it in drawn_marches(table)] == ["Redfang"]


def test_any_draw_is_read_redrawn_or_vetoed(table, gm, kit):
    use_rows(table, WINDFALL, FLOOD | {"weight": 0})
    for _ in range(12):
        add_draw(table, table.ashford, "flood")
    card, late = (each.settle("draws", "Next (2 more)", "12. Ashford") for each in (gm, kit))
    assert "The river rises." in card.text and "40s" in card.text
    card = follow(card, "Redraw")
    assert "The dice give Ashford “A windfall” instead." in card.text
    assert "has changed since you were shown it" in follow(late, "Veto").text
    assert "The draw is vetoed." in follow(card, "Veto").text
    assert [it["title"] for it in draws(table)] == ["A flood"] * 11


def test_a_hook_a_dilemma_a_dropped_outcome_and_a_held_gazette(table, gm, kit):
    table.gm.patch(table.path, {"hold_gazettes": True})
    move_a_clock_that_is_gone(table)
    for domain_id in (table.ashford, table.saltmarch):
        plant(table, domain_id, BRIDGE)
    table.close()
    assert "It can be riddled with." in gm.open("hook").text
    settle_once(table, gm, kit, "dilemma", ["Pay it"], "GM chose Pay it", "settled meanwhile")
    assert dilemmas(table, table.ashford)[0]["answer"] == 1
    before = sum(table.books(key)["treasury"] for key in (table.ashford, table.saltmarch))
    settle_once(
        table, gm, kit, "hook", ["Settle it", {"Money": "70"}], "The hook is settled.", "no such hook"
    )
    assert sum(table.books(key)["treasury"] for key in (table.ashford, table.saltmarch)) == before + 70
    settle_once(table, gm, kit, "hook", ["Let it pass"], "runs its course", "no such hook")
    settle_once(table, gm, kit, "dropped", ["Dismiss"], "off the desk", "no longer on the desk")
    assert table.gm.get(f"{table.path}/gazettes/1")["headline"] in gm.open("gazette").text
    settle_once(table, gm, kit, "gazette", ["Publish"], "The gazette is published.", "No such gazette")
    assert not table.sam.get(f"{table.path}/gazettes/1")["held"]


def test_a_gm_chooses_for_either_side_of_a_siege(table, gm, kit):
    moor = table.domain("Moor")
    lay_siege(table, target=moor)
    assert "Surrender Moor at the close?" in gm.settle("siege", "Surrender").text
    settle_once(table, gm, kit, "siege", ["Sally"], "Moor will sally in month 2.", "settled meanwhile")
    settle_once(table, gm, kit, "besieger", ["Hold"], "Ashford will hold in month 2.", "settled meanwhile")
    assert [it["choice"] for it in siege_of(table, moor)["standing"]["sides"]] == ["sally", "hold"]


def test_an_order_replaces_none_that_a_player_has_given_since_and_a_steward_is_appointed(table, gm):
    card = gm.open("order")
    table.order(table.ashford, "growth", by=table.robin)
    assert "settled meanwhile" in follow(card, "Taxation").text
    assert table.gm.get(f"/domains/{table.ashford}/orders/1")["focus"] == "growth"
    assert "A steward runs Saltmarch for wealth" in gm.settle("order", "Steward for wealth").text


def test_a_desk_longer_than_one_message_shows_each_thing_once_and_keeps_the_place(table, gm):
    moor = table.domain("Moor" + "*" * 100)
    for number in range(24):
        letter(table, table.sam, table.saltmarch, moor, f"Letter {number:02} " + "_" * 200)
    page, texts = gm.run("desk"), []
    while texts.append(page.text) or any(it.startswith("Next") for it in page.buttons):
        assert len(page.messages) == 1
        page = follow(page, "Next")
    assert all("".join(texts).count(f"Letter {number:02}") == 1 for number in range(24))

    page = follow(page, ("Only one kind", "Letter (24)"), "Next")
    first = page.buttons[0]
    page = follow(page, first, "Set aside")
    assert (page.buttons[0], waiting(table)["letter"]) == (first, 23)
    assert "has no order" not in follow(page, "First page").text


def test_a_card_links_to_its_page_and_goes_stale_with_its_month(table, gm):
    thread = petition(table)
    card = gm.open("petition")
    assert f"(<http://127.0.0.1:8000{thread}>)" in card.text
    table.close()
    assert "Month 1 has closed." in follow(card, "Answer").text


def test_an_archived_campaign_has_nothing_to_settle(table, gm):
    listed = gm.run("desk")
    table.gm.post(f"{table.path}/archive")
    assert "archived" in follow(listed, "1. Order").text
    desk = gm.run("desk")
    assert ("until the campaign is reopened" in desk.text, desk.buttons) == (True, ["Refresh"])


def test_every_kind_with_a_form_on_the_page_has_a_card(web, bot):
    from api.pages.toolkit import DeskForm
    from api.pages.toolkit.slots import added

    # A channel's address is a secret, and is not to be typed into Discord.
    assert {each.kind for each in added(DeskForm) if each.template} - CARDS.keys() == {"webhook"}
