import re

import pytest

from domains.services.accounts.links import host_link
from tests.support.map_files import import_map
from tests.support.maps import known, place
from tests.support.reader import Reader

VALE = '0101 forest "<b>Owl</b> Wood"\n0102 gloom\n0201 hill tower "<i>Spire</i>"\n0202 sea\n'


def upload(data=VALE):
    return {"file": ("vale.txt", data)}


def test_a_gm_is_offered_a_map_tries_another_and_uses_it(table, gm):
    page = gm.open(f"{table.path}/settings").follow("Begin a map")
    other = page.submit("Another map", {"columns": "10", "rows": "9"})
    assert other.value("seed") != page.value("seed")
    assert "The map is ready" in other.submit("Use this map").text
    assert len(known(table, table.gm)) == 90


def test_settings_that_were_not_previewed_are_shown_first(table, gm):
    page = gm.open(f"{table.path}/map/new").submit("Use this map", {"columns": "10"})
    assert (page.status, "10 by 24" in page.text) == (409, True)
    page.submit("Use this map")
    assert len(known(table, table.gm)) == 240


def test_a_size_past_the_limit_keeps_the_typing(table, gm):
    page = gm.open(f"{table.path}/map/new").submit("Show these settings", {"columns": "900", "rows": "900"})
    assert (page.status, "250,000 hexes" in page.text, page.html.count('value="900"')) == (422, True, 2)


def test_a_blank_map_replaces_another_after_its_warnings(table, gm):
    import_map(table, VALE)
    place(table, table.ashford, "0101")
    page = gm.open(f"{table.path}/map/new").submit("Preview a blank map", {"terrain": "water"})
    assert "Ashford in 0101" in page.text
    page.submit("Replace the map with this")
    assert known(table, table.gm)["0101"]["terrain"] == "water"


def test_a_file_is_previewed_its_words_assigned_and_then_imported(table, gm):
    page = gm.open(f"{table.path}/map/import").submit("Preview", files=upload())
    assert ("passed over: “gloom”" in page.text, "<i>Spire</i>" in page.text) == (True, True)
    changed = page.submit("Import the map", {"word": "gloom=swamp"}, files=upload())
    assert (changed.status, "differs from the last preview" in changed.text) == (409, True)
    assert "with 1 new site" in changed.submit("Import the map", files=upload()).text
    assert known(table, table.gm)["0102"]["terrain"] == "swamp"


def test_the_preview_offers_to_remove_what_a_wrong_file_left(table, gm):
    import_map(table, VALE)
    right, tick = upload("0101 forest\n0201 hill"), {"read.remove_left_over": "true"}
    page = gm.open(f"{table.path}/map/import")
    assert re.search(r'aria-current="page"[^>]*>\s*New map', page.html)
    page = page.submit("Preview", files=right).submit("Preview with these choices", tick, files=right)
    assert "are removed: <i>Spire</i> in 0201" in page.text
    page.submit("Import and replace the map", files=right)
    assert table.gm.get(f"{table.path}/sites")["items"] == []


def test_a_bad_file_is_refused_on_the_page(table, gm):
    page = gm.open(f"{table.path}/map/import").submit("Preview", files=upload("Hello"))
    assert (page.status, "No hex is found" in page.text) == (422, True)


def test_a_map_is_removed_unless_another_gm_has_changed_it(table, gm):
    import_map(table, VALE)
    page = gm.open(f"{table.path}/map/new")
    import_map(table, VALE + "0301 hill")
    page = page.submit("Remove the map")
    assert page.status == 409
    assert "The map is removed" in page.submit("Remove the map").text
    table.gm.get(f"{table.path}/map", expect=404)


def test_an_archived_campaign_gets_no_map(table, gm):
    table.gm.post(f"{table.path}/archive")
    for page in ("new", "import"):
        assert "Nothing can be changed" in gm.open(f"{table.path}/map/{page}").text
    import_map(table, VALE, 409)


@pytest.mark.parametrize(("ticked", "offer"), [("true", "Replace the map"), ("false", "Begin a map")])
def test_a_new_campaign_can_begin_with_a_generated_map(web, server, ticked, offer):
    host = Reader(web)
    host.open(host_link(server).path).submit("Sign in")
    page = host.open("/new-campaign").submit("Create the campaign", {"name": "Fens", "with_map": ticked})
    assert offer in host.open(page.path.replace("/players", "/settings")).text
