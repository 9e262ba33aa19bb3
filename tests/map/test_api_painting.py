"""Strokes, terrains, texts and places."""

import pytest

from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.terrains import PLAINS
from domains.services.map import strokes
from domains.storage.queries.map import PATCHES
from tests.support.maps import give_map, known, place, reveal
from tests.support.post import shown, undo

ASH = {"name": "Ash", "ground": "rugged", "colour": "#55AA55"}


def paint(gm, atlas, hexes, **what):
    return gm.post(f"{atlas}/paint", {"hexes": hexes.split(), **what})


def terrains(table):
    return {name: it["terrain"] for name, it in known(table, table.gm).items() if it["terrain"] != "plains"}


def refusal(reply):
    assert reply.is_client_error
    return reply.json()["detail"]


def test_a_stroke_changes_only_what_it_names_and_may_reach_over_the_edge(table, atlas):
    paint(table.gm, atlas, "0101", road=True)
    stroke = paint(table.gm, atlas, "0101 0100 0102", terrain="Swamp", river=True)
    hexes = known(table, table.gm)

    assert (stroke["changed"], len(hexes)) == (2, 400)
    assert [hexes["0101"][part] for part in ("ground", "road", "river")] == ["difficult", True, True]
    assert paint(table.gm, atlas, "0101", terrain="swamp") == {"id": None, "changed": 0}


@pytest.mark.parametrize(
    ("stroke", "cause"),
    [
        ({"hexes": ["0101"], "terrain": "lava"}, "no terrain called “lava”"),
        ({"hexes": ["5050"], "road": True}, "no hex 5050"),
        ({"hexes": ["A1"], "road": True}, "not a hex"),
        ({"hexes": ["0101"]}, "terrain, road or river"),
        ({"hexes": ["0101"], "erase": True, "road": True}, "or else erase"),
        ({"hexes": ["2101"], "extend": True, "road": True}, "a terrain for the hexes"),
        ({"hexes": ["9999.9999"], "extend": True, "terrain": "hills"}, "mistyped hex"),
    ],
)
def test_a_refused_stroke_names_its_cause(table, atlas, stroke, cause):
    assert cause in refusal(table.gm.raw("POST", f"{atlas}/paint", stroke))


def test_taking_back_a_stroke_leaves_what_another_gm_has_painted_since(table, atlas):
    mine = paint(table.gm, atlas, "0101 0102", terrain="forest")
    paint(table.player("Bea", role="gm"), atlas, "0102 0103", terrain="hills")

    assert table.gm.delete(f"{atlas}/strokes/{mine['id']}")["changed"] == 1
    assert terrains(table) == {"0102": "hills", "0103": "hills"}
    assert "already taken back" in refusal(table.gm.raw("DELETE", f"{atlas}/strokes/{mine['id']}"))


def test_strokes_of_fog_are_taken_back_too(table, atlas):
    place(table, table.ashford, "0505")
    before = known(table, table.sam)
    for stroke in reversed([reveal(table, ["1010", "0504"]), reveal(table, ["0505", "1010"], "unknown")]):
        table.gm.delete(f"{atlas}/strokes/{stroke['id']}")
    assert known(table, table.sam) == before


def test_only_the_latest_strokes_are_kept(table, atlas, monkeypatch):
    monkeypatch.setattr(strokes, "STROKES_KEPT", 2)
    made = [paint(table.gm, atlas, f"010{row}", terrain="hills") for row in (1, 2, 3)]
    assert [table.gm.raw("DELETE", f"{atlas}/strokes/{it['id']}").status_code for it in made] == [
        404,
        200,
        200,
    ]


def test_a_map_grows_and_gets_holes_and_cannot_be_rubbed_out_whole(table, atlas):
    paint(table.gm, atlas, "0000 100.05", terrain="hills", extend=True)
    erased = paint(table.gm, atlas, "0505 100.05", erase=True)
    assert (terrains(table), len(known(table, table.gm))) == ({"0000": "hills"}, 400)

    table.gm.delete(f"{atlas}/strokes/{erased['id']}")
    assert len(everything := list(known(table, table.gm))) == 402
    assert "at least one" in refusal(
        table.gm.raw("POST", f"{atlas}/paint", {"hexes": everything, "erase": True})
    )


