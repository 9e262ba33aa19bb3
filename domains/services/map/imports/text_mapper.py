"""Reading a Text Mapper file. Whatever is about drawing is passed over, and no include is followed."""

import re

from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.hexes import Hex, Orientation
from domains.rules.realm.map.imports.vocabulary import Role
from domains.services.map.imports.contents import Contents, Format, Line, Writing, one_line
from domains.services.spreadsheets.findings import quoted

MOST_IN_A_HEX = 20
#: Column, row and level, as 0305 or as 103.05.
_POINT = r"(?:(-?\d{1,9})\.(-?\d{1,9})(?:\.(\d{1,9}))?|(-?\d\d)(-?\d\d)(\d\d)?)(?![\d.])"
HEX_LINE = re.compile(rf"^[ \t]*{_POINT}(?=[ \t\xa0]|$)", re.ASCII | re.MULTILINE)
_WAY_POINT = re.compile(rf"{_POINT}(?:-(?=.)|$)", re.ASCII)
#: A label may have a tag before it, and a size and turns after it.
_LABEL = re.compile(r'(?:\b[a-z]{1,20}=)?["“„]([^"“”„]*)["”“](?: *\d+\b)?(?: *[a-z]{1,20}\([^()]*\))*')
_DRAWING = re.compile(
    r"[#<]|(?:include|license|other|text|glow|label|url)\s|\S+\s+(?:attributes|path|lib|xml)\s"
)
_OTHER_LEVEL = "These lines are of another level than the first, and are left out"


def _steps(column: int) -> list[tuple[int, int]]:
    """To the neighbours, clockwise from the north-west."""
    around = [(it.column - column, it.row) for it in Orientation.FLAT.neighbours(Hex(column, 0))]
    return around[-1:] + around[:-1]


_STEPS = _steps(0), _steps(1)


def read_text_mapper(text: str) -> Contents:
    contents = Contents(Format.TEXT_MAPPER)
    for number, whole in enumerate(text.split("\n"), 1):
        if not (line := whole.strip()):
            continue
        try:
            _read_line(contents, line, number)
        except Illegal as refusal:
            raise Illegal(f"In line {number}: {refusal}") from None
    return contents


def _read_line(contents: Contents, line: str, number: int) -> None:
    if found := HEX_LINE.match(line):
        place, level = _point(found)
        if level:
            contents.findings.remark(_OTHER_LEVEL, number)
        else:
            _read_hex(contents, place, line[found.end() :])
    elif len(parts := line.split(maxsplit=2)) > 1 and (points := _points(parts[0])):
        if any(level for _, level in points):
            contents.findings.remark(_OTHER_LEVEL, number)
        else:
            word = contents.word(parts[1].lower(), Role.LINE)
            contents.lines.append(Line(word, _followed(contents, [place for place, _ in points])))
    elif not _DRAWING.match(line):
        contents.findings.remark("These lines are not understood", f"{number} {quoted(line[:100])}")


def _point(found: re.Match[str]) -> tuple[Hex, int]:
    column, row, level = found.groups()[:3] if found[1] else found.groups()[3:]
    return Hex(int(column), int(row)), int(level or 0)


def _points(text: str) -> list[tuple[Hex, int]]:
    """None at all, unless the text is nothing else."""
    points, start = [], 0
    while found := _WAY_POINT.match(text, start):
        points.append(_point(found))
        start = found.end()
    return points if start == len(text) else []


def _read_hex(contents: Contents, place: Hex, rest: str) -> None:
    """A hex that is given twice has the words of both lines, as it would be drawn."""
    pieces = _LABEL.split(rest, MOST_IN_A_HEX)
    unlabelled = " ".join(pieces[::2])
    texts = re.split(r"(?:^|\s)#", unlabelled, maxsplit=1)[0].lower().split(maxsplit=MOST_IN_A_HEX)
    labels = [Writing(label) for each in pieces[1::2] if (label := one_line(each))]
    if labels:
        contents.labels.setdefault(place, []).extend(labels)
    words = contents.hexes.get(place, ())
    if len(texts) + len(contents.labels.get(place, ())) + len(words) > MOST_IN_A_HEX:
        raise Illegal(f"A hex may have {MOST_IN_A_HEX} words and labels.")
    if re.search('["“”„]', "".join(texts)):
        raise Illegal("A label opens with a quotation mark and does not end with one. Is the file cut off?")
    contents.put(place, tuple(dict.fromkeys((*words, *(contents.word(it, Role.ICON) for it in texts)))))


def _followed(contents: Contents, points: list[Hex]) -> list[Hex]:
    """As Text Mapper draws it: each step is to the neighbour whose numbers are nearest to the goal's."""
    contents.allow_line(points)
    hexes = points[:1]
    for end in points[1:]:
        while (here := hexes[-1]) != end:
            across, down, steps = end.column - here.column, end.row - here.row, _STEPS[here.column % 2]
            gaps = [(across - x) ** 2 + (down - y) ** 2 for x, y in steps]
            x, y = steps[gaps.index(min(gaps))]
            hexes.append(Hex(here.column + x, here.row + y))
    return hexes
