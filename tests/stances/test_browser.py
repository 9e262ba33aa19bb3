"""A stance is given, and its conquest approved."""

from tests.support.browser import IN_A_BROWSER
from tests.support.stances import draw_march, drawn_marches, give_stance, warlord

pytestmark = IN_A_BROWSER


def test_foes_are_asked_for_only_of_a_stance_that_marches(table, visit, inspect):
    den, tab = table.domain("Den"), visit(table.gm)
    tab.goto(f"{tab.url.partition('/campaigns')[0]}{table.path}/domains/{den}/gm")
    tab.get_by_text("Let it act by itself").click()
    foes = tab.get_by_role("group", name="Foes")
    assert not foes.is_visible()
    tab.get_by_text("Raider", exact=True).click()
    foes.get_by_text("Ashford").click()
    inspect(tab, "stance-form")
    tab.get_by_role("button", name="Save the stance").click()
    tab.get_by_text("Den is a raider. Foes: Ashford.").wait_for()


def test_the_pages_of_stances_are_sound(table, tour):
    redfang = warlord(table, stance="conqueror")
    give_stance(
        table, redfang, "conqueror", foes=[table.ashford], friends=[table.domain("Ruin", stance="still")]
    )
    draw_march(table, redfang)
    assert drawn_marches(table)[0]["march"]["needs_yes"]
    ends = {"stances": "/stances", "desk-of-stances": "", "stance": f"/domains/{redfang}/gm"}
    tour(table.gm, {name: table.path + end for name, end in ends.items()})
