"""The limits of the map, the event table and outcomes, and a frontier campaign at the limits of time."""

import gzip
import itertools

import pytest
from PIL import Image

from tests.limits.test_sizes import MB, assert_refused, packing_to, roster, unpacking_to, workbook
from tests.support.armies import enlist, march
from tests.support.cast import Table
from tests.support.draws import FLOOD, add_draw
from tests.support.event_table import events, sheet
from tests.support.frontier import assert_the_frontier_has_lived, open_the_frontier
from tests.support.map_files import wxx, wxx_xml
from tests.support.map_pictures import fit, opened, pins, saved, tile
from tests.support.maps import place, reveal
from tests.support.post import petition
from tests.support.random_campaign import arrive, download
from tests.support.sites import outing

SIDE = 500
OMEN = {"title": "An omen", "text": "It comes."}


@pytest.fixture
def live(capped):
    return Table(capped, preset="frontier")


def upload(table, what, file):
    return table.gm.raw("POST", f"{table.path}/{what}/import", content=file)


def hexes(count):
    """Column by column."""
    return (divmod(number, SIDE) for number in range(count))


def map_sheet(count):
    return "Column,Row,Terrain\n" + "".join(f"{x + 1},{y + 1},plains\n" for x, y in hexes(count))


def text_mapper(count):
    return "".join(f"{x + 1:02}.{y + 1:02} plains\n" for x, y in hexes(count))


def worldographer(count):
    """It holds only rectangles."""
    return wxx([["Farmland"] * SIDE] * -(-count // SIDE))


@pytest.mark.parametrize("file", [map_sheet, text_mapper, worldographer])
def test_a_maps_file_may_have_250_000_hexes(live, file):
    assert_refused(upload(live, "map", file(250_001)), "250,000")
    upload(live, "map", file(250_000)).raise_for_status()
    assert live.gm.get(f"{live.path}/map/hexes/500.500")["hex"] == "500.500"


def test_a_map_of_250_000_hexes_is_drawn_crossed_closed_and_carried(live):
    atlas, gm, size = f"{live.path}/map", live.gm, {"columns": SIDE, "rows": SIDE}
    for making in ("generate", "blank"):
        assert_refused(gm.raw("POST", f"{atlas}/{making}", size | {"rows": SIDE + 1}), "250,000")
        gm.post(f"{atlas}/{making}", size)
    one_more = {"hexes": ["501.01"], "terrain": "plains", "extend": True}
    assert_refused(gm.raw("POST", f"{atlas}/paint", one_more), "250,000")
    reveal(live, (f"{x + 1:02}.{y + 1:02}" for x, y in hexes(80_000)))
    place(live, live.ashford, "0101")
    place(live, live.saltmarch, "500.500")
    assert march(gm, live.ashford, "raid", live.saltmarch, enlist(live, live.ashford, 50))["travel"] > 1
    live.close()
    assert len(gm.get(atlas)["hexes"]) == 250_000
    for member, kind in itertools.product((gm, live.robin), ("csv", "svg", "png")):
        member.raw("GET", f"{atlas}.{kind}").raise_for_status()
    copy, path = arrive(live.host, download(live))
    copy.post(f"{path}/months/2/close")


def padded_to(size, xml):
    """Spaces between its tags bring it to this size when it is unpacked."""
    head, tail = xml.encode().replace(b"utf-16", b"utf-8").split(b"<informations>")
    spare, block = size - len(head + b"<informations>" + tail), b"<a/>".ljust(MB)
    blocks, rest = divmod(spare, MB)
    return gzip.compress(head + block * blocks + b" " * rest + b"<informations>" + tail, 1)


def test_a_worldographer_file_may_be_200_mb_unpacked(live):
    over, under = (padded_to(200 * MB + extra, wxx_xml([["Farmland"] * 3] * 3)) for extra in (1, 0))
    assert_refused(upload(live, "map", over), "200 MB", 413)
    upload(live, "map", under).raise_for_status()


@pytest.mark.parametrize(("padded", "size"), [(packing_to, 20), (unpacking_to, 200)])
@pytest.mark.parametrize(
    ("what", "rows"),
    [("map", [["Hex", "Terrain"], ["0101", "hills"]]), ("event-table", [["Title", "Text"], ["Fog", "Grey"]])],
    ids=["map", "event table"],
)
def test_a_workbook_may_be_20_mb_and_200_unpacked(live, what, rows, padded, size):
    over, under = (padded(size * MB + extra, workbook(rows)) for extra in (1, 0))
    assert_refused(upload(live, what, over), f" {size} MB", 413)
    upload(live, what, under).raise_for_status()


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("JPEG", "RGB"), ("WEBP", "RGB")])
def test_a_picture_may_have_20_mb_and_25_million_pixels(live, kind, mode):
    over, under = (
        saved(Image.new(mode, (width, 5_000), "tan"), kind, compress_level=1, method=0)
        for width in (5_001, 5_000)
    )
    assert_refused(upload(live, "map/picture", over), "25 million pixels", 413)
    assert_refused(upload(live, "map/picture", under.ljust(20 * MB + 1)), "20 MB", 413)
    upload(live, "map/picture", under.ljust(20 * MB)).raise_for_status()
    fit(live, pins(side=100), new_map=True)
    place(live, live.ashford, "0303")
    opened(tile(live, live.robin))
    opened(live.robin.raw("GET", f"{live.path}/map.png"))


