import base64
import json

import pytest
from typer.testing import CliRunner

from api.cli import app
from tests.support.armies import enlist, march
from tests.support.cast import Table
from tests.support.map_files import centre, feature, import_map, label, note, wxx
from tests.support.maps import known, place, reveal
from tests.support.random_campaign import arrive, download
from tests.support.sites import add_site, change_site, record
from tests.support.travel import on_the_road

SHEET = "Hex,Terrain,Road,Name\n0101,forest,yes,Owl Wood\n0102,gloom,,\n0201,mountain,,\n"
GRASS = [["Flat Grassland"] * 9] * 9


def drawn(*lines, columns=9):
    """A Text Mapper file of grass, and more."""
    grass = (f"{column:02}{row:02} grass" for column in range(1, columns + 1) for row in range(1, 10))
    return "\n".join([*grass, *lines])


def sites(table, member=None):
    return {each["name"]: each for each in (member or table.gm).get(f"{table.path}/sites")["items"]}


def site(table, name):
    return table.gm.get(f"{table.path}/sites/{sites(table)[name]['id']}")


def all_that_is_read(table, member):
    paths = ["map", "map.csv", "map.svg", "sites", "sites.csv", "events"]
    paths += [f"sites/{each['id']}" for each in sites(table, member).values()]
    return " ".join(member.raw("GET", f"{table.path}/{each}").text for each in paths)


def test_a_csv_becomes_the_map(table):
    made = import_map(table, SHEET, 201)
    assert made["remarks"] == ["These terrains are not known, and become plains: “gloom”."]
    hexes = known(table, table.gm).values()
    assert [tuple(each[name] for name in ("hex", "terrain", "ground", "road", "name")) for each in hexes] == [
        ("0101", "forest", "rugged", True, "Owl Wood"),
        ("0102", "plains", "clear", False, ""),
        ("0201", "mountains", "difficult", False, ""),
    ]
    assert known(table, table.robin) == {}


def test_a_preview_lists_every_word_has_a_picture_and_changes_nothing(table):
    made = import_map(table, SHEET, 200, preview=True, word="mountain=hills")
    assert [(it["word"], it["reading"], it["known"]) for it in made["words"]] == [
        ("gloom", "plains", False),
        ("forest", "forest", True),
        ("mountain", "hills", True),
    ]
    assert base64.b64decode(made["picture"].partition(",")[2]).startswith(b"\x89PNG")
    table.gm.get(f"{table.path}/map", expect=404)


def test_what_a_word_means_is_remembered_until_it_is_taken_back(table):
    import_map(table, SHEET, word=["Gloom=swamp", "mountain=new impassable"])
    assert import_map(table, SHEET)["remarks"] == []
    hexes = known(table, table.gm)
    assert (hexes["0102"]["terrain"], hexes["0201"]["terrain"], hexes["0201"]["ground"]) == (
        "swamp",
        "mountain",
        "none",
    )
    import_map(table, SHEET, word="gloom=")
    assert import_map(table, SHEET)["terrains"] == {"plains": 1, "forest": 1, "mountain": 1}


@pytest.mark.parametrize(
    ("word", "cause"),
    [("gloom", "equals sign"), ("glom=swamp", "no word “glom”"), ("gloom=lair", "Choose from: plains")],
)
def test_a_choice_that_fits_nothing_is_refused(table, word, cause):
    assert cause in import_map(table, SHEET, 422, word=word)["detail"]


def test_a_refused_file_leaves_the_old_map(table):
    import_map(table, SHEET)
    before = known(table, table.gm)
    assert "cut off" in import_map(table, wxx(GRASS)[:-20], 422)["detail"]
    assert known(table, table.gm) == before


def test_our_own_csv_reads_back_whole(table):
    import_map(table, wxx([["Hills", "Ash", "Hills"], ["Blank"] * 3], orientation="ROWS", release=2017))
    path = f"{table.path}/map"
    table.gm.post(f"{path}/terrains", {"name": "=salt marsh", "ground": "clear", "colour": "#123456"})
    table.gm.post(f"{path}/paint", {"hexes": ["0102"], "terrain": "=salt marsh", "road": True, "river": True})
    words = {"name": "-Ö, “x”", "text": 'A "b"\n\nc', "gm_text": "=1+1", "rumour": "0101 gold"}
    table.gm.patch(f"{path}/hexes/0203", words)
    exported, other = table.gm.raw("GET", f"{path}.csv").content, Table(table.web)
    assert import_map(other, exported)["remarks"] == []
    assert other.gm.raw("GET", f"{other.path}/map.csv").content == exported
    again = import_map(table, exported)
    assert (again["changes"], again["warnings"]) == (["No hex changes its terrain."], [])


