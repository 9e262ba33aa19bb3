"""A draw, from the GM's desk to a player's phone."""

from tests.support.browser import IN_A_BROWSER
from tests.support.draws import add_draw, dilemmas, draws, set_die, use_rows

pytestmark = IN_A_BROWSER


def test_a_draw_is_swapped_on_the_desk_and_answered_in_one_tap(table, visit, inspect):
    use_rows(table)
    set_die(table, 1)
    desk = visit(table.gm)
    desk.get_by_text("What it does, or swap it").first.click()
    desk.get_by_label("Swap it for").first.select_option("toll")
    desk.get_by_role("button", name="Swap").first.click()
    desk.get_by_text("Ashford gets “The troll’s toll” instead.").wait_for()
    desk.locator(".settling").wait_for(state="detached")
    inspect(desk, "draws-desk")
    desk.get_by_role("button", name="Veto").last.click()
    desk.get_by_text("The draw is vetoed.").wait_for()
    assert [each["key"] for each in draws(table)] == ["toll"]

    table.close()
    phone = visit(table.robin, phone=True)
    inspect(phone, "dilemma")
    phone.get_by_role("button", name="Choose : Pay it").or_(
        phone.get_by_role("button", name="Choose: Pay it")
    ).tap()
    phone.get_by_text("Change the answer").wait_for()
    inspect(phone, "dilemma-answered")
    assert dilemmas(table, table.ashford)[0]["answer"] == 1


def test_the_pages_of_draws_are_sound(table, tour):
    use_rows(table)
    add_draw(table, table.ashford, "toll")
    set_die(table, 1)
    table.close()
    add_draw(table, table.ashford, "flood", signs=True)
    pages = {name: f"{table.path}/{name}" for name in ("draws", "hooks", "dilemmas", "dice", "coming")}
    tour(table.gm, pages | {"draw": add_draw(table, table.saltmarch, "toll"), "desk-of-events": table.path})
