"""Cells that hold words: names, lists, engines and traits. What is read here is also written here."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from domains.rules import limits
from domains.rules.fields import Name
from domains.rules.mistakes import worded
from domains.rules.refusal import Illegal
from domains.rules.war.rules import WarRules, kit_price, shot_price
from domains.rules.war.troops import MOST_KIT, Battery, Traits
from domains.services.domains import MOST_RULERS
from domains.services.roster.columns import plain
from domains.services.roster.faults import quoted
from domains.services.roster.figures import whole_number
from domains.services.sheets import from_text
from domains.storage.domains import name_key

Word = TypeVar("Word", bound=str)

#: What people write in a cell that has nothing to say.
NOTHING = frozenset({"", "-", "--", "–", "—", "none", "n/a", "na", "null", "nan"})
_NO_PLAYER = NOTHING | {"nobody", "npc", "gm", "dm", "the gm", "(gm)", "(dm)", "?", "tbd"}
_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔"), ("no", "n", "false", "0")

_NAME: TypeAdapter[str] = TypeAdapter(Name)
_TRAITS = TypeAdapter(Traits)
_BREAK = re.compile(r" ?[\r\n\t]\s*")
_BETWEEN = r"[,;&+/\n]|\band\b"
_PLAYER = re.compile(r'\s*"((?:[^"]|"")+)"\s*(?=[,;&+/\n]|and\s|$)|((?:(?!\sand\s)[^,;&+/\n])+)')
_ENGINES = re.compile(r"(?:(\d[\d,]*) ?[x×]? )?(.+?)(?: [x×] ?(\d+))?( \(bombs\)| with bombs)?")
_TRAIT = re.compile(r"([a-z ]+?)[ :=]*(?:(\d{1,9})|(d\d{1,9}(?: ?(?:\+|and)? ?d\d{1,9})*))?")
_SHORT = {"hp": "HP", "strength": "STR", "wil": "WIL"}
_TRAIT_NAMES = {each.name: _SHORT.get(each.name, each.name.replace("_", " ")) for each in fields(Traits)}


def read_name(text: str) -> str:
    return _name(from_text(text))


def _name(text: str) -> str:
    """A name that was broken over lines to fit its cell is one line again."""
    try:
        return _NAME.validate_python(_BREAK.sub(" ", text))
    except ValidationError:
        raise Illegal(
            f"A name has at most {limits.NAME_LENGTH} characters, and none of them is a control character."
        ) from None


def read_word(text: str, words: Iterable[Word], what: str) -> Word:
    """One of the game's words, in any case, singular or plural, in British or American spelling."""
    known = {plain(word): word for word in words}
    key = plain(text).replace("armor", "armour")
    for form in (key, key.removesuffix("s"), f"{key}s", key.removesuffix("e"), key.removesuffix("en")):
        if form in known:
            return known[form]
    raise Illegal(f"There is no {what} called {quoted(text)}. Choose from: {', '.join(known.values())}.")


def read_yes(text: str) -> bool:
    if text.lower() not in (*_YES, *_NO):
        raise Illegal(f"{quoted(text)} is neither yes nor no.")
    return text.lower() in _YES


def read_wall(text: str, war: WarRules) -> str | None:
    if text.lower() in _NO:
        return None
    return read_word(re.sub(r"(?i) walls?$", "", text), war.walls, "wall material")


def read_players(text: str, members: Collection[str]) -> tuple[str, ...]:
    """``members`` holds the keys of the names that the campaign has. One of those is never split up."""
    text = from_text(text)
    if name_key(text) in members and text.lower() not in _NO_PLAYER:
        return (text,)
    names: dict[str, str] = {}
    for in_quotes, bare in _PLAYER.findall(text):
        bare = re.sub(r"^and\s", "", bare.strip()).strip()
        if in_quotes or bare.lower() not in _NO_PLAYER:
            name = _name(in_quotes.replace('""', '"') or bare)
            names.setdefault(name_key(name), name)
    if len(names) > MOST_RULERS:
        raise Illegal(f"A domain has at most {MOST_RULERS} players.")
    return tuple(names.values())


def write_players(names: Iterable[str]) -> str:
    def unmistakable(name: str) -> bool:
        return not (re.search(f'{_BETWEEN}|"', name) or name.lower() in _NO_PLAYER)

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
        batteries[engine] = Battery(
            engine, whole_number(before or after or "1", 1, limits.HEADS), bool(bombs)
        )
        shot_price(batteries[engine], war)
    return tuple(batteries.values())


def write_engines(batteries: Sequence[Battery]) -> str:
    return "; ".join(f"{each.count} {each.engine}{' (bombs)' * each.bombs}" for each in batteries)


def read_traits(text: str) -> Traits:
    """Such as "HP 30, armour 2, dice d10+d6, fearless"."""
    given: dict[str, object] = {}
    spoken = {said: name for name, said in _TRAIT_NAMES.items()}
    for item in _items(text, r"[,;\n]"):
        found = _TRAIT.fullmatch(item[:200])
        name = spoken[read_word(found[1] if found else item, spoken, "trait")]
        points, dice = found.groups()[1:] if found else (None, None)
        if name in given:
            raise Illegal(f"The traits give {_TRAIT_NAMES[name]} twice.")
        given[name] = int(points) if points else tuple(map(int, re.findall(r"\d+", dice))) if dice else True
    try:
        return _TRAITS.validate_python(given)
    except ValidationError as error:
        fault = error.errors()[0]
        trait = f"{_TRAIT_NAMES[str(fault['loc'][0])]}: " if fault["loc"] else ""
        raise Illegal(f"{trait}{worded(fault)}. Write traits as HP 30, dice d10+d6, fearless.") from None


def write_traits(traits: Traits | None) -> str:
    phrases = []
    for name, said in _TRAIT_NAMES.items() if traits else ():
        value = getattr(traits, name)
        if value is True:
            phrases.append(said)
        elif isinstance(value, tuple) and value:
            phrases.append(f"{said} {'+'.join(f'd{sides}' for sides in value)}")
        elif type(value) is int:
            phrases.append(f"{said} {value}")
    return "; ".join(phrases)