def test_importing_again_keeps_domains_sites_texts_and_what_players_know(table):
    import_map(table, drawn('0505 tower "Spire"', '0606 cave "Hole"', '0707 village "Wick"'))
    place(table, table.ashford, "0202")
    reveal(table, ["0505", "0909"])
    table.gm.patch(f"{table.path}/sites/{sites(table)['Hole']['id']}", {"name": "Pit", "hex": "0101"})
    table.gm.patch(f"{table.path}/map/hexes/0909", {"name": "Ours", "gm_text": "Mine"})
    before, ids = known(table, table.robin), {each["id"] for each in sites(table).values()}
    newer = drawn('0505 ruined-tower "Spire"', '0606 cave "Hole"', '0808 village "Wick"', "0909 hill shrine")
    made = import_map(table, newer)
    assert [each["name"] for each in made["sites"]] == ["Shrine"]
    assert {each["id"] for name, each in sites(table).items() if name != "Shrine"} == ids
    assert "Wick in 0707, not 0808" in " ".join(made["remarks"])
    before["0909"] |= {"terrain": "hills", "ground": "rugged"}
    assert known(table, table.robin) == before
    assert (table.books(table.ashford)["hex"], known(table, table.gm)["0909"]["gm_text"]) == ("0202", "Mine")
    assert import_map(table, newer)["sites"] == []


def names(table):
    return {at: it["name"] for at, it in known(table, table.gm).items() if it["name"]}


def test_a_removed_site_is_not_made_again_until_the_map_has_been_removed(table):
    file = drawn('0505 cave "Wyrmhole"', '0606 tower "Spire"')
    import_map(table, file)
    table.gm.delete(f"{table.path}/sites/{sites(table)['Wyrmhole']['id']}")
    table.gm.patch(f"{table.path}/map/hexes/0505", {"name": ""})
    made = import_map(table, file)
    assert made["remarks"] == ["These sites were removed, and are not made again: Wyrmhole in 0505."]
    assert (list(sites(table)), names(table)) == (["Spire"], {"0606": "Spire"})
    table.gm.delete(f"{table.path}/map")
    assert sites(table) == {}
    assert len(import_map(table, file)["sites"]) == 2


def test_what_a_wrong_file_left_is_removed_when_asked_unless_it_has_been_touched(table):
    wrong = ('0101 cave "Hole"', '0202 tower "Spire"', '0305 ruin "Walls"', '0404 "Heath"', '0505 "Moor"')
    import_map(table, drawn(*wrong, '0606 town "Wick"', '0707 cave "Pit"'))
    add_site(table, "Mine", "0909")
    change_site(table, sites(table)["Spire"]["id"], hoard=5)
    record(table, sites=[{"site_id": sites(table)["Walls"]["id"], "state": "cleared"}])
    table.gm.patch(f"{table.path}/map/hexes/0505", {"name": "Our Moor"})
    right, wick = drawn('0606 town "Wick"', '0707 cave "Grotto"'), sites(table)["Wick"]["id"]

    assert import_map(table, right, dry_run=True)["left_over"] == len(
        ["Hole", "0101", "0202", "0305", "0404"]
    )
    assert import_map(table, right, remove_left_over=True)["warnings"] == [
        "These sites of earlier files are removed: Hole in 0101; Pit in 0707.",
        "These hexes lose the names and texts of earlier files: 0101; 0202; 0305; 0404.",
    ]
    assert (list(sites(table)), sites(table)["Wick"]["id"]) == (
        ["Grotto", "Mine", "Spire", "Walls", "Wick"],
        wick,
    )
    assert names(table) == {"0505": "Our Moor", "0606": "Wick", "0707": "Grotto"}


def test_a_sheet_of_the_map_removes_nothing_unasked_and_makes_no_text_a_files(table):
    import_map(table, drawn('0101 cave "Hole"'))
    table.gm.patch(f"{table.path}/map/hexes/0505", {"name": "Ours"})
    import_map(table, table.gm.raw("GET", f"{table.path}/map.csv").content)
    assert list(sites(table)) == ["Hole"]
    import_map(table, drawn(), remove_left_over=True)
    assert (sites(table), names(table)) == ({}, {"0505": "Ours"})


