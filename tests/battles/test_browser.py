"""The GM plays a siege, and a player faces a revolt and orders a march."""

from urllib.parse import urlsplit

import pytest

from tests.support.armies import enlist, march, shoot_at, stir_up
from tests.support.browser import IN_A_BROWSER
from tests.support.characters import WEAKLING, Characters

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("phone", [False, True])
def test_a_siege_is_set_up_and_played(table, visit, inspect, phone):
    revolt = stir_up(table, table.ashford).rpartition("/")[2]
    enlist(table, table.ashford, 400, "Ashford Levy")
    riders = enlist(table, table.ashford, 30, "Greathall Guard", ("sword", "shield"), tier="soldier")
    enlist(table, table.saltmarch, 120, "Marsh Bowmen", ("longbow", "dagger"))
    decree = {"reason": "For the test"}
    table.gm.put(f"/domains/{table.ashford}/engines", {"engine": "cannon", "count": 3, **decree})
    table.gm.put(f"/domains/{table.saltmarch}/wall", {"wall": {"material": "stone"}, **decree})
    march(table.robin, table.ashford, "raid", table.domain("Unktar"), riders)

    fen = table.domain("Fen", player_id=table.sam.id)
    march(table.sam, fen, "aid", table.ashford, enlist(table, fen, 50, "Fenmen"))

    player = visit(table.robin, phone=phone)
    for name, path in (("revolt", ""), ("marches", "/marches"), ("revolt-odds", f"/revolts/{revolt}/odds")):
        player.goto(f"{table.path}/domains/{table.ashford}{path}")
        inspect(player, f"war-{name}")

    gm = visit(table.gm, phone=phone, dark=phone)
    gm.goto(f"{table.path}/marches")
    inspect(gm, "war-approvals")
    gm.goto(f"{table.path}/war-room?defender_id={table.saltmarch}")
    gm.get_by_label("Heads").fill("300")
    gm.get_by_label("A monster or hero").check()
    gm.get_by_role("button", name="Add engines").click()
    gm.get_by_label("How many").fill("2")
    gm.get_by_role("button", name="See the odds").click()
    gm.get_by_text("The wall is breached in").wait_for()
    inspect(gm, "war-odds")
    gm.locator("select[name=attacker_id]").select_option(label="Ashford")
    gm.get_by_role("heading", name="Attacker: Ashford").wait_for()
    inspect(gm, "war-sides")
    gm.get_by_role("button", name="Play round by round").click()
    gm.get_by_role("button", name="Play the round").click()
    gm.get_by_role("heading", name="Round 2", exact=True).wait_for()
    player.goto(gm.url)
    inspect(player, "war-watching")
    watched = player.get_by_text("still being played")
    assert watched.is_visible()
    gm.get_by_role("link", name="Settle it by a duel").click()
    gm.get_by_text("Champion of Ashford").wait_for()
    inspect(gm, "war-duel")
    gm.go_back()
    gm.get_by_text("Overrides").click()
    inspect(gm, "war-round")
    gm.get_by_role("button", name="Use our own dice").click()
    gm.get_by_label("Roll a d").wait_for()
    inspect(gm, "war-dice")
    gm.get_by_role("button", name="Fight to the end").click()
    gm.get_by_text("Its dice").wait_for()
    inspect(gm, "war-report")
    watched.wait_for(state="detached")
    gm.goto(f"{table.path}/battles")
    inspect(gm, "war-battles")


def test_enter_gives_no_answer_to_a_march(table, visit, inspect):
    enlist(table, table.saltmarch, 80)
    march(table.robin, table.ashford, "conquer", table.saltmarch, enlist(table, table.ashford, 90))
    gm = visit(table.gm)
    gm.goto(f"{table.path}/marches")
    gm.get_by_role("link", name="Its odds").click()
    inspect(gm, "war-march-odds")
    gm.go_back()
    gm.get_by_label("A word to its rulers").fill("Too soon")
    gm.keyboard.press("Enter")
    gm.get_by_role("button", name="Refuse").click()
    gm.get_by_text("No army is on the march").wait_for()
    events = [each["text"] for each in table.gm.get(f"{table.path}/events?kind=march")["items"]]
    assert events[1:] == ["The march to conquer Saltmarch is refused."]
    player = visit(table.robin, phone=True)
    player.goto(f"{table.path}/domains/{table.ashford}")
    player.get_by_text("Too soon").wait_for()
    inspect(player, "war-refused")


def test_enter_neither_sells_nor_scraps_engines(table, visit):
    table.gm.put(f"/domains/{table.ashford}/engines", {"engine": "cannon", "count": 3, "reason": "A gift"})
    player = visit(table.robin)
    player.goto(f"{table.path}/domains/{table.ashford}/army")
    player.get_by_text("Sell or scrap engines").click()
    player.locator("form[action$='/engines/sell']").get_by_label("How many").press("Enter")
    with player.expect_navigation():
        player.get_by_role("button", name="Scrap").click()
    assert table.gm.get(f"/domains/{table.ashford}/army")["batteries"][0]["count"] == 2
    assert table.books(table.ashford)["treasury"] == 5000


def test_back_and_reload_send_nothing_again_and_two_tabs_play_one_round(table, visit, inspect):
    enlist(table, table.ashford, 100, traits={"hp": 500})
    enlist(table, table.saltmarch, 100, traits={"hp": 500})
    gm = visit(table.gm)
    gm.goto(f"{table.path}/war-room?attacker_id={table.ashford}&defender_id={table.saltmarch}")
    gm.get_by_label("Who goes first").select_option("attacker")
    gm.get_by_role("button", name="See the odds").click()
    gm.get_by_text("Victory for Ashford").wait_for()
    gm.get_by_role("button", name="Play round by round").click()
    gm.get_by_role("heading", name="Round 1", exact=True).wait_for()
    gm.go_back()
    gm.get_by_role("heading", name="Attacker: Ashford").wait_for()
    gm.go_forward()
    gm.get_by_role("button", name="Play the round").click()
    gm.get_by_role("heading", name="Round 2", exact=True).wait_for()
    battle = urlsplit(gm.url).path

    other = gm.context.new_page()
    other.goto(battle)
    gm.get_by_role("button", name="Use our own dice").click()
    gm.get_by_label("Roll a d8").fill("3 5")
    gm.get_by_role("button", name="Enter the die").click()
    gm.get_by_text("d8 showed 5").wait_for()
    gm.go_back()
    gm.reload()
    gm.get_by_role("heading", name="Round 3", exact=True).wait_for()
    assert table.gm.get(f"{battle}/report")["standing"]["rounds"] == 2

    other.get_by_text("2 rounds so far").wait_for()
    other.get_by_text("Name the winner").click()
    other.get_by_label("What happened").fill("Nightfall")
    gm.get_by_role("button", name="Play the round").click()
    other.get_by_text("3 rounds so far").wait_for()
    assert other.get_by_label("What happened").input_value() == "Nightfall"
    inspect(other, "war-following")


def test_the_gm_decides_a_fallen_commanders_fate(table, visit, inspect):
    battle = shoot_at(table, table.ashford, Characters(table).command(table.ashford, "Ada", WEAKLING))
    gm = visit(table.gm, phone=True)
    gm.goto(battle)
    inspect(gm, "war-slain")
    gm.get_by_role("link", name="Decide").click()
    gm.get_by_label("They live").check()
    gm.get_by_label("What happened").fill("A healer was near")
    inspect(gm, "war-fallen")
    gm.get_by_role("button", name="Decide").click()
    gm.get_by_text("Ada lives.").wait_for()
