"""Pages that redraw themselves keep what they show, and the GM's long lists fit their screens."""

import pytest

from tests.campaigns.test_pages_finding import begin_battle, raise_revolts
from tests.support.armies import enlist
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


def test_a_watched_battle_outlasts_an_outage_and_says_when_it_is_called_off(table, visit, inspect):
    battle = f"{table.path}/battles/{begin_battle(table)['id']}"
    # A second tab, because the first fails the test on the errors that an outage logs.
    tab = visit(table.robin, phone=True).context.new_page()
    tab.clock.install()
    tab.goto(battle)
    link = tab.get_by_role("link", name="Download as text")
    link.focus()

    def poll():
        with tab.expect_request(f"**{battle}"):
            tab.clock.run_for(5000)

    trouble = tab.get_by_text("The page keeps trying")
    for fail in (lambda route: route.fulfill(status=503, body="Down"), lambda route: route.abort()):
        tab.route(f"**{battle}", fail)
        poll()
        trouble.wait_for()
        assert link.is_visible()
        tab.unroute(f"**{battle}")
        poll()
        trouble.wait_for(state="detached")
    table.gm.post(f"{battle}/rounds", {})
    poll()
    tab.get_by_text("1 round so far").wait_for()
    assert link.evaluate("link => link === document.activeElement")
    table.gm.delete(battle)
    poll()
    tab.get_by_text("has called this battle off").wait_for()
    inspect(tab, "war-called-off")


def test_picking_a_side_redraws_the_room_and_keeps_the_typed_force(table, visit):
    enlist(table, table.saltmarch, 60)
    tab = visit(table.gm)
    tab.goto(f"{table.path}/war-room")
    tab.get_by_label("Heads").first.fill("300")
    defender = tab.locator("select[name=defender_id]")
    defender.focus()
    for name in ("Ashford", "Saltmarch"):
        defender.select_option(label=name)
        tab.get_by_role("heading", name=f"Defender: {name}").wait_for()
    assert defender.evaluate("select => select === document.activeElement")
    tab.get_by_role("button", name="Fight at once").click()
    tab.get_by_role("heading", name="The attacker against Saltmarch").wait_for()
    assert "(300: " in tab.locator("main").inner_text()


def test_previewing_while_a_file_is_being_read_keeps_the_file(table, visit):
    tab = visit(table.gm)
    tab.goto(f"{table.path}/import")
    held = []
    tab.route("**/import", lambda route: held.append(route))
    faulty = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Name,SIZ\nFen,x\n"}
    tab.get_by_label("Spreadsheet").set_input_files(faulty)
    tab.get_by_role("button", name="Preview").click()
    tab.wait_for_timeout(200)
    assert len(held) == 1
    held[0].continue_()
    tab.get_by_text("Mend these").wait_for()
    assert tab.get_by_label("Spreadsheet").evaluate("input => input.files[0].name") == "a.csv"


@pytest.mark.parametrize("phone", [False, True])
def test_long_lists_keep_what_matters_in_view(table, visit, inspect, phone):
    raise_revolts(table, 7)
    tab = visit(table.gm, phone=phone)
    tab.goto(f"{table.path}/skips")
    tab.get_by_label("Months").fill("2")
    tab.get_by_role("button", name="Skip ahead").click()
    digest = tab.get_by_role("region", name="How the domains fared")
    assert digest.evaluate("box => box.scrollWidth <= box.clientWidth")
    inspect(tab, "gm-digest")
    begin_battle(table)
    month = table.month
    for name, end, close in (
        ("waiting", "", "Close the month"),
        ("closing", f"/months/{month}/close", f"Close month {month}"),
    ):
        tab.goto(table.path + end)
        box = tab.get_by_text(close, exact=True).bounding_box()
        assert box["y"] + box["height"] <= tab.viewport_size["height"]
        inspect(tab, f"gm-{name}")
    tab.goto(f"{table.path}/war-room?attacker_id={table.ashford}")
    inspect(tab, "gm-room")
    tab.goto(f"{table.path}/domains/{table.ashford}")
    inspect(tab, "gm-engaged")
    tab.goto(f"{table.path}/characters/tables/rex")
    tab.evaluate("document.querySelectorAll('.rulebook details').forEach(fold => fold.open = true)")
    long = max(
        tab.locator(".rulebook .scroll").all(), key=lambda box: box.evaluate("box => box.scrollHeight")
    )
    long.evaluate("box => box.scrollTop = 200")
    assert long.locator("thead th").first.bounding_box()["y"] == pytest.approx(
        long.bounding_box()["y"], abs=2
    )