def test_a_site_that_the_file_now_keeps_secret_is_no_longer_a_rumour(table):
    import_map(table, secrets(False))
    for state in ("rumoured", "found"):
        change_site(table, sites(table)["Wyrmhole"]["id"], state=state)
    import_map(table, secrets(True))
    assert sites(table, table.robin) == {}


def test_a_site_that_is_kept_secret_does_not_name_its_hex_at_the_next_import(table):
    import_map(table, drawn('0505 cave "Wyrmhole"'), secret_sites=True)
    import_map(table, drawn('0505 cave "Wyrmhole"'))
    reveal(table, ["0505"])
    assert "Wyrmhole" not in all_that_is_read(table, table.robin)


def test_a_named_place_is_not_taken_for_another_that_the_gm_made_in_its_hex(table):
    import_map(table, drawn())
    for name, at in (("Cellar", "0505"), ("Grotto", "0606")):
        table.gm.post(f"{table.path}/sites", {"name": name, "kind": "dungeon", "hex": at})
    made = import_map(table, drawn('0505 cave "Wyrmhole"', "0606 cave"))
    assert [each["name"] for each in made["sites"]] == ["Wyrmhole"]


def test_the_preview_names_a_march_whose_way_is_cut(table):
    on_the_road(table)
    march(table.robin, table.ashford, "raid", table.saltmarch, enlist(table, table.ashford, 9))
    warnings = import_map(table, drawn(), dry_run=True)["warnings"]
    assert "The ways of these domains’ marches are cut: Ashford." in warnings


def test_an_archive_carries_what_the_next_import_needs(table):
    file = drawn('0505 tower "Spire"', "0606 cave")
    import_map(table, f'{file}\n0707 ruin "Walls"', word="grass=farmland")
    change_site(table, sites(table)["Spire"]["id"], name="Stump", hex="0101")
    table.gm.delete(f"{table.path}/sites/{sites(table)['Cave']['id']}")
    gm, path = arrive(table.host, download(table))
    again = gm.post(f"{path}/map/import", content=file.encode())
    assert (again["sites"], again["terrains"], again["left_over"]) == ([], {"farmland": 81}, 2)
    assert "/sites/" in gm.post(f"{path}/lore", {"name": "Bats", "public": "[[Spire]]"})["public"]["html"]


def test_a_town_that_is_a_domain_gets_no_site(table):
    assert import_map(table, drawn('0101 town "Ashford"'))["sites"] == []


def test_the_preview_says_what_would_fall_off_the_map_or_into_water(table):
    import_map(table, drawn('0901 tower "Spire"', '0303 cave "Hole"'))
    place(table, table.ashford, "0202")
    place(table, table.saltmarch, "0909")
    made = import_map(table, drawn("0202 lake", '0303 sea "Deep"', columns=8), dry_run=True)
    assert made["warnings"] == [
        "These hexes get another name: 0303 from Hole to Deep.",
        "These domains are in water, which nobody can enter: Ashford in 0202.",
        "These domains are off the map, until you move them: Saltmarch in 0909.",
        "These sites are in water, which nobody can enter: Hole in 0303.",
        "These sites are off the map, until you move them: Spire in 0901.",
        "The texts of these hexes are out of sight, until a map has them again: 0901.",
    ]
    assert {"Hexes that go: 9.", "Hexes with another terrain: 2."} <= set(made["changes"])
    import_map(table, drawn("0202 lake", columns=8))
    table.close()
    assert table.month == 2


def secrets(gm_only):
    return wxx(
        GRASS,
        feature(centre(1, 1), "Dungeon", "Wyrmhole", gm_only=gm_only, uuid="a"),
        feature(centre(2, 2), "Tower", "Lichspire", secret_label=gm_only, uuid="b"),
        label(centre(3, 3), "Ambush", gm_only),
        note(centre(2, 2), "Cellar", "Bones", gm_only, parent="b"),
        note(centre(4, 4), "Cache", "Rubies", gm_only),
    )


@pytest.mark.parametrize("public_at_first", [False, True])
def test_what_is_gm_only_reaches_no_player(table, public_at_first):
    if public_at_first:
        import_map(table, secrets(False))
    import_map(table, secrets(True))
    reveal(table, known(table, table.gm))
    words = ["Wyrmhole", "Lichspire", "Ambush", "Bones", "Rubies"]
    assert [each for each in words if each in all_that_is_read(table, table.gm)] == words
    assert [each for each in words if each in all_that_is_read(table, table.robin)] == []
    assert list(sites(table, table.robin)) == ["Tower"]


