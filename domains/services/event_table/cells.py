"""The columns of an event table's sheet, and the reading and writing of one cell."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from domains.rules.base import limits
from domains.rules.base.legible import require_legible
from domains.rules.base.refusal import Illegal
from domains.rules.realm.events.conditions import Conditions, Season
from domains.rules.realm.events.rows import LONGEST_WAIT, MOST_WEIGHT
from domains.rules.realm.outcomes.notation import read_outcomes, write_outcomes
from domains.rules.realm.rulebook import MAX_SIZ
from domains.services.core.csv_export import from_text
from domains.services.event_table.surroundings import Surroundings
from domains.services.spreadsheets.findings import quoted
from domains.services.spreadsheets.numbers import whole_number
from domains.services.spreadsheets.words import (
    NOTHING,
    plain,
    read_name,
    read_word,
    read_yes,
    require_a_value,
)

#: By the field that each holds.
HEADINGS = {
    "key": "Key",
    "title": "Title",
    "label": "Option",
    "default": "Default",
    "text": "Text",
    "outcomes": "Outcomes",
    "leads_to": "Leads to",
    "wait": "Months later",
    "news": "News",
    "signs": "Signs",
    "hook": "Hook",
    "weight": "Weight",
    "on": "On",
    **{name: field.title or name for name, field in Conditions.model_fields.items()},
}
#: In these, a dash or "none" is text like any other.
_FREE_TEXT = ("key", "title", "label", "text", "news", "signs", "hook", "leads_to")
_NOTHING = NOTHING | {"any"}
_BY_HEADING = {plain(heading): field for field, heading in HEADINGS.items()}
_BY_HEADING |= {"event": "title", "name": "title", "description": "text", "choice": "label"}
#: A workbook's date, or the likes of 5-Mar and 3/5/2027, which a spreadsheet makes of 3-5.
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?[-.] ?[^\W\d]{3}|[^\W\d]{3}-\d\d"
)
_BETWEEN = re.compile(r"\s*(?:[,;\n]|\bor\b|\band\b)\s*")
_SPAN = re.compile(r"\s+to\s+|\s*[-–]\s*")


def field_of(heading: str) -> str | None:
    return _BY_HEADING.get(plain(heading))


def heading_like(heading: str) -> str | None:
    near = get_close_matches(plain(heading)[:40], _BY_HEADING, 1, cutoff=0.8)
    near = near or [each for each in ("min siz", "min troops") if each.endswith(f" {plain(heading)}")]
    return HEADINGS[_BY_HEADING[near[0]]] if near else None


def are_headings(cells: Sequence[str]) -> bool:
    return {"title", "text"} <= set(map(field_of, cells))


class CellFormat(NamedTuple):
    read: Callable[[str, Surroundings], object]
    write: Callable[[Any, Surroundings], str] = lambda value, _: str(value)


def read_cell(field: str, text: str, around: Surroundings) -> object:
    """None for a cell that says nothing."""
    free = field in _FREE_TEXT
    if not text or (not free and _says_nothing(field, text.lower())):
        return None
    require_a_value(text, free=free or field == "outcomes")
    if (not free or text.endswith(" 00:00:00")) and _DATE.fullmatch(text) and field != "months":
        raise _made_a_date(text, "Format the column as text, and type it again.")
    try:
        require_legible(text)
    except ValueError as error:
        raise Illegal(f"This {error}.") from None
    return _format_of(field).read(from_text(text), around)


def _says_nothing(field: str, text: str) -> bool:
    """A dash for a weight, or "none" for a maximum, could mean 0. "None" for a wall means no."""
    if field in ("weight", "on") or (
        text == "none" and (_format_of(field) is _YES or field.startswith("max_"))
    ):
        return False
    return text in _NOTHING


def write_cell(field: str, value: object, around: Surroundings) -> str:
    return "" if value is None else _format_of(field).write(value, around)


def condition_in_words(name: str, wanted: object, around: Surroundings) -> str:
    heading = HEADINGS[name][0].lower() + HEADINGS[name][1:]
    if isinstance(wanted, bool):
        return heading if wanted else f"no {heading}"
    if isinstance(wanted, tuple):
        return " or ".join(write_cell(name, (each,), around) for each in wanted)
    return f"{heading} {wanted:,}"


def _made_a_date(text: str, advice: str) -> Illegal:
    return Illegal(f"{quoted(text)} looks like a date, which a spreadsheet makes of such as 1-2. {advice}")


def _read_months(text: str, around: Surroundings) -> list[int]:
    """Names or numbers, and spans such as "November to February"."""
    turns = around.rules.calendar.turns
    if one := _month_called(text, turns):
        return [one]
    if _DATE.fullmatch(text):
        raise _made_a_date(text, "Write the months’ names, or a span as 1 to 2.")
    if (pair := re.fullmatch(r"\d+([.,])(\d{1,3})", text)) and (
        pair[1] == "." or 10 * int(pair[2]) <= len(turns)
    ):
        raise Illegal(f"{quoted(text)} may have been taken for a decimal number. Write the months’ names.")
    months: list[int] = []
    for item in filter(None, _BETWEEN.split(text)):
        ends = [
            _month_called(end, turns) for end in ([item] if _month_called(item, turns) else _SPAN.split(item))
        ]
        if len(ends) > 2 or not all(ends):
            raise Illegal(f"There is no month called {quoted(item)}. Choose from: {', '.join(turns)}.")
        months += [
            (ends[0] - 1 + step) % len(turns) + 1 for step in range((ends[-1] - ends[0]) % len(turns) + 1)
        ]
    return months


def _month_called(text: str, turns: Sequence[str]) -> int:
    """Its number, or 0."""
    if number := re.fullmatch(r"(?i)(?:month )?(\d{1,3})", text):
        return int(number[1]) * (int(number[1]) <= len(turns))
    places = [place for place, name in enumerate(turns, 1) if name.casefold() == text.casefold()]
    return places[0] if len(places) == 1 else 0


def _write_months(months: Sequence[int], around: Surroundings) -> str:
    names = dict(enumerate(around.rules.calendar.turns, 1))

    def said(month: int) -> str:
        name = names.get(month, "")
        doubtful = _BETWEEN.search(name) or re.search(r"[\d#]", name) or name.lower() in _NOTHING
        return f"month {month}" if doubtful or _month_called(name, list(names.values())) != month else name

    return ", ".join(map(said, months))


def _read_names(text: str) -> list[str]:
    """A name with a comma or a semicolon in it stands between quotation marks."""
    items = re.findall(r'\s*(?:"((?:[^"]|"")+)"|([^,;\n]+))', text)
    return [name for one, other in items if (name := one.replace('""', '"') or other.strip())]


def _write_names(names: Sequence[str], around: Surroundings) -> str:
    def said(name: str) -> str:
        doubtful = re.search(r'[,;"#\d]', name) or name.lower() in _NOTHING
        return '"' + name.replace('"', '""') + '"' if doubtful else name

    return ", ".join(map(said, names))


def _read_seasons(text: str, around: Surroundings) -> list[Season]:
    said = filter(None, _BETWEEN.split(text.lower().replace("fall", "autumn")))
    return [read_word(each, Season, "season") for each in said]


def _figure(least: int, most: int) -> CellFormat:
    return CellFormat(lambda text, _: whole_number(text, least, most))


_TEXT, _NUMBER = CellFormat(lambda text, _: text), _figure(0, limits.HEADS)
_NAME, _KEY = CellFormat(lambda text, _: read_name(text)), CellFormat(lambda text, _: text.lower())
_YES = CellFormat(
    lambda text, _: text.lower() != "none" and read_yes(text), lambda yes, _: "yes" if yes else "no"
)
_FORMATS = {
    **dict.fromkeys(("key", "leads_to"), _KEY),
    **dict.fromkeys(("title", "label"), _NAME),
    **dict.fromkeys(("text", "signs", "hook"), _TEXT),
    **dict.fromkeys(("default", "on"), _YES),
    "news": CellFormat(
        lambda text, _: list(filter(str.strip, text.splitlines())), lambda lines, _: "\n".join(lines)
    ),
    "outcomes": CellFormat(
        lambda text, it: read_outcomes(text, it.names), lambda some, it: write_outcomes(some, it.names)
    ),
    **dict.fromkeys(("min_siz", "max_siz"), _figure(0, MAX_SIZ)),
    "weight": _figure(0, MOST_WEIGHT),
    "wait": _figure(1, LONGEST_WAIT),
    "structures": CellFormat(lambda text, it: list(map(it.structure, _read_names(text))), _write_names),
    "terrains": CellFormat(lambda text, it: list(map(it.terrain, _read_names(text))), _write_names),
    "seasons": CellFormat(_read_seasons, lambda seasons, _: ", ".join(seasons)),
    "months": CellFormat(_read_months, _write_months),
}


def _format_of(field: str) -> CellFormat:
    """A condition that is a yes or no, or a number, needs no entry of its own."""
    condition = Conditions.model_fields.get(field)
    return _FORMATS.get(field) or (_YES if condition and condition.annotation == bool | None else _NUMBER)
