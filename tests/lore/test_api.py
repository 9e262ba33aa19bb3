"""Who reads and writes each text, and what becomes of it in a conquest, an undo and an archive."""

import json

import pytest

from tests.support.armies import enlist
from tests.support.cast import Client
from tests.support.lore import add_page, backlinks, found, links, page, write
from tests.support.random_campaign import arrive, download

WHY = {"reason": "At the table"}


def texts(table, by, page_id):
    read = page(table, by, page_id)
    return [each["text"] for each in (read["public"], read["rulers"], read["gm"], *read["earlier"]) if each]


def undo(table, **more):
    table.gm.post(f"{table.path}/months/{table.month - 1}/undo", WHY | more)


def conquer(table, target):
    enlist(table, table.ashford, 5000)
    sides = {"attacker": {"domain_id": table.ashford}, "defender": {"domain_id": target}}
    table.gm.post(f"{table.path}/battles", {**sides, "stakes": "conquer"})


@pytest.mark.parametrize("of", ["domain", "character"])
def test_each_text_has_its_readers_even_with_open_books(table, characters, of):
    key = table.ashford if of == "domain" else characters.make("Ada", table.robin)
    table.gm.patch(table.path, {"open_books": True})
    for by, readers in ((table.robin, "public"), (table.robin, "rulers"), (table.gm, "gm")):
        write(table, by, key, f"Tale for {readers}", readers)
        write(table, table.sam, key, "Mine", readers, expect=403)
    write(table, table.robin, key, "Mine", "gm", expect=403)
    every = ["Tale for public", "Tale for rulers", "Tale for gm"]
    for count, by in enumerate((table.sam, table.robin, table.gm), 1):
        assert texts(table, by, key) == every[:count]
        assert {row["text"] for row in by.csv(f"{table.path}/lore.csv")} == set(every[:count])
        assert len(found(table, by, "tale")["lore"]) == count


def test_a_gm_adds_renames_hides_and_removes_a_free_page(table):
    key = add_page(table, "=Thor", kind="god", public="Loud " * 60, gm="Afraid")
    path = f"{table.path}/lore"
    (listed,) = table.sam.get(path)["items"]
    assert (listed["name"], listed["kind"], listed["summary"]) == ("=Thor", "god", "Loud " * 39 + "Loud…")
    assert table.sam.csv(f"{path}.csv")[0]["name"] == "'=Thor"
    assert "already has a page called =Thor" in table.gm.post(path, {"name": "=THOR"}, expect=409)["detail"]
    assert "no link could name it" in table.gm.post(path, {"name": "A|B"}, expect=422)["detail"]
    assert "has no rulers" in write(table, table.gm, key, "Hm", "rulers", expect=422)["detail"]
    table.gm.patch(f"{path}/{key}", {"name": "Donar", "secret": True})
    assert page(table, table.sam, key, expect=404) == page(table, table.sam, "nothing", expect=404)
    assert [each["name"] for each in table.sam.get(f"{path}?unwritten=true")["items"]] == [
        "Ashford",
        "Saltmarch",
    ]
    table.gm.delete(f"{path}/{key}")
    assert table.gm.get(path)["items"] == table.gm.csv(f"{path}.csv") == []
    table.gm.delete(f"{path}/{table.ashford}", expect=409)
    table.gm.patch(f"{path}/{table.ashford}", {"name": "Ash"}, expect=409)


def test_a_text_has_at_most_20000_characters_and_a_line_break_is_one(table):
    write(table, table.robin, table.ashford, "a\r\n" * 9_999 + "aa")
    assert "20,000" in write(table, table.robin, table.ashford, "a" * 20_001, expect=422)["detail"]


def test_an_edit_of_an_old_version_is_refused_unless_it_changes_nothing(table):
    shown = {
        "Margrave-Shown": json.dumps(
            {"version": page(table, table.robin, table.ashford)["public"]["version"]}
        )
    }
    write(table, table.gm, table.ashford, "Theirs")
    write(table, table.robin, table.ashford, "Mine", headers=shown, expect=409)
    assert write(table, table.robin, table.ashford, "Theirs", headers=shown)["public"]["text"] == "Theirs"


