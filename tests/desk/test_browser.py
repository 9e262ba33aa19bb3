from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


def test_a_crowded_desk_is_accessible_and_fits_the_window(crowded, tour):
    for number in range(7):
        crowded.order(crowded.domain(f"Holding {number}"), "taxation")
    tour(crowded.gm, {"desk": crowded.path})
    crowded.close()
    tour(crowded.gm, {"digest": f"{crowded.path}/digest"})


def test_settling_one_thing_keeps_the_place_and_all_other_typing(crowded, visit):
    tab = visit(crowded.gm, phone=True)
    petition, march = tab.locator(".papers > .petition"), tab.locator(".papers > .march")
    petition.get_by_text("Answer, or ask back").click()
    petition.locator("textarea").first.fill("The mine is flooded.")
    tab.locator(".papers > .order select[name=focus]").last.select_option("growth")
    march.get_by_label("Months’ travel").fill("soon")
    march.get_by_role("button", name="Approve").click()
    march.get_by_text("Give a whole number").wait_for()
    march.get_by_label("Months’ travel").fill("2")
    march.get_by_role("button", name="Approve").click()
    tab.get_by_text("The march is agreed to.").wait_for()
    assert march.count() == 0 and tab.evaluate("scrollY") > 0
    assert petition.locator("textarea").first.input_value() == "The mine is flooded."
    assert petition.locator("textarea").first.is_visible()
    assert tab.locator(".papers > .order select[name=focus]").last.input_value() == "growth"

    (asked,) = crowded.gm.get(f"{crowded.path}/desk?kind=petition")["items"]
    crowded.gm.post(f"{crowded.path}{asked['path']}/answer", {"text": "Another GM was quicker."})
    petition.wait_for(state="detached")
    assert tab.locator(".notice pre").inner_text() == "The mine is flooded."
    tab.get_by_role("button", name="Play it round by round").click()
    tab.wait_for_url("**/battles/*")