def test_an_event_table_has_2_000_rows(live):
    rows = [{"Title": f"Omen {n}", "Text": "It comes.", "Outcomes": "money 1"} for n in range(2_001)]
    assert_refused(upload(live, "event-table", sheet(*rows)), "2,000")
    upload(live, "event-table", sheet(*rows[:1_999])).raise_for_status()
    add = f"{live.path}/event-table/events"
    live.gm.post(add, OMEN)
    assert_refused(live.gm.raw("POST", add, OMEN | {"title": "One too many"}), "2,000")
    assert_refused(live.gm.raw("POST", f"{live.path}/event-table/restore", {}), "2,000")
    written = live.gm.raw("GET", f"{live.path}/event-table.csv").content
    upload(live, "event-table", written).raise_for_status()
    assert len(live.gm.csv(f"{live.path}/event-table.csv")) == 2_000
    add_draw(live, live.ashford, None)
    live.close()


def test_a_table_of_far_more_events_is_not_read_to_its_end(live):
    rows = "".join(f"Omen {n},Soon\n" for n in range(1_000_000))
    assert_refused(upload(live, "event-table", f"Title,Text\n{rows}"), "2,000")


def in_a_roll(count):
    """The roll is one of them. On any face, each of the others gives a shilling."""
    return [{"roll": {"results": {"1-6": [{"money": 1}] * (count - 1)}}}]


def as_a_table_event(table, count):
    reply = table.gm.raw("POST", f"{table.path}/event-table/events", OMEN | {"outcomes": in_a_roll(count)})
    if reply.is_success:
        add_draw(table, table.ashford, reply.json()["event"]["key"])
    return reply


def in_a_tables_file(table, count):
    cell = f"roll d6 (1-6: {'; '.join(['money 1'] * (count - 1))})"
    reply = upload(table, "event-table", sheet({"Title": "An omen", "Text": "It comes.", "Outcomes": cell}))
    if reply.is_success:
        add_draw(table, table.ashford, *events(table))
    return reply


def as_a_draw(table, count):
    draw = add_draw(table, table.ashford, None)
    reply = table.gm.raw("PUT", draw, FLOOD | {"outcomes": in_a_roll(count)})
    if not reply.is_success:
        table.gm.delete(draw)
    return reply


def at_once(table, count):
    return table.gm.raw("POST", f"/domains/{table.ashford}/outcomes", {"outcomes": in_a_roll(count)})


def in_an_answer(table, count):
    return table.gm.raw("POST", f"{petition(table)}/answer", {"text": "Yes", "outcomes": in_a_roll(count)})


def as_a_scheduled_event(table, count):
    event = {"month": 1, "domain_id": table.ashford, "outcomes": in_a_roll(count)}
    return table.gm.raw("POST", f"{table.path}/scheduled", event)


def on_a_clock(table, count):
    clock = {"name": "Doom", "segments": 2, "filled": 1, "pace": 6, "domain_id": table.ashford}
    return table.gm.raw("POST", f"{table.path}/clocks", clock | {"outcomes": in_a_roll(count)})