def test_the_rulers_text_stays_with_those_who_were_conquered(table):
    write(table, table.sam, table.saltmarch, "Salt")
    write(table, table.sam, table.saltmarch, "Our gold is in the well", "rulers")
    shown = json.dumps({"version": page(table, table.gm, table.saltmarch)["rulers"]["version"]})
    conquer(table, table.saltmarch)
    assert texts(table, table.robin, table.saltmarch) == ["Salt", ""]
    write(
        table, table.gm, table.saltmarch, "Old form", "rulers", headers={"Margrave-Shown": shown}, expect=409
    )
    write(table, table.robin, table.saltmarch, "Where is the gold?", "rulers")
    write(table, table.sam, table.saltmarch, "Lost", "rulers", expect=403)
    assert texts(table, table.sam, table.saltmarch) == ["Salt", "Our gold is in the well"]
    assert found(table, table.robin, "gold") == {"lore": ["Where is the *gold*?"]}
    assert texts(table, table.gm, table.saltmarch) == [
        "Salt",
        "Where is the gold?",
        "",
        "Our gold is in the well",
    ]


def test_an_undo_keeps_all_lore_and_a_frozen_month_takes_more(table):
    table.close()
    events = table.gm.csv(f"{table.path}/events.csv")
    key = add_page(table, "Thor", public="Loud")
    write(table, table.robin, table.ashford, "Ours", "rulers")
    assert table.gm.csv(f"{table.path}/events.csv") == events
    undo(table)
    assert texts(table, table.robin, key) == ["Loud"]
    assert write(table, table.robin, table.ashford, "Frozen")["rulers"]["text"] == "Ours"
    table.gm.post(f"{table.path}/archive")
    write(table, table.gm, key, "Late", expect=409)
    assert not page(table, table.gm, key)["public"]["can_edit"]


def test_the_gms_keep_the_text_of_what_an_undo_takes_away(table, characters):
    table.close()
    gone = {table.domain("Fen", player_id=table.sam.id): "Fen", characters.make("Ada", table.sam): "Ada"}
    for key, name in gone.items():
        write(table, table.sam, key, f"Of {name}")
    undo(table, confirm=True)
    assert {
        each["id"]: each["name"] for each in table.gm.get(f"{table.path}/lore")["items"] if each["gone"]
    } == gone
    for key, name in gone.items():
        assert page(table, table.gm, key)["public"]["text"] == f"Of {name}"
        page(table, table.sam, key, expect=404)
    assert found(table, table.sam, "of ada") == {}


def test_a_removed_character_has_its_page_again_when_an_undo_brings_it_back(table, characters):
    ada = characters.make("Ada", table.robin)
    write(table, table.robin, ada, "A diary", "rulers")
    table.close()
    table.gm.delete(characters.path(ada))
    page(table, table.robin, ada, expect=404)
    undo(table, confirm=True)
    assert texts(table, table.robin, ada) == ["", "A diary"]


def test_an_archive_carries_texts_links_and_former_names_under_new_ids(table):
    lair = table.domain("Lair", hidden=True, known_to=[table.robin.id])
    write(table, table.robin, table.ashford, "Near [[Lair]]")
    write(table, table.robin, table.ashford, "Ours", "rulers")
    table.gm.patch(f"/domains/{lair}", {"name": "Den", **WHY})
    table.gm, table.path = arrive(table.host, download(table))
    ids = {
        it["name"]: it["id"]
        for of in ("domains", "players")
        for it in table.gm.get(f"{table.path}/{of}")["items"]
    }
    robin = Client(table.web, table.gm.post(f"{table.path}/players/{ids['Robin']}/token")["token"])
    assert ids["Den"] != lair
    assert links(table, robin, ids["Ashford"]) == {"Lair": ids["Den"]}
    assert backlinks(table, robin, ids["Den"]) == ["Ashford"]
    assert found(table, robin, "ours")["lore"] == ["*Ours*"]
