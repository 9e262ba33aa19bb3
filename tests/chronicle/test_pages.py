WRITE = "Write it down"


def test_a_ruler_writes_a_note_and_retracts_it(table, robin, sam):
    path = f"{table.path}/notes"
    page = robin.open(path).submit(WRITE, {"text": "<i>A feast</i>", "visibility": "public"})
    assert "Robin writes of Ashford: <i>A feast</i>" in sam.open(f"{table.path}/gazette").text
    assert "Retract" not in sam.open(path).text
    assert "A feast" not in sam.open(f"{path}?domain_id={table.saltmarch}").text
    assert "No notes yet" in page.submit("Retract").text


def test_a_note_is_private_unless_its_writer_chooses_otherwise(table, gm, robin, sam):
    path = f"{table.path}/notes"
    assert "A plot" in gm.open(path).submit(WRITE, {"text": "A plot"}).text
    assert "An oath" in robin.open(path).submit(WRITE, {"text": "An oath"}).text
    for address in ("notes", "gazette", "chronicle.md", "events", f"domains/{table.ashford}"):
        html = sam.open(f"{table.path}/{address}").html
        assert "A plot" not in html and "An oath" not in html


def test_a_refused_note_keeps_its_text(table, gm):
    form = gm.open(f"{table.path}/notes")
    page = form.submit(WRITE, {"text": "A long tale", "visibility": "domain"})
    assert (page.status, page.value("text")) == (422, "A long tale")
    assert "Choose the domain whose rulers may read it." in page.text
    assert "Month 5 has not begun" in form.submit(WRITE, {"text": "Soon", "month": "5"}).text


def test_a_note_begun_at_the_gazette_reaches_it(table, robin):
    form = robin.open(f"{table.path}/gazette").follow("Write a note")
    form.submit("Write it down", {"text": "A feast is held"})
    assert "A feast is held" in robin.open(f"{table.path}/gazette").text
    assert robin.open(f"{table.path}/notes").value("visibility") == "domain"
