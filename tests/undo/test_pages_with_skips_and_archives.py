"""The pages of undo, time skips and archives."""

from domains.services.accounts.links import host_link
from domains.services.skips import running
from tests.support.reader import Reader


def test_a_gm_sees_what_would_be_lost_and_must_confirm_it(table, gm):
    assert "No month has closed" in gm.open(f"{table.path}/undo").text
    table.close()
    table.domain("<b>Newhaven")
    page = gm.open(table.path).follow("Undo a month")
    assert "<b>Newhaven" in page.text
    page = page.submit("Undo month 1", {"reason": "A slip"})
    assert (page.status, page.value("reason"), "Tick this" in page.text) == (422, "A slip", True)
    table.order(table.ashford, "growth", by=table.robin)
    page = page.submit("Undo month 1", {"confirm": "true"})
    assert (page.status, table.month) == (409, 2)
    assert "month 1 is undone" in page.submit("Undo month 1", {"confirm": "true", "dice": "new"}).text
    assert (table.month, table.gm.get(table.path)["frozen"]) == (1, False)


def test_a_gm_takes_back_several_months_in_one_step(table, gm):
    table.close()
    books = table.books(table.ashford)
    table.close()
    table.domain("Newhaven")
    table.gm.post(f"{table.path}/skips", {"months": 2})
    page = gm.open(f"{table.path}/undo").follow("To month 2")
    assert ("Take back months 2 to 4" in page.text, "Newhaven" in page.text) == (True, True)
    page = page.submit("Undo months 2 to 4", {"reason": "A slip"})
    assert (page.status, table.month) == (422, 5)
    assert "months 2 to 4 is undone" in page.submit("Undo months 2 to 4", {"confirm": "true"}).text
    assert (table.month, table.books(table.ashford)) == (2, books)
    assert "Take back month 1" in gm.open(f"{table.path}/undo?back_to=2").text


def test_several_months_are_not_undone_once_another_has_closed(table, gm):
    table.close()
    table.close()
    page = gm.open(f"{table.path}/undo?back_to=1")
    table.close()
    assert (page.submit("Undo months 1 to 2", {"reason": "A slip"}).status, table.month) == (409, 4)


def test_a_gm_skips_time_reads_the_digest_and_undoes_the_skip(table, gm):
    page = gm.open(table.path).follow("Skip time")
    assert page.submit("Skip ahead", {"months": "121"}).status == 422
    page = page.submit("Skip ahead", {"months": "3"})
    assert all(word in page.text for word in ("Months 1 to 3", "Ashford", "Saltmarch"))
    assert "3 months from month 1" in gm.open(f"{table.path}/skips").text
    undo = page.follow("Undo this skip")
    assert "Take back month 3" in undo.follow("Undo only month 3").text
    undo.submit("Undo months 1 to 3", {"reason": "Too soon"})
    assert (table.month, table.gm.get(table.path)["frozen"]) == (1, True)
    assert "was undone" in gm.open(page.path).text


def test_a_running_skip_shows_its_progress_and_stops(table, gm, server):
    skip = running.start_skip(server.operator(), table.id, running.NewSkip(months=4))
    next(running.run_skip(server, table.id, skip.id))
    assert "is running" in gm.open(f"{table.path}/undo").text
    page = gm.open(f"{table.path}/skips").follow("Watch it")
    assert "1 of 4 months closed" in page.text
    assert "stopped after 1 of 4" in page.submit("Stop here").text
    assert gm.send("GET", page.path, headers={"HX-Request": "true"}).reply.headers["HX-Refresh"] == "true"


def test_a_player_reads_their_own_digest_and_nothing_more(table, robin):
    skip = table.gm.post(f"{table.path}/skips", {"months": 2})
    page = robin.open(f"{table.path}/skips/{skip['id']}")
    assert ("Ashford" in page.text, "Saltmarch" in page.text, "Undo" in page.text) == (True, False, False)
    assert "Skip ahead" not in robin.open(f"{table.path}/skips").text
    for path in ("undo", "archive.zip"):
        robin.open(f"{table.path}/{path}", expect=403)
    assert "Import a campaign" not in robin.open("/").text


def test_a_gm_archives_and_reopens(table, gm):
    page = gm.open(f"{table.path}/settings").submit("Archive the campaign")
    assert "This campaign is archived" in page.text
    assert "is reopened" in page.submit("Reopen").text


def test_a_host_imports_what_a_gm_downloaded_and_is_seated(table, gm, server):
    archive = table.web.send(gm.client, "GET", f"{table.path}/archive.zip").content
    host = Reader(table.web)
    welcome = host.open(host_link(server).path)
    welcome.submit(welcome.forms[0]["buttons"][0][1].strip())
    page = host.open("/").submit("Import the campaign", files={"file": ("a.zip", archive[:-30])})
    assert (page.status, "cut short" in page.text) == (422, True)
    page = page.submit("Import the campaign", files={"file": ("a.zip", archive)})
    assert "has arrived" in page.text
    assert "Robin" in page.text
    assert not page.path.startswith(table.path)
