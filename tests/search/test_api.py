"""What is found, for whom, and that the index changes nothing but the time."""

import pytest

from domains.services.search import finding
from domains.services.search.indexing import index_texts
from domains.storage.queries import search_index
from domains.storage.queries.matching import all_matching, delete_matching
from domains.storage.tables.search import SearchBlockRow
from tests.support.lore import add_page, found, write
from tests.support.reader import Reader
from tests.support.sites import add_site, record, settle

WHY = {"reason": "At the table"}


def note(table, by, text, visibility="public", **more):
    return by.post(f"{table.path}/notes", {"text": text, "visibility": visibility, **more})["id"]


def blocks(server):
    with server.database.reading() as db:
        return all_matching(db, SearchBlockRow)


@pytest.fixture(params=["unindexed", "indexed"])
def find(request, table, monkeypatch):
    """A search, which in one case has all the texts so far put into small blocks first."""
    if request.param == "indexed":
        for source in search_index.SOURCES:
            monkeypatch.setitem(vars(source), "span", 1)
            monkeypatch.setitem(vars(source), "oldest_first", source.oldest_first.limit(3))

    def search(by, words, **asked):
        index_texts(table.web.server)
        assert bool(blocks(table.web.server)) == (request.param == "indexed")
        return found(table, by, words, **asked)

    return search


def test_every_kind_of_thing_is_found_and_leads_to_its_place(table, characters, find):
    kit = table.player("Raven Kit")
    table.gm.patch(f"/domains/{table.ashford}", {"ruler": "Lady Raven", "reason": "Ravens chose"})
    characters.make("Raven", kit)
    add_page(table, "Ravenmoot", public="Where **ravens** meet")
    note(table, table.robin, "A raven came")
    results = find(table.robin, "RAVEN")
    assert any(each.endswith("*Raven*s chose") for each in results.pop("events"))
    assert results == {
        "names": ["*Raven*", "*Raven* Kit", "*Raven*moot", "Ashford · Lady *Raven*"],
        "lore": ["Where *raven*s meet"],
        "notes": ["A *raven* came"],
    }
    for by in (table.robin, table.gm):
        reader = Reader(table.web).join(table, by)
        for row in by.csv(f"{table.path}/search.csv?q=raven"):
            assert "raven" in reader.open(row["url"]).text.lower(), row


def test_case_is_ignored_beyond_ascii_and_no_sign_is_special(table, find):
    for text in ("ЖАТВА at Ærø", "100% of a_b", "1000 of axb", '"quoted" it\'s c:\\d/e'):
        note(table, table.gm, text)
    for words, expected in {
        "жатва æRØ": "*ЖАТВА* at *Ærø*",
        "0%": "10*0%* of a_b",
        "a_b": "100% of *a_b*",
        '"quoted" \' \\d/': '*"quoted"* it*\'*s c:*\\d/*e',
    }.items():
        assert find(table.sam, words) == {"notes": [expected]}
    assert find(table.sam, "жатва 100") == find(table.sam, " ") == find(table.sam, "\u0301") == {}


def test_only_the_words_that_the_reader_gets_are_matched(table, find):
    table.gm.patch(table.path, {"open_books": True})
    lair = table.domain("Wolfden", hidden=True)
    table.gm.post(f"/domains/{lair}/transfers", {"to": table.ashford, "amount": 77, "reason": "Hush money"})
    assert len(find(table.robin, "hush")["events"]) == 1
    assert find(table.sam, "hush") == find(table.sam, "wolfden") == find(table.robin, "wolfden") == {}
    assert find(table.robin, "unknown 77")["events"]
    table.gm.patch(f"/domains/{lair}", {"known_to": [table.robin.id], **WHY})
    assert any("*Wolfden*" in each for each in find(table.robin, "wolfden 77 hush")["events"])
    assert find(table.robin, "unknown 77") == {}


def test_a_text_that_is_edited_retracted_or_removed_is_no_longer_found(table, find):
    key, rumour = add_page(table, "Thor", public="thunder"), note(table, table.robin, "thunder")
    assert find(table.sam, "thunder").keys() == {"lore", "notes"}
    write(table, table.gm, key, "lightning")
    table.robin.delete(f"{table.path}/notes/{rumour}")
    assert (find(table.sam, "thunder"), find(table.sam, "lightning")) == ({}, {"lore": ["*lightning*"]})
    table.gm.delete(f"{table.path}/lore/{key}")
    add_page(table, "Odin", public="ravens")
    assert (find(table.sam, "lightning"), find(table.sam, "ravens")) == ({}, {"lore": ["*ravens*"]})


