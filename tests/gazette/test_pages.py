from tests.support.gazette import correct, edit, hold, undo, words
from tests.support.reader import Reader

MISSED = "Since you were last here"


def test_the_gazette_opens_at_the_last_close_and_at_the_chronicles_address(table, robin):
    table.domain("Lair", hidden=True, known_to=[table.robin.id])
    table.close()
    page = robin.open(f"{table.path}/gazette")
    assert "The story begins" in page.text and "Known to you" in page.text
    assert "## The story begins" in page.follow("This month as Markdown").html
    assert page.follow("Check the dice").status == 200
    assert "The news so far" in page.follow("Month 2 →").text
    assert "February" in robin.open(f"{table.path}/chronicle?month=99").text


def test_two_gms_edit_and_the_second_keeps_their_typing(table, gm, web):
    table.close()
    other = Reader(web).join(table, table.player("Bea", role="gm"))
    first, second = (each.open(f"{table.path}/gazette").follow("Edit") for each in (gm, other))
    assert "<b>Crows</b>" in first.submit("Save", {"text": "<b>Crows</b>"}).text
    refused = second.submit("Save", {"text": "Rooks"})
    assert (refused.status, refused.value("text")) == (409, "Rooks")
    assert "As GM saved it" in refused.text and "Crows" in refused.text
    saved = refused.submit("Save")
    assert "Rooks" in words(table)
    saved.follow("Edit").submit("Go back to this one")
    assert "The story opens" in words(table)


def test_typing_outlasts_an_undo_of_its_month(table, gm):
    table.close()
    form = gm.open(f"{table.path}/gazette/edit")
    undo(table)
    refused = form.submit("Save", {"text": "A long tale"})
    assert refused.status >= 400 and "A long tale" in refused.html


def test_a_gm_holds_gazettes_and_publishes_from_the_desk_or_the_editor(table, gm, robin):
    gm.open(f"{table.path}/settings").submit("Save the settings", {"hold_gazettes": "true"})
    table.close()
    assert "Not yet published" in robin.open(f"{table.path}/gazette").text
    desk = gm.open(table.path)
    assert "The story opens" in desk.text
    table.close()
    desk.submit("Publish")
    assert (bool(words(table)), words(table, 2)) == (True, "")
    gm.open(table.path).follow("Edit").submit("Save and publish", {"headline": "Ravens"})
    assert "Ravens" in robin.open(f"{table.path}/gazette").text


def test_a_gm_is_told_of_words_that_are_set_aside_or_undone(table, gm):
    hold(table)
    table.close()
    edit(table, "Of Ashford")
    correct(table, table.ashford, hidden=True)
    assert "since been hidden: Ashford" in gm.open(f"{table.path}/gazette").text
    undo(table)
    table.close()
    assert "Of Ashford" in gm.open(f"{table.path}/gazette").follow("in the editor").text


def test_a_newcomer_is_offered_the_story_and_later_told_what_they_missed(table, gm, robin, sam):
    table.close()
    page = robin.open(table.path)
    assert "As things stand" in page.follow("the story so far").text
    assert "New here?" not in page.submit("Dismiss").text
    table.close()
    viewed = gm.open(f"{table.path}/players").submit("View as Robin")
    assert MISSED in viewed.text and "/visits" not in viewed.html
    assert MISSED in robin.open(table.path).text
    assert MISSED not in robin.open(f"{table.path}/domains/{table.saltmarch}").text
    assert MISSED not in robin.open(table.path).submit("Caught up").text
    table.domain("Highmoor", player_id=table.sam.id)
    assert "New here?" in sam.open(table.path).text
