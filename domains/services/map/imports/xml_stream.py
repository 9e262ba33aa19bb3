"""The elements of an XML file, which may be a gzip, one at a time and within bounds."""

import gzip
import io
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from xml.parsers import expat

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.services.core.problems import TooLarge

GZIP = b"\x1f\x8b"
MOST_ELEMENTS = 1_000_000
MOST_ATTRIBUTES = 5_000_000
#: Different names of elements and attributes.
MOST_NAMES = 2_000
DEEPEST = 50
#: In bytes of one tag, and in characters of one element's text.
LONGEST_PART = 2_000_000
_CHUNK = 1 << 17
_SAVE_AGAIN = "Save the map again in Worldographer."
_CUT_OFF = f"This file is cut off before its end. {_SAVE_AGAIN}"


@dataclass(slots=True)
class Element:
    #: Such as map/features/feature.
    path: str
    attributes: dict[str, str]
    parent: "Element | None"
    pieces: list[str] = field(default_factory=list)
    length: int = 0

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def elements_of(data: bytes, with_text: Collection[str]) -> Iterator[Element]:
    """Each as it ends, so after those inside it. Only those with these paths keep their text."""
    # A first pass finds a file that is too large or damaged, before any time is spent on its XML.
    unpacked = 0
    for chunk in _chunks(data):
        if (unpacked := unpacked + len(chunk)) > limits.UNPACKED_BYTES:
            raise TooLarge(f"A map’s file may unpack to at most {limits.UNPACKED_BYTES // 1_000_000} MB.")
    stream = _Stream(with_text)
    for chunk in _chunks(data):
        yield from stream.feed(chunk)
    yield from stream.feed(b"")


def _chunks(data: bytes) -> Iterator[bytes]:
    file = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(GZIP) else io.BytesIO(data)
    try:
        yield from iter(partial(file.read, _CHUNK), b"")
    except EOFError:
        raise Illegal(_CUT_OFF) from None
    except (gzip.BadGzipFile, zlib.error):
        raise Illegal(f"This file is damaged, and cannot be unpacked. {_SAVE_AGAIN}") from None


class _Stream:
    def __init__(self, with_text: Collection[str]) -> None:
        self._with_text = with_text
        self._open: list[Element] = []
        self._ended: list[Element] = []
        self._names: dict[str, str] = {}
        self._fed = self._elements = self._attributes = self._kept = 0
        self._parser = parser = expat.ParserCreate(intern=self._names)
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._ended.append(self._open.pop())
        parser.CharacterDataHandler = self._text

    def feed(self, chunk: bytes) -> list[Element]:
        """An empty chunk is the end."""
        self._fed, self._ended = self._fed + len(chunk), []
        try:
            self._parser.Parse(chunk, not chunk)
        except Illegal:
            raise
        except expat.ExpatError as error:
            damage = f"This file’s XML is damaged in line {error.lineno}: {expat.ErrorString(error.code)}."
            raise Illegal(f"{damage} {_SAVE_AGAIN}" if chunk else _CUT_OFF) from None
        except (LookupError, ValueError):
            raise Illegal(f"This file’s XML names an encoding that cannot be read. {_SAVE_AGAIN}") from None
        if self._fed - self._parser.CurrentByteIndex > LONGEST_PART:
            raise TooLarge(f"One tag of a map’s XML may have {LONGEST_PART // 1_000_000} MB.")
        return self._ended

    @staticmethod
    def _refuse_doctype(*_: object) -> None:
        raise Illegal(f"This XML has a DOCTYPE, which can declare entities. No map has one. {_SAVE_AGAIN}")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements, self._attributes = self._elements + 1, self._attributes + len(attributes)
        if self._elements > MOST_ELEMENTS or self._attributes > MOST_ATTRIBUTES:
            raise TooLarge(
                f"A map’s XML may have {MOST_ELEMENTS:,} elements and {MOST_ATTRIBUTES:,} attributes."
            )
        if len(self._open) >= DEEPEST or len(self._names) > MOST_NAMES or len(tag) > limits.NAME_LENGTH:
            raise Illegal("This XML is nested too deeply for a map, or has too many or too long names.")
        parent = self._open[-1] if self._open else None
        if not parent and tag != "map":
            hint = " Of a Text Mapper map, import the text and not the picture." * (tag == "svg")
            raise Illegal(f"This is XML, but not a Worldographer map.{hint}")
        self._open.append(Element(f"{parent.path}/{tag}" if parent else tag, attributes, parent))

    def _text(self, text: str) -> None:
        element = self._open[-1]
        if element.path in self._with_text:
            element.pieces.append(text)
            element.length, self._kept = element.length + len(text), self._kept + len(text)
            if element.length > LONGEST_PART or self._kept > limits.UPLOAD_BYTES:
                raise TooLarge(
                    f"A map’s labels, notes and hexes may have {LONGEST_PART:,} characters in one place, "
                    f"and {limits.UPLOAD_BYTES:,} in all."
                )
