"""A campaign's first month, played through the pages alone."""

from domains.services.accounts.links import host_link
from tests.support.browser import IN_A_BROWSER

pytestmark = IN_A_BROWSER


def press(tab, name):
    tab.get_by_role("button", name=name).first.click()


def follow(tab, name):
    tab.get_by_role("link", name=name, exact=True).first.click()


def heading(tab, name):
    tab.get_by_role("heading", name=name).first.wait_for()


def history(tab):
    with tab.expect_download() as saved:
        tab.get_by_role("listitem").get_by_role("link", name="History").click()
    return saved.value.path().read_text(encoding="utf-8")


def found_campaign(gm, inspect):
    """Returns the player's invitation."""
    follow(gm, "New campaign")
    gm.locator("[name=name]").fill("The Marches")
    gm.get_by_label("The game as printed").check()
    press(gm, "Create the campaign")
    follow(gm, "Players")
    gm.get_by_label("Name").fill("Robin")
    gm.get_by_role("button", name="Invite", exact=True).click()
    invitation = gm.get_by_label("Send this link to Robin alone").input_value()
    inspect(gm, "story-invitation")
    for name, played in (("Ashford", True), ("Saltmarch", False)):
        follow(gm, "New domain")
        gm.get_by_label("Name").fill(name)
        gm.get_by_label("SIZ").fill("5")
        gm.get_by_label("Treasury").fill("5000")
        gm.get_by_label("Robin").set_checked(played)
        press(gm, "Add the domain")
        gm.get_by_role("status").wait_for()
        follow(gm, "Domains")
    follow(gm, "Desk")
    return invitation


def play_siege(gm, inspect):
    follow(gm, "War")
    follow(gm, "War room")
    gm.get_by_label("Name of the force").first.fill("Bandits")
    gm.get_by_label("Heads").first.fill("600")
    press(gm, "Add engines")
    gm.get_by_label("How many").fill("2")
    gm.get_by_label("Name of the force").last.fill("The Abbey")
    gm.get_by_label("Heads").last.fill("300")
    gm.get_by_role("combobox", name="Wall").select_option("stone")
    press(gm, "Play round by round")
    press(gm, "Play the round")
    heading(gm, "Round 2")
    inspect(gm, "story-siege")
    press(gm, "Fight to the end")
    gm.get_by_text("Its dice").wait_for()
    inspect(gm, "story-siege-report")


def play_duel(gm, inspect):
    follow(gm, "Characters")
    follow(gm, "New character")
    follow(gm, "Into the Dungeon: Revived")
    gm.get_by_role("textbox", name="Name", exact=True).fill("Ada")
    press(gm, "Make the character")
    heading(gm, "Ada")
    follow(gm, "Characters")
    follow(gm, "Encounters")
    follow(gm, "New encounter")
    gm.locator("[name='attackers.0.who']").select_option(label="Ada")
    gm.locator("[name='defenders.0.who']").select_option("npc")
    gm.locator("[name='defenders.0.npc.kind']").select_option("soldier")
    gm.get_by_label("To the end at once").check()
    press(gm, "Begin the fight")
    heading(gm, "Your word")
    inspect(gm, "story-duel")
    press(gm, "Apply the result")
    gm.get_by_text("The result is applied.").wait_for()


def test_a_gm_and_a_player_play_a_month_and_take_it_back(server, visit, inspect):
    gm, robin = visit(), visit(phone=True, dark=True)
    gm.goto(host_link(server).path)
    press(gm, "Sign in")
    robin.goto(found_campaign(gm, inspect))
    press(robin, "Join the campaign")
    heading(robin, "Month 1 awaits your order")
    inspect(robin, "story-order")
    ashford = robin.url
    # Funding rolls no unrest, so that no revolt changes the story.
    robin.get_by_role("radio", name="Conscription").check()
    press(robin, "Order Funding")
    robin.get_by_role("link", name="Name and arm the levy").wait_for()

    gm.reload()
    # Saltmarch is the GM's own, so no order is awaited for it.
    gm.get_by_text("1 of 1").first.wait_for()
    inspect(gm, "story-table")
    follow(gm, "Close the month")
    gm.get_by_role("link", name="Saltmarch").wait_for()
    press(gm, "Close month 1")
    gm.get_by_role("navigation", name="Campaign").get_by_text("Month 2").wait_for()

    for tab in (robin, gm):
        tab.goto(ashford)
        follow(tab, "Books")
        heading(tab, "Month 1:")
        assert "−3,000s" in tab.locator("main").inner_text()
        inspect(tab, "story-report")
    follow(robin, "Downloads")
    own = history(robin)
    assert "1,Ashford,funding" in own
    assert "Saltmarch" not in own
    follow(gm, "Records")
    follow(gm, "Downloads")
    everything = history(gm)
    assert "1,Ashford,funding" in everything
    assert "1,Saltmarch,prosperity" in everything

    play_siege(gm, inspect)
    play_duel(gm, inspect)

    follow(gm, "Desk")
    follow(gm, "Undo a month")
    gm.get_by_label("Reason").fill("Robin meant to tax")
    gm.get_by_label("Roll anew").check()
    gm.get_by_label("Also undo").check()
    inspect(gm, "story-undo")
    press(gm, "Undo month 1")
    gm.get_by_text("is undone, and the campaign is paused").first.wait_for()
    assert "Ashford" not in history(robin)
    robin.goto(ashford)
    robin.get_by_text("5,000s", exact=True).wait_for()
    inspect(robin, "story-undone")
