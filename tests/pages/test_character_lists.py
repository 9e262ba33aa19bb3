"""Characters of one name, and the file that a list of characters leads to."""

import csv
import io

import pytest

from tests.api.characters.troupe import Troupe


@pytest.fixture
def troupe(table):
    return Troupe(table)


def downloaded(page):
    return [row["label"] for row in csv.DictReader(io.StringIO(page.follow("Download CSV").html))]


def test_namesakes_are_told_apart_in_every_list_and_chooser(table, troupe, gm, ashford):
    first, second = troupe.make("Ada", table.robin), troupe.make("Ada", table.robin)
    sams, bram = troupe.make("Ada", table.sam), troupe.make("Bram")
    labels = {first: "Ada (Robin) #1", second: "Ada (Robin) #2", sams: "Ada (Sam)"}
    pages = (troupe.all, troupe.path(bram), f"{ashford}/court", f"{troupe.all}/odds/itdr")
    for path in (*pages, f"{troupe.fights}/new/itdr"):
        assert all(label in gm.open(path).text for label in labels.values()), path
    assert {each: troupe.get(each)["label"] for each in labels} == labels
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": second, "heir_id": first})
    assert "Ada (Robin) #2 rules, with Ada (Robin) #1 as heir" in gm.open(f"{ashford}/court").text
    table.gm.put(troupe.path(second, "/army"), {"domain_id": table.ashford})
    assert "Ada (Robin) #2" in gm.open(f"{ashford}/army").text


def test_a_label_does_not_tell_of_a_hidden_namesake(table, troupe, robin):
    ada = troupe.make("Ada", table.robin)
    troupe.make("Ada", hidden=True)
    assert table.robin.get(troupe.path(ada))["label"] == "Ada"
    assert downloaded(robin.open(troupe.all)) == ["Ada"]


def test_the_download_follows_the_pages_filter(table, troupe, gm, robin):
    troupe.make("Ada", table.robin)
    troupe.make("Bram", table.sam, system="solas")
    table.gm.post(troupe.path(troupe.make("Cole"), "/death"), {"reason": "Fever"})
    table.sam.post(troupe.all, {"name": "Dunstan"})
    for query, names in {
        "": ["Ada", "Bram", "Dunstan"],
        "show=dead": ["Cole"],
        "show=waiting": ["Dunstan"],
        "system=solas": ["Bram"],
        f"system=itdr&player_id={table.sam.id}": ["Dunstan"],
    }.items():
        assert downloaded(gm.open(f"{troupe.all}?{query}")) == names, query
    assert downloaded(robin.open(troupe.all).follow("Yours")) == ["Ada"]
    assert "Cole" in gm.open(f"{troupe.all}.csv").html
    assert [row["name"] for row in table.gm.csv(f"{troupe.all}.csv?dead=true")] == ["Cole"]


def test_a_filter_does_not_tell_whether_anothers_character_is_approved(table, troupe):
    troupe.make("Bram", table.sam)
    table.sam.post(troupe.all, {"name": "Dunstan"})
    for approved in ("true", "false"):
        assert table.robin.get(f"{troupe.all}?approved={approved}")["items"] == []