def test_a_site_that_players_have_found_is_not_hidden_again(table):
    import_map(table, secrets(False))
    reveal(table, ["0101"])
    import_map(table, secrets(True))
    assert list(sites(table, table.robin)) == ["Wyrmhole"]


def test_a_files_notes_join_the_gms_own_once(table):
    import_map(table, secrets(True))
    table.gm.patch(f"{table.path}/map/hexes/0404", {"gm_text": "Mine"})
    for _ in range(2):
        import_map(table, secrets(True))
    assert known(table, table.gm)["0404"]["gm_text"] == "Mine\n\nCache\nRubies"
    assert site(table, "Tower")["gm_text"] == "Lichspire\n\nCellar\nBones"


def test_a_gm_only_terrain_is_left_to_the_fog_unless_players_see_the_hex(table):
    import_map(table, wxx([["Hills", "Hills"]]))
    reveal(table, ["0101"], "seen")
    import_map(table, wxx([["Flat Swamp*", "Flat Swamp*"]]))
    hexes = known(table, table.gm)
    assert [each["terrain"] for each in hexes.values()] == ["hills", "swamp"]
    assert hexes["0101"]["gm_text"] == "GM-only terrain: swamp."


def test_with_no_fog_a_gm_only_terrain_is_withheld(web):
    table = Table(web, house_rules={"fog": "off"})
    import_map(table, wxx([["Flat Swamp*", "Hills"]]))
    assert [each["terrain"] for each in known(table, table.robin).values()] == ["plains", "hills"]


def test_only_what_was_previewed_replaces_only_the_map_that_was_there(table):
    import_map(table, drawn())
    shown = {
        "Margrave-Shown": json.dumps({"fingerprint": import_map(table, SHEET, dry_run=True)["fingerprint"]})
    }
    import_map(table, SHEET + "0202,hills\n", 409, shown)
    import_map(table, SHEET, 201, shown)
    import_map(table, SHEET, 409, shown)


def test_a_repeated_request_makes_one_map(table):
    first, second = (table.gm.post(f"{table.path}/map/generate", {}, key="once") for _ in range(2))
    assert first == second


def test_an_undo_keeps_an_imported_map(table):
    table.close()
    import_map(table, drawn('0505 tower "Spire"'), word="grass=farmland")
    table.gm.post(f"{table.path}/months/1/undo", {"reason": "A slip"})
    again = import_map(table, drawn('0505 tower "Spire"'), dry_run=True)
    assert (again["sites"], again["changes"]) == ([], ["No hex changes its terrain."])


def test_a_seed_gives_its_map_again_and_only_gms_read_it(table):
    made = table.gm.post(f"{table.path}/map/generate", {"columns": 12, "rows": 10, "shape": "island"})
    other = Table(table.web, map={"seed": made["seed"], "columns": 12, "rows": 10, "shape": "island"})
    assert len(known(table, table.gm)) == 120
    assert known(other, other.gm) == known(table, table.gm)
    assert [made["seed"] in all_that_is_read(table, each) for each in (table.gm, table.robin)] == [
        True,
        False,
    ]


def test_a_blank_map_is_all_of_one_terrain(table):
    new = {"columns": 3, "rows": 2, "terrain": "Water", "orientation": "pointy"}
    assert table.gm.post(f"{table.path}/map/blank", new)["terrains"] == {"water": 6}
    too_large = table.gm.post(f"{table.path}/map/blank", {"columns": 501, "rows": 500}, expect=422)
    assert "250,000 hexes" in too_large["detail"]


def test_the_commands_import_and_export(table, server, tmp_path):
    url = server.database.engine.url.render_as_string(hide_password=False)
    runner = CliRunner(env={"MARGRAVE_DATABASE_URL": url, "XDG_DATA_HOME": str(tmp_path)})
    command = ["import-map", table.id, "-", "--word", "gloom=swamp"]
    shown = runner.invoke(app, [*command, "--dry-run"], input=SHEET).output
    assert ("gloom × 1: swamp" in shown, "Nothing is changed" in shown) == (True, True)
    assert runner.invoke(app, command, input=SHEET).output.endswith("2 by 2, with 0 new sites.\n")
    exported = runner.invoke(app, ["export-map", table.id]).stdout_bytes
    assert exported == table.gm.raw("GET", f"{table.path}/map.csv").content
