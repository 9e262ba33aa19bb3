"""Characters of one name, and the file that a list of characters leads to."""

import csv
import io


def downloaded(page):
    return [row["label"] for row in csv.DictReader(io.StringIO(page.follow("Download CSV").html))]


def test_namesakes_are_told_apart_in_every_list_and_chooser(table, characters, gm, ashford):
    first, second = characters.make("Ada", table.robin), characters.make("Ada", table.robin)
    sams, bram = characters.make("Ada", table.sam), characters.make("Bram")
    labels = {first: "Ada (Robin) #1", second: "Ada (Robin) #2", sams: "Ada (Sam)"}
    pages = (characters.all, characters.path(bram), f"{ashford}/court", f"{characters.all}/odds/itdr")
    for path in (*pages, f"{characters.fights}/new/itdr"):
        assert all(label in gm.open(path).text for label in labels.values()), path
    assert {each: characters.get(each)["label"] for each in labels} == labels
    table.gm.put(f"/domains/{table.ashford}/throne", {"ruler_id": second, "heir_id": first})
    assert "Ada (Robin) #2 rules, with Ada (Robin) #1 as heir" in gm.open(f"{ashford}/court").text
    table.gm.put(characters.path(second, "/army"), {"domain_id": table.ashford})
    assert "Ada (Robin) #2" in gm.open(f"{ashford}/army").text


def test_a_label_does_not_tell_of_a_hidden_namesake(table, characters, robin):
    ada = characters.make("Ada", table.robin)
    characters.make("Ada", hidden=True)
    assert table.robin.get(characters.path(ada))["label"] == "Ada"
    assert downloaded(robin.open(characters.all)) == ["Ada"]


def test_the_download_follows_the_pages_filter(table, characters, gm, robin):
    characters.make("Ada", table.robin)
    characters.make("Bram", table.sam, system="solas")
    table.gm.post(characters.path(characters.make("Cole"), "/death"), {"reason": "Fever"})
    table.sam.post(characters.all, {"name": "Dunstan"})
    for query, names in {
        "": ["Ada", "Bram", "Dunstan"],
        "show=dead": ["Cole"],
        "show=waiting": ["Dunstan"],
        "system=solas": ["Bram"],
        f"system=itdr&player_id={table.sam.id}": ["Dunstan"],
    }.items():
        assert downloaded(gm.open(f"{characters.all}?{query}")) == names, query
    assert downloaded(robin.open(characters.all).follow("Yours")) == ["Ada"]
    assert "Cole" in gm.open(f"{characters.all}.csv").html
    assert [row["name"] for row in table.gm.csv(f"{characters.all}.csv?dead=true")] == ["Cole"]


def test_a_filter_does_not_tell_whether_anothers_character_is_approved(table, characters):
    characters.make("Bram", table.sam)
    table.sam.post(characters.all, {"name": "Dunstan"})
    for approved in ("true", "false"):
        assert table.robin.get(f"{characters.all}?approved={approved}")["items"] == []
