"""The map in archives, map.csv, the roster and search."""

import zlib

import pytest
from sqlalchemy import update

from domains.services.core.documents import require_readable
from domains.services.search.indexing import index_texts
from domains.storage.database import StorageProblem
from domains.storage.queries.map import HEX_TEXTS, PATCHES
from domains.storage.queries.search_index import OF_HEXES
from tests.support.cast import Client, Table
from tests.support.maps import give_map, known, place, reveal
from tests.support.random_campaign import arrive, download

WORDS = {"name": "=Barrow", "text": "Old mounds,\nand “stones”", "gm_text": "Old wights", "rumour": "Gold"}


@pytest.fixture
def drawn(table, atlas):
    table.gm.post(f"{atlas}/terrains", {"name": "@ash", "ground": "difficult", "colour": "#555555"})
    stroke = {"hexes": ["0505", "100.10"], "terrain": "@ash", "road": True, "river": True, "extend": True}
    table.gm.post(f"{atlas}/paint", stroke)
    table.gm.patch(f"{atlas}/hexes/0505", WORDS)
    place(table, table.ashford, "0505")
    return atlas


def test_a_copy_with_new_ids_has_the_map_and_what_each_player_knows(table, drawn):
    table.gm.patch(f"{table.path}/house-rules", {"rules": {"fog": "own"}})
    reveal(table, ["1010"], player_ids=[table.sam.id])
    gm, path = arrive(table.host, download(table))

    assert gm.csv(f"{path}/map.csv") == table.gm.csv(f"{drawn}.csv")
    ids = {each["name"]: each["id"] for each in gm.get(f"{path}/players")["items"]}
    for name, player, hexes in (("Robin", table.robin, 19), ("Sam", table.sam, 1)):
        copy = Client(table.web, gm.post(f"{path}/players/{ids[name]}/token")["token"])
        assert len(rows := copy.csv(f"{path}/map.csv")) == hexes + (name == "Sam")
        assert rows == player.csv(f"{drawn}.csv")


@pytest.mark.parametrize(
    "damage",
    [
        update(PATCHES).values(cells=b"no zlib"),
        update(PATCHES).values(cells=zlib.compress(b"short")),
        update(PATCHES).values(cells=zlib.compress(b"\x63\x00" * 1024)),
        update(PATCHES).values(cells=zlib.compress(b"\x01\x01" * 1024)),
        update(PATCHES).filter_by(x=3).values(x=10**9),
        update(HEX_TEXTS).values(hex="nowhere"),
    ],
)
def test_a_damaged_map_is_refused_in_an_archive_and_in_a_backup(table, drawn, server, damage):
    require_readable(server.database)
    with server.database.writing() as db:
        db.connection().execute(damage)
        db.commit()

    assert table.host.raw("POST", "/campaigns/import", content=download(table)).status_code == 422
    with pytest.raises(StorageProblem, match="damaged"):
        require_readable(server.database)


def test_map_csv_is_safe_in_a_spreadsheet_and_imports_whole(table, drawn):
    def land(rows):
        return [row | {"Players know": "", "Lands of": ""} for row in rows]

    rows, other = table.gm.csv(f"{drawn}.csv"), Table(table.web)
    assert [(row["Name"], row["Terrain"]) for row in rows if row["Name"]] == [("'=Barrow", "'@ash")]

    other.gm.post(f"{other.path}/map/import", content=table.gm.raw("GET", f"{drawn}.csv").content)
    assert land(other.gm.csv(f"{other.path}/map.csv")) == land(rows)


def test_a_roster_places_domains_and_tells_where_they_stand(table, atlas):
    sheet = b"Name,SIZ,Player,Hex\nHighmoor,5,Sam,505\nUnktar,3,,1717\n"
    table.gm.post(f"{table.path}/domains/import", content=sheet)

    def hexes(member):
        return {row["Name"]: row["Hex"] for row in member.csv(f"{table.path}/roster.csv") if row["Hex"]}

    assert hexes(table.gm) == {"Highmoor": "0505", "Unktar": "1717"}
    assert (hexes(table.robin), len(known(table, table.sam))) == ({"Highmoor": "0505"}, 19)


@pytest.mark.parametrize(
    ("cell", "cause"), [("5050", "no hex 5050"), ("100.1", "lost a zero"), ("B7", "not a")]
)
def test_a_rosters_hexes_are_the_gms_own_notes_until_there_is_a_map(table, cell, cause):
    path, sheet = f"{table.path}/domains/import?dry_run=true", f"Name,SIZ,Hex\nUnktar,3,{cell}\n".encode()
    assert table.gm.post(path, content=sheet)["created"] == 1
    give_map(table)
    assert cause in table.gm.post(path, content=sheet, expect=422)["detail"]


@pytest.mark.parametrize("indexed", [False, True])
def test_search_finds_the_parts_of_a_hex_that_its_reader_may_read(table, drawn, monkeypatch, indexed):
    if indexed:
        monkeypatch.setitem(vars(OF_HEXES), "span", 1)
        index_texts(table.web.server)

    def hits(member):
        return {
            (row["title"], row["text"]) for row in member.csv(f"{table.path}/search.csv?q=old&among=hexes")
        }

    title = "=Barrow (hex 0505)"
    assert {text for _, text in hits(table.gm)} == {WORDS["text"], "Old wights", "Gold"}
    assert hits(table.sam) == {(f"'{title}", WORDS["text"]), (f"'{title}", "Gold")}
    reveal(table, ["0505"], "seen")
    assert hits(table.sam) == {("Hex 0505", "Gold")}
