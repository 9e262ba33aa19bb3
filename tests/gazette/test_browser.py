from tests.support.browser import IN_A_BROWSER
from tests.support.gazette import correct, hold, note
from tests.support.post import conquer

pytestmark = IN_A_BROWSER


def test_a_visit_is_noted_by_itself_and_what_was_missed_outlasts_a_reload(table, clock, visit, inspect, tour):
    fen, rivers = table.domain("Low Fen", siz=3), table.domain("Three Rivers", ruler="The Margravine Ysolde")
    table.close()
    tab = visit(table.robin, phone=True)

    def look_in():
        with tab.expect_response("**/visits") as noted:
            tab.goto(table.path)
        assert noted.value.status == 204

    look_in()
    inspect(tab, "gazette-newcomer")
    tab.goto("about:blank")
    clock.advance(days=7)
    note(table, "Lights are seen among the barrows. The shepherds have moved their flocks.")
    correct(table, table.ashford, siz=6)
    conquer(table, rivers, fen)
    table.close()
    for _ in range(2):
        look_in()
        assert "Ashford grew from SIZ 5 to 6" in tab.locator("#missed").inner_text()
    inspect(tab, "gazette-missed")
    hold(table)
    table.close()
    pages = {
        "gazette": "/gazette?month=2",
        "held": "/gazette",
        "story": "/story",
        "editor": "/gazette/edit",
        "desk": "",
    }
    tour(table.gm, {f"gazette-{name}": table.path + end for name, end in pages.items()})
