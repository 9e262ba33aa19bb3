"""The reading of a roster's cell: lists, engines and traits. What is read here is also written here."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial

from pydantic import TypeAdapter, ValidationError

from domains.rules.base import limits
from domains.rules.base.mistakes import worded
from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import WarRules, kit_price, shot_price
from domains.rules.battle.troops import MOST_KIT, Battery, Tier, Traits
from domains.rules.realm.domain import Status
from domains.rules.realm.journal.wording.army import TRAIT_NAMES, unit_notes
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.rulebook import MAX_SIZ, Rulebook
from domains.rules.realm.stances.state import Stance
from domains.services.core.csv_export import from_text
from domains.services.domains.editing import MOST_RULERS
from domains.services.map.placing import require_hex
from domains.services.roster.columns import Column
from domains.services.spreadsheets.findings import quoted
from domains.services.spreadsheets.numbers import GUILDER, shillings, whole_number
from domains.services.spreadsheets.words import (
    ERROR_IN_A_LIST,
    NO,
    NOTHING,
    read_name,
    read_word,
    read_yes,
    require_a_value,
)
from domains.storage.queries.domains import name_key

Readers = dict[Column, Callable[[str], object]]

#: In these, a dash or "none" is somebody's name like any other text.
_FREE_TEXT = (Column.NAME, Column.RULER, Column.UNIT)
_NO_PLAYER = NOTHING | {"nobody", "npc", "gm", "dm", "the gm", "(gm)", "(dm)", "?", "tbd"}

_TRAITS = TypeAdapter(Traits)
_BETWEEN = r"[,;&+/\n]|\band\b"
_PLAYER = re.compile(r'\s*"((?:[^"]|"")+)"\s*(?=[,;&+/\n]|and\s|$)|((?:(?!\sand\s)[^,;&+/\n])+)')
_ENGINES = re.compile(r"(?:(\d[\d,]*) ?[x×]? )?(.+?)(?: [x×] ?(\d+))?( \(bombs\)| with bombs)?")
_TRAIT = re.compile(r"([a-z ]+?)[ :=]*(?:(\d{1,9})|(d\d{1,9}(?: ?(?:\+|and)? ?d\d{1,9})*))?")


def readers(rules: Rulebook, members: Collection[str], grid: Grid | None) -> Readers:
    heads = partial(whole_number, least=0, most=limits.HEADS)
    special: Readers = {
        **dict.fromkeys(_FREE_TEXT, lambda text: read_name(from_text(text))),
        **dict.fromkeys((Column.HIDDEN, Column.CONSCRIPTION_BARRED, Column.GROWTH_DISADVANTAGE), read_yes),
        **dict.fromkeys((Column.PLAYER, Column.KNOWN_TO), partial(read_players, members=members)),
        **dict.fromkeys((Column.FOES, Column.FRIENDS, Column.LIEGE), read_domains),
        Column.STANCE: partial(read_word, words=Stance, what="stance"),
        Column.SIZ: partial(heads, most=MAX_SIZ),
        Column.THOUSANDS: partial(heads, times=1000),
        Column.TREASURY: shillings,
        Column.GUILDERS: partial(shillings, coin=GUILDER),
        Column.WALL: partial(read_wall, war=rules.war),
        Column.ENGINES: partial(read_engines, war=rules.war),
        Column.STATUS: partial(read_word, words=Status, what="status"),
        Column.TIER: partial(read_word, words=Tier, what="tier"),
        Column.KIT: partial(read_kit, war=rules.war),
        Column.TRAITS: read_traits,
        Column.HEX: partial(read_hex, grid=grid),
    }
    # Most cells of a long sheet repeat others of their column.
    return {column: lru_cache(1024)(partial(_read, column, special.get(column, heads))) for column in Column}


def _read(column: Column, reader: Callable[[str], object], text: str) -> object:
    require_a_value(text, free=column in _FREE_TEXT)
    return reader(text)


def says(text: str, column: Column) -> bool:
    return bool(text) and (column in _FREE_TEXT or text.lower() not in NOTHING)


def read_hex(text: str, grid: Grid | None) -> Hex:
    """A spreadsheet takes a hex for a number, and drops its zeros."""
    if re.fullmatch(r"[0-9]+\.[0-9]", text):
        raise Illegal(f"{quoted(text)} may have lost a zero at its end. Format the hexes as text.")
    place = Hex.named(text.zfill(4) if text.isdecimal() else text)
    require_hex(grid, place)
    return place


def read_wall(text: str, war: WarRules) -> str | None:
    if text.lower() in NO:
        return None
    return read_word(re.sub(r"(?i) walls?$", "", text), war.walls, "wall material")


def read_players(text: str, members: Collection[str]) -> tuple[str, ...]:
    """``members`` holds the keys of the names that the campaign has. One of those is never split up."""
    text = from_text(text)
    if name_key(text) in members and text.lower() not in _NO_PLAYER:
        return (text,)
    if len(names := _names_in(text)) > MOST_RULERS:
        raise Illegal(f"A domain has at most {MOST_RULERS} players.")
    return names


def read_domains(text: str) -> tuple[str, ...]:
    if len(names := _names_in(from_text(text))) > limits.FOES_OR_FRIENDS:
        raise Illegal(f"A domain has at most {limits.FOES_OR_FRIENDS} foes, and as many friends.")
    return names


def _names_in(text: str) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for in_quotes, bare in _PLAYER.findall(text):
        bare = re.sub(r"^and\s", "", bare.strip()).strip()
        if in_quotes or bare.lower() not in _NO_PLAYER:
            name = read_name(in_quotes.replace('""', '"') or bare)
            names.setdefault(name_key(name), name)
    return tuple(names.values())


def write_players(names: Iterable[str]) -> str:
    def unmistakable(name: str) -> bool:
        return not (re.search(f'{_BETWEEN}|"|{ERROR_IN_A_LIST.pattern}', name) or name.lower() in _NO_PLAYER)

    return "; ".join(name if unmistakable(name) else '"' + name.replace('"', '""') + '"' for name in names)


def _items(text: str, between: str) -> list[str]:
    return [item for part in re.split(between, text.lower()) if (item := " ".join(part.split()))]


def read_kit(text: str, war: WarRules) -> tuple[str, ...]:
    prices = war.kit.prices
    kit = tuple(read_word(item, prices, "kit") for item in _items(text, _BETWEEN))
    if len(kit) > MOST_KIT:
        raise Illegal(f"A unit carries at most {MOST_KIT} items of kit.")
    kit_price(kit, war)
    return kit


def read_engines(text: str, war: WarRules) -> tuple[Battery, ...]:
    """Such as "2 ballistas, 1 catapult (bombs)"."""
    batteries: dict[str, Battery] = {}
    for item in _items("" if text == "0" else text, r",(?!\d{3}\b)|[;&+\n]|\band\b"):
        found = _ENGINES.fullmatch(item[:200])
        assert found
        before, name, after, bombs = found.groups()
        engine = read_word(name, war.engines, "engine")
        if engine in batteries or (before and after):
            raise Illegal(f"The {engine} is counted twice. Give one number for each kind of engine.")
        count = whole_number(before or after or "1", 1, limits.HEADS)
        batteries[engine] = Battery(engine, count, bool(bombs))
        shot_price(batteries[engine], war)
    return tuple(batteries.values())


def write_engines(batteries: Sequence[Battery]) -> str:
    return "; ".join(f"{each.count} {each.engine}{' (bombs)' * each.bombs}" for each in batteries)


def read_traits(text: str) -> Traits:
    """Such as "HP 30, armour 2, dice d10+d6, fearless"."""
    given: dict[str, object] = {}
    spoken = {said: name for name, said in TRAIT_NAMES.items()}
    for item in _items(text, r"[,;\n]"):
        found = _TRAIT.fullmatch(item[:200])
        name = spoken[read_word(found[1] if found else item, spoken, "trait")]
        points, dice = found.groups()[1:] if found else (None, None)
        if name in given:
            raise Illegal(f"The traits give {TRAIT_NAMES[name]} twice.")
        given[name] = int(points) if points else tuple(map(int, re.findall(r"\d+", dice))) if dice else True
    try:
        return _TRAITS.validate_python(given)
    except ValidationError as error:
        fault = error.errors()[0]
        trait = f"{TRAIT_NAMES[str(fault['loc'][0])]}: " if fault["loc"] else ""
        raise Illegal(f"{trait}{worded(fault)}. Write traits as HP 30, dice d10+d6, fearless.") from None


def write_traits(traits: Traits | None) -> str:
    return "; ".join(unit_notes(traits))
