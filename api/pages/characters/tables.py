"""A system's tables, laid out as a rulebook prints them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from fastapi import APIRouter, Response
from pydantic import JsonValue

from api.pages.characters.system_forms import CHARACTERS, Game
from api.pages.toolkit import AtCampaign, PathId
from api.pages.toolkit.drawing import number
from api.pages.toolkit.schema import spoken
from domains.rules.base.wording import money

router = APIRouter()

Entries = Mapping[str, JsonValue]

#: Where a name in the tables does not explain itself.
_HEADINGS = {
    "npcs": "NPCs",
    "cr": "CR",
    "wil": "WIL",
    "faces": "d20",
    "share": "HP, as a share of Vitality",
    "hardy": "Second HP roll",
    "repeats": "Can be taken again",
    "gold": "Gold, times 3d6",
    "own_expertise": "Chooses expertise",
    "plain": "Succeeds from",
    "advantage": "With advantage, from",
    "disadvantage": "With disadvantage, from",
    "stamina_most": "Most Stamina",
    "deadly": "Deadly at",
    "distances": "Distances in feet",
    "ranges": "Ranges in feet",
    "lodging": "Lodging, in gold a night",
    "conversion": "Damage in another game, as Attack",
    "stay_up": "Target to stay on one's feet",
    "attribute_factor": "An attribute's pip costs its dice, times",
    "top_face_scores": "The highest face scores",
    "at_once": "Spent at once, at most",
    "like": "Priced and carried like",
    "replaces": "Starting kit that is replaced",
}
#: The names of figures that are the sides of a die.
_SIDES = re.compile(r"([a-z]+_)?die|\w+_handed|usage(_dice)?")
_DICE = re.compile(r"\d*d\d+")


@dataclass(frozen=True, slots=True)
class Grid:
    title: str
    #: For the columns after the first, which names each row. A plain list of figures has none.
    headings: list[str]
    rows: list[list[str]]


@router.get(CHARACTERS + "/tables/{system}")
def tables(at: AtCampaign, system: PathId) -> Response:
    game = Game.of(at, system)
    return at.render("characters/tables.html", game=game, grids=list(_grids("basics", game.system.tables)))


def _grids(name: str, entries: Entries) -> Iterator[Grid]:
    parts = {key: part for key, part in entries.items() if isinstance(part, dict)}
    if len(parts) == len(entries) and len({frozenset(part) for part in parts.values()}) == 1:
        kinds = defaultdict[str, dict[str, Entries]](dict)
        for key, row in parts.items():
            kinds[str(row.get("kind", ""))][key] = row
        for kind, rows in kinds.items():
            title = f"{_heading(name)}: {kind}" if kind else _heading(name)
            yield _columns(title, rows, of_a_kind=bool(kind))
        return
    plain = {key: value for key, value in entries.items() if key not in parts}
    figures = [[_heading(key), _cell(name if name == "difficulties" else key, plain[key])] for key in plain]
    if figures:
        yield Grid(_heading(name), [], figures)
    for key, part in parts.items():
        yield from _grids(key, part)


def _columns(title: str, rows: Mapping[str, Entries], *, of_a_kind: bool) -> Grid:
    """Things of every kind share their fields, so within a kind only the columns that differ say anything."""
    first = next(iter(rows.values()))
    keys = [key for key in first if any(row[key] for row in rows.values())]
    if of_a_kind:
        alike = [key for key in keys if all(row[key] == first[key] for row in rows.values())]
        keys = [key for key in keys if key not in alike or key not in ("kind", "range", "bundle")]
    cells = [[spoken(name), *(_cell(key, row[key]) for key in keys)] for name, row in rows.items()]
    return Grid(title, [_heading(key) for key in keys], cells)


def _heading(key: str) -> str:
    return _HEADINGS.get(key) or (key if _DICE.fullmatch(key) else spoken(key))


def _cell(key: str, value: JsonValue) -> str:
    match value:
        case True:
            return "Yes"
        case int() | float() if value is not False:
            if _SIDES.fullmatch(key):
                return f"d{value}" if value else "–"
            return money(value) if key.endswith("price") else number(value)
        case [int(top), int(bottom)] if key == "share":
            return str(Fraction(top, bottom))
        case [int(low), int(high)] if key in ("faces", "difficulties"):
            return f"{low} to {high}" if low != high else str(low)
        case [first, *_]:
            return ("; " if isinstance(first, list | dict) else ", ").join(_cell(key, part) for part in value)
        case dict() if "name" in value:
            details = (_cell(each, part) for each, part in value.items() if each != "name")
            return f"{value['name']} ({', '.join(details)})"
        case dict() if value:
            return ", ".join(f"{name.replace('_', ' ')} {_cell(name, part)}" for name, part in value.items())
    return str(value or "–").replace("_", " ")
