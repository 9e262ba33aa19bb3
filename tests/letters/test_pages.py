"""Letters from another domain's page, on the overview and on the desk."""

from tests.support.post import conquer, letter
from tests.support.reader import Reader


def test_a_letter_is_written_from_the_other_domains_page_and_announced_on_its_overview(table, sam):
    page = Reader(table.web).join(table, table.robin).open(f"{table.path}/domains/{table.saltmarch}")
    page.follow("Write to Saltmarch").submit("Send the letter", {"text": "<i>Ally?</i>"})
    home = sam.open(table.path)
    assert "Ashford writes to Saltmarch: “<i>Ally?</i>”" in home.text
    assert "1 new" in home.text
    read = home.follow("Read").submit("Mark as read")
    assert "1 new" not in read.text
    assert "The reply is sent to Ashford." in read.submit("Send the reply", {"text": "Gladly"}).text


def test_an_open_overview_learns_of_a_new_letter(table, sam):
    home = sam.open(table.path)
    seen = {"X-Seen": home.html.partition('"X-Seen": "')[2].partition('"')[0]}
    assert sam.send("GET", home.path, headers=seen).status == 204
    letter(table, table.robin, table.ashford, table.saltmarch)
    assert "Shall we ally?" in sam.send("GET", home.path, headers=seen).text


def test_a_gm_writes_as_their_own_domains_and_settles_replies_on_the_desk(table, gm):
    unktar = table.domain("Unktar")
    form = gm.open(f"{table.path}/letters/new")
    assert form.value("domain_id") == unktar
    assert "Choose a domain." in form.submit("Send the letter", {"text": "Kneel"}).text
    talk = form.submit("Send the letter", {"to": table.ashford, "text": "Kneel"}).path
    table.robin.post(f"{talk}/reply", {"text": "No"})
    assert gm.open(table.path).submit("Send the reply", {"text": "Then burn"}).path == table.path
    table.robin.post(f"{talk}/reply", {"text": "Try"})
    assert "writes to Unktar" not in gm.open(table.path).submit("Set aside unanswered").text


def test_reading_as_a_player_marks_nothing(table, gm):
    talk = letter(table, table.robin, table.ashford, table.saltmarch)
    own_view = gm.open(talk)
    gm.send("POST", f"{table.path}/players/{table.sam.id}/view-as", data={"_token": own_view.value("_token")})
    viewed = gm.open(talk)
    assert ("You see what Sam sees" in viewed.text, "Mark as read" in viewed.text) == (True, False)
    assert own_view.submit("Mark as read").status == 403
    assert (table.sam.get(talk)["unread"], table.gm.get(talk)["unread"]) == (1, 1)


def test_a_reply_that_is_overtaken_keeps_its_words(table, sam):
    talk = letter(table, table.robin, table.ashford, table.saltmarch)
    page = sam.open(talk)
    table.robin.post(f"{talk}/reply", {"text": "Or else"})
    page = page.submit("Send the reply", {"text": "My terms"})
    assert (page.status, "Or else" in page.text, page.value("text")) == (409, True, "My terms")
    conquer(table, table.domain("Unktar"), table.ashford)
    assert "What you wrote was not sent My terms" in page.submit("Send the reply").text
