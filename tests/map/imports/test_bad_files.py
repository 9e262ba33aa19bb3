import contextlib
import gzip
import socket
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.rules.base.fields import Label, Note
from domains.rules.base.legible import require_legible
from domains.rules.base.refusal import Illegal
from domains.services.core.problems import TooLarge
from domains.services.core.schemas import Request
from tests.support.map_files import centre, draft, feature, label, note, packed, path, wxx, wxx_xml
from tests.support.rosters import workbook

LAND = [["Hills", "Water Sea*"], ["Blank", "Hills"]]
THINGS = (
    feature(centre(1, 1), "Town", "Here", uuid="a"),
    label(centre(2, 1), "There"),
    note(centre(1, 1), "Bells", "<p>Loud</p>", False, parent="a"),
    path([centre(1, 1), centre(2, 2)], "road"),
)
XML = wxx_xml(LAND, *THINGS)
LAUGHS = '<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]><map>&b;</map>'
ELSEWHERE = '<!DOCTYPE map [<!ENTITY a SYSTEM "https://maps.invalid/a">]><map>&a;</map>'


def repeated(start, piece, megabytes):
    """A gzip may be several, end to end."""
    return gzip.compress(start) + gzip.compress(piece * (1_000_000 // len(piece))) * megabytes


BAD = {
    "empty": (lambda: b"", "is empty"),
    "too large": (lambda: bytes(20_000_001), "at most 20 MB"),
    "a picture": (lambda: b"\x89PNG\r\n", "This is a picture"),
    "not Unicode": (lambda: '0101 hill "Höhe"'.encode("cp1252"), "not UTF-8"),
    "prose": (lambda: "Dear all,\nwe meet on Friday.", "No hex is found"),
    "a huge line": (lambda: "0101 hill\n0102 " + "x " * 60_000, "line 2 has 120,005"),
    "too many lines": (lambda: "0101 hill" + "\n" * 1_000_001, "1,000,000 lines"),
    "too many words": (lambda: "".join(f"{n}.01 w{n}\n" for n in range(1001)), "1,000 different words"),
    "a crowded hex": (lambda: "0101 " + "hill " * 21, "20 words and labels"),
    "hexes far apart": (lambda: "0101 hill\n9000.9000 hill", "spread over 9,000 columns"),
    "a huge number": (lambda: "99999999.01 hill", "numbered from 0 to 9,999"),
    "an endless road": (lambda: "0101 hill\n01.01-99999999.01 road", "In line 2: A map’s lines may pass"),
    "a cut-off label": (lambda: '0101 hill\n0102 hill "The Hi', "In line 2: .* cut off"),
    "a gzip that unpacks huge": (lambda: repeated(b"<map>", b" ", 201), "at most 200 MB"),
    "a cut-off gzip": (lambda: packed(XML)[:-30], "cut off"),
    "a damaged gzip": (lambda: packed(XML)[:-8] + bytes(8), "damaged"),
    "cut-off XML": (lambda: packed(XML[:-40]), "cut off"),
    "broken XML": (lambda: packed(XML.replace("</tiles>", "</tile>")), "damaged in line 14"),
    "entities": (lambda: packed(LAUGHS), "entities"),
    "an outside entity": (lambda: ELSEWHERE, "entities"),
    "an odd encoding": (lambda: "<?xml version='1.0' encoding='runes'?><map/>", "encoding"),
    "a huge tag": (lambda: repeated(b'<map a="', b"x", 50), "One tag"),
    "a huge text": (lambda: repeated(b"<map><terrainmap>", b"x", 50), "characters in one place"),
    "deep XML": (lambda: repeated(b"<map>", b"<a>", 50), "nested too deeply"),
    "a drawing": (lambda: "<?xml version='1.0'?><svg/>", "import the text"),
    "no tiles": (lambda: "<map/>", "no hexes"),
    "too many hexes": (lambda: packed(XML.replace('Wide="2"', 'Wide="125001"')), "250,000 hexes"),
    "a missing column": (lambda: packed(XML.replace('Wide="2"', 'Wide="3"')), "2 of its 3 columns"),
    "a short column": (lambda: packed(XML.replace('High="2"', 'High="3"')), "column 1 does not fit"),
    "squares": (lambda: wxx(LAND, orientation="SQUARE"), "Only a map of hexes"),
    "no number": (lambda: wxx(LAND, label(("nan", 1), "Lost")), "placed at x = “nan”"),
    "a cut-off workbook": (lambda: workbook(Hexes=[["Hex", "Terrain"]])[:-50], "damaged"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_with_its_cause_in_little_memory(name):
    make, cause = BAD[name]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises((Illegal, TooLarge), match=cause):
            draft(data)
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()


def test_no_address_in_a_file_is_looked_up(monkeypatch):
    asked = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *where, **_: asked.append(where) or [])
    made = draft("include https://maps.invalid/more.txt\nurl https://maps.invalid/%s\n0101 hill")
    assert (made.grid.count, asked) == (1, [])


class Typed(Request):
    name: Label
    text: Note
    gm_text: Note


def read_or_refuse(data):
    """Whatever is read is a map, with only such texts as a GM could have typed."""
    with contextlib.suppress(Illegal, TooLarge):
        made = draft(data)
        assert made.grid.count > 0
        assert all(place in made.grid for place in (*made.texts, *(each.hex for each in made.sites)))
        assert all(each.name for each in made.sites)
        require_legible([each.word for each in made.words])
        for each in (*made.texts.values(), *made.sites):
            Typed(name=each.name, text=each.text, gm_text=each.gm_text)


PIECES = [
    "0101",
    "-01",
    "100.05",
    "-",
    ".",
    '"',
    " ",
    "\n",
    ",",
    "\t",
    "#",
    "<",
    ">",
    "&#0;",
    "1e999",
    "9" * 12,
]
PIECES += ["keep", "road", "yes", "\x00", "\u202e", "\u202a", "\u200b", "²", "٣", "=", "/", "x" * 130]
EDITS = st.lists(
    st.tuples(st.integers(0, 10**6), st.integers(0, 8), st.sampled_from(PIECES) | st.text(max_size=4)),
    max_size=4,
)
SAMPLES = {
    "Text Mapper": '0101 hill keep "Top" 20\n-0102 sea name="Bay"\n01.03 swamp\n0101-0103 river\n',
    "sheet": "Hex,Terrain,Ground,Road,Name,Text,Secret\n0101,ash,clear,yes,Top,Bare,no\n1.2,sea,,,Bay,,y\n",
    "Worldographer": XML,
}


@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=200)
@given(edits=EDITS)
def test_a_garbled_file_is_read_or_refused(kind, edits):
    text = SAMPLES[kind]
    for place, length, piece in edits:
        text = text[: place % (len(text) + 1)] + piece + text[place % (len(text) + 1) + length :]
    read_or_refuse(packed(text) if kind == "Worldographer" else text)


@given(st.sampled_from([b"", b"\x1f\x8b\x08", b"PK\x03\x04", b"<map", b"\xff\xfe", b"0101 "]), st.binary())
def test_any_bytes_are_read_or_refused(start, rest):
    read_or_refuse(start + rest)
