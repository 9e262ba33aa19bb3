"""The map's page, for one who has no JavaScript."""

import base64
import re

import pytest

from tests.support.maps import give_map, known, place, reveal
from tests.support.sites import add_site, site


def opened(reader, table, query="", expect=200):
    return reader.open(f"{table.path}/map{query}", expect)


def chart(reader, table, query=""):
    return opened(reader, table, f"/chart.json{query}").reply.json()


def write(table, name, /, **words):
    table.gm.patch(f"{table.path}/map/hexes/{name}", words)


def is_unchanged(reader, screen):
    seen = re.search(r'"X-Seen": "(\w+)"', screen.html)[1]
    return reader.send("GET", str(screen.reply.url), headers={"X-Seen": seen}).status == 204


def test_the_menu_has_the_map_only_once_there_is_one(table, gm, robin):
    def listed():
        return "Map" in [text for _, text in robin.open(f"{table.path}/domains").links]

    assert not listed()
    assert "has no map" in opened(robin, table, expect=404).text
    assert opened(gm, table).path == f"{table.path}/map/new"
    give_map(table)
    assert listed()


def test_a_typed_hex_gets_its_drawing_and_its_panel(mapped, robin):
    write(mapped, "0505", name="Ravenhill", text="A <b>bare</b> top", gm_text="Hollow")
    screen = opened(robin, mapped, "?hex=0505")
    assert "Ravenhill 0505" in screen.text and "A <b>bare</b> top" in screen.text and "SIZ 5" in screen.text
    assert "Hollow" not in screen.html
    drawing = re.search(r'<noscript><img src="([^"]+)"', screen.html)[1].replace("&amp;", "&")
    assert "around=0505" in drawing
    assert mapped.web.send(robin.client, "GET", drawing).headers["content-type"] == "image/png"
    assert "In the lands of Ashford" in opened(robin, mapped, "?hex=0506").text


def test_an_unknown_hex_reads_as_one_that_is_off_the_map(mapped, robin):
    fogged, off = (opened(robin, mapped, f"?hex={name}").text.replace(name, "") for name in ("1818", "4040"))
    assert fogged == off and "Nothing is known of this hex." in off


def test_a_mistyped_hex_is_told_on_the_page(mapped, robin):
    assert "“5” is not a hex" in opened(robin, mapped, "?hex=5").text


@pytest.mark.parametrize(
    ("words", "found"),
    [("0304", "0304"), ("ASH", "0505"), ("ford", "0606"), ("Twin, 0404", "0404"), ("caves", "0504")],
)
def test_a_place_is_found_by_its_number_or_its_name(mapped, gm, words, found):
    write(mapped, "0606", name="Ford")
    add_site(mapped, "Black Caves", "0504")
    assert opened(gm, mapped, f"?find={words}").reply.url.params["hex"] == found


def test_a_player_finds_no_place_that_they_do_not_know(mapped, robin):
    write(mapped, "1818", name="Fogspire")
    add_site(mapped, "Black Caves", "0505")
    for words in ("Fogspire", "Black"):
        assert f"No place on your map is called “{words}”" in opened(robin, mapped, f"?find={words}").text


def test_a_route_is_measured_for_an_army_or_a_party(mapped, gm, robin):
    def told(query, reader=gm):
        return opened(reader, mapped, f"?from=0101&hex=0110{query}").text

    assert "3 days from 0101: 9 hexes, 45 miles. A march is fought at the close at which it leaves." in told(
        ""
    )
    assert "2 days from 0101" in told("&who=party&mounted=true")
    assert "Hex 0101 is not on the map as far as you know it." in told("", robin)


def test_the_chart_holds_only_what_its_reader_knows(mapped, gm, robin):
    mapped.gm.post(f"{mapped.path}/map/paint", {"hexes": ["0505"], "terrain": "hills", "road": True})
    write(mapped, "1818", name="Fogspire", rumour="Gold")
    # At SIZ 5 its lands reach one hex and its watch two.
    known_part, whole = chart(robin, mapped), chart(gm, mapped)
    assert (known_part["origin"], known_part["columns"], known_part["rows"]) == ([3, 3], 5, 5)
    assert sum(map(bool, base64.b64decode(known_part["terrain"]))) == 19
    assert known_part["terrains"][base64.b64decode(known_part["terrain"])[12] - 1]["name"] == "hills"
    assert list(base64.b64decode(known_part["features"])[11:14]) == [4, 9, 4]
    assert [(each["name"], len(each["cells"])) for each in known_part["lands"]] == [("Ashford", 7)]
    assert [(each["kind"], each["hex"]) for each in known_part["stamps"]] == [
        ("domain", [5, 5]),
        ("rumour", [18, 18]),
    ]
    assert (known_part["names"], known_part["unplaced"]) == ([], [])
    assert (whole["columns"], whole["names"]) == (20, [{"hex": [18, 18], "name": "Fogspire"}])
    assert [each["name"] for each in whole["unplaced"]] == ["Saltmarch"]
    assert whole["look"] and chart(gm, mapped, "?look=flat")["look"] is None