def test_a_stroke_on_the_largest_map_rewrites_one_patch_and_adds_no_hex(table, server):
    def rows():
        with server.database.reading() as db:
            return {(*row[:5], bytes(row[5])) for row in db.connection().execute(PATCHES.select())}

    give_map(table, Grid.filled(500, 500, PLAINS))
    before, atlas = rows(), f"{table.path}/map"
    paint(table.gm, atlas, "300.300 300.301", terrain="hills")

    assert len(rows() - before) == 1
    one_more = {"hexes": ["501.01"], "terrain": "hills", "extend": True}
    assert "250,000 hexes" in refusal(table.gm.raw("POST", f"{atlas}/paint", one_more))


def test_a_gms_own_terrain_is_added_changed_and_removed(table, atlas):
    path = f"{atlas}/terrains"
    for name, place_name in (("Ash", "0101"), ("Slag", "0102")):
        table.gm.post(path, ASH | {"name": name})
        paint(table.gm, atlas, place_name, terrain=name)
    reveal(table, ["0102"], "seen")
    assert table.sam.get(atlas)["terrains"][10:] == [
        {"name": "slag", "ground": "rugged", "colour": "#55aa55"}
    ]

    table.gm.patch(path, {"terrain": "slag", "name": "Glass", "ground": "none"})
    table.gm.post(f"{path}/remove", {"terrain": "ash", "becomes": "glass"})
    assert terrains(table) == {"0101": "glass", "0102": "glass"}
    assert known(table, table.sam)["0102"]["ground"] == "none"

    assert "already has" in refusal(table.gm.raw("POST", path, ASH | {"name": "Forest"}))
    assert "standard" in refusal(table.gm.raw("POST", f"{path}/remove", {"terrain": "forest"}))
    assert "another" in refusal(
        table.gm.raw("POST", f"{path}/remove", {"terrain": "glass", "becomes": "glass"})
    )


def test_two_gms_write_different_parts_of_a_hex_and_clash_on_the_same(table, atlas):
    path, blank = f"{atlas}/hexes/0303", shown(name="", gm_text="")
    table.gm.patch(path, {"name": "Barrow", "gm_text": ""}, headers=blank)
    both = table.gm.patch(path, {"name": "", "gm_text": "Wights"}, headers=blank)
    assert (both["name"], both["gm_text"]) == ("Barrow", "Wights")
    assert "is now “Barrow”" in refusal(table.gm.raw("PATCH", path, {"name": "Howe"}, headers=blank))
    assert table.gm.patch(path, {"name": ""})["name"] == ""


def test_what_was_drawn_and_written_outlasts_an_undo_and_is_no_part_of_it(table, atlas):
    table.close()
    stroke = paint(table.gm, atlas, "0101", terrain="hills")
    table.gm.patch(f"{atlas}/hexes/0101", {"name": "Barrow"})
    assert not table.gm.get(f"{table.path}/months/1/undo")["needs_confirm"]

    undo(table)
    assert (terrains(table), known(table, table.gm)["0101"]["name"]) == ({"0101": "hills"}, "Barrow")
    assert table.gm.delete(f"{atlas}/strokes/{stroke['id']}")["changed"] == 1


def test_a_domain_needs_a_hex_that_the_map_has(table):
    home, fix = f"/domains/{table.ashford}", {"hex": "5050", "reason": "A move"}
    assert "has no map" in refusal(table.gm.raw("PATCH", home, fix))
    give_map(table)
    assert "no hex 5050" in refusal(table.gm.raw("PATCH", home, fix))

    assert place(table, table.ashford, "3.5")["hex"] == "0305"
    stale = table.gm.raw("PUT", f"{home}/hex", {"hex": "0101"}, headers=shown(hex=""))
    assert "now stands in hex 0305" in refusal(stale)
    assert table.gm.patch(home, {"siz": 6, "reason": "Growth"})["hex"] == "0305"
    assert "hex" not in place(table, table.ashford, None)


def test_a_removed_map_leaves_nothing_for_the_next_and_play_goes_on(table, atlas):
    place(table, table.ashford, "0505")
    table.gm.patch(f"{atlas}/hexes/0505", {"name": "Barrow", "rumour": "Gold"})
    table.close()
    table.gm.delete(atlas)
    assert "has no map" in refusal(table.sam.raw("GET", atlas))

    give_map(table)
    assert [table.sam.get(atlas)[part] for part in ("hexes", "rumours", "domains")] == [[], [], []]

    table.gm.delete(atlas)
    undo(table)
    table.close()
    assert "hex" not in table.books(table.ashford)


def test_an_archived_campaigns_map_can_only_be_read(table, atlas):
    table.gm.post(f"{table.path}/archive")
    assert "archived" in refusal(
        table.gm.raw("POST", f"{atlas}/reveal", {"hexes": ["0101"], "state": "seen"})
    )
    assert len(known(table, table.gm)) == 400