@pytest.mark.parametrize(
    "ask",
    [as_a_table_event, in_a_tables_file, as_a_draw, at_once, in_an_answer, as_a_scheduled_event, on_a_clock],
)
def test_an_event_has_50_outcomes_with_those_in_its_rolls(capped, ask):
    """By the book, so that no other event befalls the domain."""
    table = Table(capped)
    assert_refused(ask(table, 51), "50")
    ask(table, 50).raise_for_status()
    table.order(table.ashford, "prosperity")
    table.close()
    assert table.books(table.ashford)["treasury"] == 5_049


def test_a_frontier_campaign_skips_120_months(live):
    ids = [live.ashford, live.saltmarch, *(live.domain(f"March {n}") for n in range(10))]
    open_the_frontier(live, ids)
    skip = {"stop_at_trouble": False}
    assert_refused(live.gm.raw("POST", f"{live.path}/skips", skip | {"months": 121}), "120")
    live.gm.post(f"{live.path}/skips", skip | {"months": 120})
    assert_the_frontier_has_lived(live, 120)
    live.assert_ledgers_balance()


@pytest.mark.parametrize("steward", ["wealth", "growth"])
def test_a_stewards_forecast_looks_600_months_ahead(live, steward):
    live.robin.put(f"/domains/{live.ashford}/plan", {"steward": steward})
    path = f"/domains/{live.ashford}/forecast?months="
    assert_refused(live.robin.raw("GET", f"{path}601"), "600")
    assert live.robin.get(f"{path}600")["months"] == 600


def test_a_frontier_campaign_of_50_000_domains_closes(live):
    assert live.gm.post(f"{live.path}/domains/import", content=roster(49_998))["created"] == 49_998
    for _ in range(2):
        live.close()
    assert live.gm.get(f"{live.path}/desk")["items"]


def to_and_fro(count):
    return [("0101", "0102")[step % 2] for step in range(count)]


def rolls_within_rolls(depth):
    return [{"roll": {"results": {"1-6": rolls_within_rolls(depth - 1)}}}] if depth else [{"money": 1}]


#: The limit, the address in the campaign, and a body that asks for so many.
FIGURES = {
    "a site's name": (120, "sites", lambda n: {"name": "🏰" * n, "kind": "ruin", "hex": "0101"}),
    "a text of lore": (20_000, "lore", lambda n: {"name": "The Sun", "public": "🏰" * n}),
    "an event's text": (2_000, "event-table/events", lambda n: OMEN | {"text": "x" * n}),
    "rolls within rolls": (4, "event-table/events", lambda n: OMEN | {"outcomes": rolls_within_rolls(n)}),
    "months between strikes": (1_200, "scheduled", lambda n: {"month": 1, "text": "A fair", "every": n}),
    "an expedition's way": (1_000, "expeditions", lambda n: outing(way=to_and_fro(n))),
    "an expedition's loot": (50, "expeditions", lambda n: outing(loot=[{"what": "A ring"}] * n)),
    "an expedition's report": (20_000, "expeditions", lambda n: outing(report="🏰" * n)),
    "a measured way": (2_000, "map/measure", lambda n: {"hexes": to_and_fro(n)}),
}


@pytest.mark.parametrize("what", FIGURES)
def test_a_figure_may_meet_its_limit_and_not_pass_it(live, what):
    limit, address, body = FIGURES[what]
    live.gm.post(f"{live.path}/map/blank", {"columns": 8, "rows": 8})
    assert_refused(live.gm.raw("POST", f"{live.path}/{address}", body(limit + 1)), f"{limit:,}")
    live.gm.post(f"{live.path}/{address}", body(limit))
    live.close()


@pytest.mark.parametrize("kind", ["petitions", "letters"])
def test_a_petition_or_a_letter_has_20_000_characters(live, kind):
    path, to = f"/domains/{live.ashford}/{kind}", {"to": live.saltmarch} if kind == "letters" else {}
    assert_refused(live.robin.raw("POST", path, to | {"text": "🏰" * 20_001}), "20,000")
    live.robin.post(path, to | {"text": "🏰" * 20_000})