def test_a_player_who_knows_nothing_gets_an_empty_map(table, sam):
    give_map(table)
    assert (chart(sam, table)["columns"], chart(sam, table)["stamps"]) == (0, [])
    assert "Nothing is known yet" in opened(sam, table).text


def test_the_page_stirs_only_for_what_its_reader_may_know(mapped, gm, robin):
    players, gms = opened(robin, mapped, "?hex=0505"), opened(gm, mapped, "?hex=0505")
    assert is_unchanged(gm, gms)
    mapped.gm.post(f"{mapped.path}/map/paint", {"hexes": ["1818"], "terrain": "hills"})
    add_site(mapped, "Black Caves", "0505")
    assert is_unchanged(robin, players) and not is_unchanged(gm, gms)
    reveal(mapped, ["1818"])
    assert not is_unchanged(robin, players)


def test_the_tables_screen_has_what_every_player_knows_and_no_way_into_the_gms_pages(mapped, gm, robin, sam):
    write(mapped, "0505", gm_text="Hollow")
    add_site(mapped, "Black Caves", "0505")
    mapped.domain("Mistkeep", hex="1515", hidden=True, player_id=mapped.robin.id)
    assert chart(gm, mapped, "?view_as=table") == chart(sam, mapped) != chart(robin, mapped)
    screen = opened(gm, mapped, "?view_as=table&hex=0505")
    assert "Ashford" in screen.text
    assert not re.search('Hollow|Black Caves|Mistkeep|id="menu"|method="post"', screen.html)
    assert opened(gm, mapped, "?view_as=table&find=0404").reply.url.params["view_as"] == "table"
    assert "Hollow" in opened(gm, mapped, "?hex=0505").text
    opened(sam, mapped, f"?view_as={mapped.robin.id}", expect=403)


def test_a_gm_writes_paints_reveals_and_places_from_the_panel(mapped, gm):
    screen = opened(gm, mapped, "?hex=1212").submit("Save the hex", {"name": "Ford", "text": "Shallow"})
    screen = screen.submit("Paint", {"terrain": "swamp"}).submit("Add a road").submit("Add a river")
    screen = screen.submit("Take back your last stroke").submit("Explored")
    there = known(mapped, mapped.robin)["1212"]
    assert [there[part] for part in ("name", "terrain", "road", "river")] == ["Ford", "swamp", True, False]
    assert "Choose a domain." in screen.submit("Place it").text
    screen = screen.submit("Place it", {"domain_id": mapped.saltmarch})
    assert mapped.books(mapped.saltmarch)["hex"] == "1212"
    assert "Saltmarch is off the map." in screen.submit("Take off").text


def test_two_gms_edits_of_a_hex_are_merged_and_a_clash_keeps_the_typing(mapped, gm):
    first, second = (opened(gm, mapped, "?hex=1212") for _ in range(2))
    write(mapped, "1212", name="Theirs")
    assert "Theirs 1212" in first.submit("Save the hex", {"text": "Shallow"}).text
    clash = second.submit("Save the hex", {"name": "Mine"})
    assert (clash.status, "Name is now “Theirs”" in clash.text) == (409, True)
    assert 'value="Mine"' in clash.html


def test_a_domain_that_has_moved_is_not_taken_off_from_an_old_page(mapped, gm):
    old = opened(gm, mapped, "?hex=0505")
    place(mapped, mapped.ashford, "0909")
    assert old.submit("Take off").status == 409
    assert mapped.books(mapped.ashford)["hex"] == "0909"


def test_a_gm_adds_changes_and_removes_a_terrain(mapped, gm):
    screen = opened(gm, mapped).submit("Add the terrain", {"name": "Ash", "ground": "difficult"})
    mapped.gm.post(f"{mapped.path}/map/paint", {"hexes": ["0101"], "terrain": "ash"})
    screen = screen.submit("Save the terrain", {"name": "Cinders"})
    there = known(mapped, mapped.gm)["0101"]
    assert (there["terrain"], there["ground"]) == ("cinders", "difficult")
    screen.submit("Remove it", {"becomes": "hills"})
    assert known(mapped, mapped.gm)["0101"]["terrain"] == "hills"


def test_a_site_whose_hex_is_gone_waits_to_be_placed(mapped, gm):
    key = add_site(mapped, "Black Caves", "1818")
    mapped.gm.post(f"{mapped.path}/map/paint", {"hexes": ["1818"], "erase": True})
    assert [each["name"] for each in chart(gm, mapped)["unplaced"]] == ["Saltmarch", "Black Caves"]
    token = opened(gm, mapped).value("_token")
    gm.send("POST", f"{mapped.path}/map/sites/{key}/move", data={"_token": token, "hex": "1717"})
    assert site(mapped, key)["hex"] == "1717"


def test_an_archived_campaigns_map_offers_no_change(mapped, gm):
    mapped.gm.post(f"{mapped.path}/archive")
    screen = opened(gm, mapped, "?hex=0505")
    assert "Ashford" in screen.text and not re.search('Save the hex|Take off|id="kit"', screen.html)
