import re

from markdown_it import MarkdownIt


def write(table, by, text, visibility="public", expect=None, **fields):
    return by.post(f"{table.path}/notes", {"text": text, "visibility": visibility, **fields}, expect=expect)


def notes(table, by, query=""):
    return [note["text"] for note in by.get(f"{table.path}/notes{query}")["items"]]


def everything(table, by):
    """Every read of the API that needs no other id than a campaign's, a domain's or a month's."""
    texts = []
    for path, calls in table.web.app.openapi()["paths"].items():
        for domain in (table.ashford, table.saltmarch)[: 1 + ("{domain_id}" in path)]:
            address = path.replace("{campaign_id}", table.id).replace("{domain_id}", domain)
            address = address.replace("{month}", "1")
            if "get" in calls and address.startswith("/api/v1/") and "{" not in address:
                texts.append(by.raw("GET", address.removeprefix("/api/v1")).text)
    return "\n".join(texts)


def test_a_secret_note_is_in_nothing_that_a_player_reads(table):
    table.gm.patch(table.path, {"open_books": True})
    write(table, table.gm, "SPOILER", "secret")
    write(table, table.gm, "SPOILER", "secret", domain_id=table.ashford)
    write(table, table.sam, "SPOILER", "domain", domain_id=table.saltmarch)
    write(table, table.gm, "SPOILER", domain_id=table.domain("Lair", hidden=True))
    retracted = write(table, table.gm, "SPOILER")
    table.gm.delete(f"{table.path}/notes/{retracted['id']}")
    write(table, table.gm, "RUMOUR")
    table.close()
    read = everything(table, table.robin)
    assert ("RUMOUR" in read, "SPOILER" in read, "Lair" in read) == (True, False, False)
    assert table.gm.raw("GET", f"{table.path}/events.csv").text.count("SPOILER") == 5
    for path in ("chronicle", "chronicle.md"):
        assert "SPOILER" not in table.gm.raw("GET", f"{table.path}/{path}").text


def test_each_reads_the_notes_meant_for_them(table):
    write(table, table.gm, "For all")
    write(table, table.gm, "For Ashford", "domain", domain_id=table.ashford)
    write(table, table.sam, "For the GM", "secret", domain_id=table.saltmarch)
    assert notes(table, table.gm) == ["For the GM", "For Ashford", "For all"]
    assert notes(table, table.robin) == ["For Ashford", "For all"]
    assert notes(table, table.sam) == ["For the GM", "For all"]
    assert notes(table, table.gm, f"?domain_id={table.ashford}") == ["For Ashford"]
    assert notes(table, table.gm, "?limit=1&cursor=2") == ["For all"]


def test_who_may_write_of_what_and_when(table):
    table.close()
    write(table, table.player("Kim"), "I have no domain", expect=403)
    write(table, table.robin, "Not mine", domain_id=table.saltmarch, expect=403)
    write(table, table.robin, "Unknown", domain_id=table.domain("Lair", hidden=True), expect=404)
    write(table, table.robin, "For whom?", "domain", expect=422)
    write(table, table.robin, "Long ago", month=1, expect=409)
    write(table, table.gm, "Not yet", month=3, expect=409)
    write(table, table.gm, "x" * 20_001, expect=422)
    assert write(table, table.gm, "Long ago", month=1)["month_name"] == "January, year 1"
    assert (notes(table, table.sam, "?to_month=1"), notes(table, table.sam, "?from_month=2")) == (
        ["Long ago"],
        [],
    )


def test_a_note_is_retracted_by_its_writer_or_a_gm(table):
    first, second = (f"{table.path}/notes/{write(table, table.robin, text)['id']}" for text in "AB")
    secret = write(table, table.gm, "C", "secret")
    table.sam.delete(first, expect=403)
    table.sam.delete(f"{table.path}/notes/{secret['id']}", expect=404)
    table.robin.delete(first)
    table.gm.delete(second)
    table.gm.delete(second, expect=404)
    assert notes(table, table.gm) == ["C"]


def test_an_undone_month_leaves_the_chronicle(table):
    table.order(table.ashford, "growth")
    table.close({f"{table.ashford}/growth/1": 20})
    path = f"{table.path}/chronicle?to_month=1"
    assert table.sam.get(path) == table.gm.get(path)
    assert "Ashford grows to SIZ 6." in [news["text"] for news in table.sam.get(path)["items"]]
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "Too soon"})
    assert "grows" not in table.sam.raw("GET", f"{table.path}/chronicle.md").text


def test_markdown_shows_what_was_written_as_text(table):
    table.close()
    lines = [
        "*bold* <script> [a](http://x.test) `b` &amp; \\",
        "# no heading",
        "1. no list",
        "- nor this",
        "===",
    ]
    write(table, table.robin, "\n\n".join(lines), domain_id=table.ashford)
    text = table.sam.raw("GET", f"{table.path}/chronicle.md?from_month=2").text
    assert text.startswith("# The Marches\n\n## February, year 1 (month 2)\n")
    html = MarkdownIt().render(text)
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "ul", "li", "br"}
    assert "Robin writes of Ashford: *bold* &lt;script&gt; [a](http://x.test) `b` &amp;amp; \\<br" in html