def test_an_undone_event_is_found_as_undone(table, find):
    table.close()
    note(table, table.gm, "A comet")
    assert find(table.sam, "comet").keys() == {"notes"}
    table.gm.post(f"{table.path}/months/1/undo", {"confirm": True, **WHY})
    (row,) = table.sam.csv(f"{table.path}/search.csv?q=comet")
    assert (row["among"], row["remark"]) == ("events", "Undone")


def test_pages_of_results_and_the_file_skip_what_is_secret(table, find, monkeypatch):
    monkeypatch.setattr(finding, "CSV_CHUNK", 2)
    monkeypatch.setattr(search_index, "_READ_AT_ONCE", 4)
    for number in range(21):
        note(table, table.gm, f"=omen {number}", "secret" if number % 4 else "public")
    newest_first = [20, 16, 12, 8, 4, 0]
    assert find(table.sam, "omen", limit=2, cursor=2) == {"notes": ["=*omen* 12", "=*omen* 8"]}
    (last,) = table.sam.get(f"{table.path}/search?q=omen&among=notes&limit=2&cursor=4")["groups"]
    assert last["next_cursor"] is None
    rows = table.sam.csv(f"{table.path}/search.csv?q=omen")
    assert [row["text"] for row in rows] == [f"'=omen {number}" for number in newest_first]


def test_closes_keep_the_index_without_a_worker_and_a_lost_one_changes_no_result(table, server):
    for number in range(12):
        table.domain(f"March {number}")
    table.gm.post(f"{table.path}/skips", {"months": 40, "stop_at_trouble": False})
    assert blocks(server)
    indexed = [by.csv(f"{table.path}/search.csv?q=e+1") for by in (table.gm, table.sam)]
    with server.database.writing() as db:
        delete_matching(db, SearchBlockRow)
        db.commit()
    assert [by.csv(f"{table.path}/search.csv?q=e+1") for by in (table.gm, table.sam)] == indexed
    events = table.gm.csv(f"{table.path}/events.csv")
    expected = [it for it in events if all(term in (it["text"] + it["reason"]).lower() for term in "e1")]
    assert len([row for row in indexed[0] if row["among"] == "events"]) == len(expected)


def test_letters_and_petitions_are_found_by_those_who_may_read_them(table, find):
    kit, ashford = table.player("Kit"), f"/domains/{table.ashford}"
    table.gm.patch(table.path, {"open_books": True})
    table.robin.post(f"{ashford}/letters", {"to": table.saltmarch, "subject": "Dwarves", "text": "Hire them"})
    petition = table.robin.post(f"{ashford}/petitions", {"text": "Find the dwarves"})["id"]
    table.gm.post(f"{table.path}/petitions/{petition}/answer", {"text": "The dwarves agree", "month": 1})
    letters = {"letters": ["*Dwarves* Hire them"]}
    assert (find(kit, "dwarves"), find(table.sam, "dwarves")) == ({}, letters)
    assert find(table.robin, "dwarves") == letters | {"petitions": ["Find the *dwarves*"]}
    table.close()
    assert find(table.robin, "dwarves")["petitions"] == ["The *dwarves* agree", "Find the *dwarves*"]


def test_an_edited_gazette_is_found_only_while_players_get_it(table, find):
    table.gm.patch(table.path, {"hold_gazettes": True})
    table.close()
    draft, edit = f"{table.path}/gazettes/1/draft", {"headline": "Omens", "text": "A comet over Ashford"}
    expected = {"gazettes": ["Omens A *comet* over Ashford"]}
    table.gm.put(draft, edit)
    assert (find(table.gm, "comet"), find(table.sam, "comet")) == (expected, {})
    table.gm.put(draft, edit | {"publish": True})
    assert find(table.sam, "comet") == expected
    table.gm.patch(f"/domains/{table.ashford}", {"hidden": True, **WHY})
    assert find(table.sam, "comet") == {}
    table.gm.post(f"{table.path}/months/1/undo", {"confirm": True, **WHY})
    assert find(table.sam, "comet") == {}


def test_a_word_is_found_across_the_markup_within_it(table, find):
    settle(table)
    add_site(table, text="Under [[Ashford]]'s mill")
    record(table, report="An *un*holy stench")
    assert list(find(table.gm, "ashford's mill")) == ["sites"]
    assert list(find(table.gm, "unholy")) == ["expeditions"]


@pytest.mark.parametrize(
    "written", ["[Grey](https://example.org)fang", "Grey&#102;ang", "~~Grey~~fang", "Grey[[Ashford|fang]]"]
)
def test_a_word_is_found_across_a_link_or_an_entity(table, find, written):
    settle(table)
    add_site(table, text=written)
    record(table, gm_text=written)
    assert list(find(table.gm, "greyfang")) == ["sites", "expeditions"]
