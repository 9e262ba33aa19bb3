"""Which kind of map a file is, by what it holds and not by its name."""

import re

from domains.rules.base.fields import with_plain_breaks
from domains.rules.base.refusal import Illegal
from domains.services.core.problems import TooLarge
from domains.services.map.imports.contents import Contents
from domains.services.map.imports.sheet import are_headings, read_sheet
from domains.services.map.imports.text_mapper import HEX_LINE, read_text_mapper
from domains.services.map.imports.worldographer import read_worldographer
from domains.services.map.imports.xml_stream import GZIP
from domains.services.spreadsheets.files import decoded, is_workbook, require_upload, rows_of

MOST_LINES = 1_000_000
LONGEST_LINE = 100_000
#: A sheet's headings are looked for in so many of its first characters.
_TOP = 50_000
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF")
#: In any encoding, once its zero bytes are gone. A Text Mapper file may begin with other tags.
_XML = re.compile(rb"[\x80-\xff\s]*<(\?xml|!DOCTYPE|map\b)")
_KINDS = "a Text Mapper file, a Worldographer .wxx, or a CSV or xlsx with the headings Hex and Terrain"


def read_file(data: bytes, sheet: str | None = None) -> Contents:
    require_upload(data)
    if data.startswith(_PICTURES):
        raise Illegal(
            f"This is a picture, to which a grid is fitted on a page of its own. Here, give {_KINDS}."
        )
    if data.startswith(GZIP) or _XML.match(data[:400].replace(b"\0", b"")):
        return read_worldographer(data)
    if is_workbook(data) or _is_csv(text := _text_of(data)):
        return read_sheet(rows_of(data, sheet, are_headings))
    if not HEX_LINE.search(text):
        raise Illegal(f"No hex is found in this file. Give {_KINDS}.")
    contents = read_text_mapper(text)
    if not contents.hexes:
        raise Illegal("This file has no hex on its first level.")
    return contents


def _text_of(data: bytes) -> str:
    try:
        text = with_plain_breaks(decoded(data))
    except UnicodeDecodeError:
        raise Illegal(f"This file is not UTF-8 text. Save it as UTF-8, and give {_KINDS}.") from None
    if text.count("\n") > MOST_LINES:
        raise TooLarge(f"A map’s file may have {MOST_LINES:,} lines.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise TooLarge(
                f"A line may have {LONGEST_LINE:,} characters, and line {number} has {len(line):,}."
            )
    return text


def _is_csv(text: str) -> bool:
    lines = (line for line in text[:_TOP].split("\n") if not line.startswith("# "))
    return any(are_headings(re.split("[,;\t|]", line)) for line in lines if not HEX_LINE.match(line))
