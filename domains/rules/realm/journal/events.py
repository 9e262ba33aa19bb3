"""Typed events. Rules and services state facts, and only the functions in ``wording`` put them into words."""

import importlib
import inspect
from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from functools import cache, lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, cast

from pydantic import TypeAdapter
from pydantic_core import to_json

from domains.rules.realm.journal import wording

Facts = ParamSpec("Facts")


class Audience(StrEnum):
    """Who may read an event. The GMs read them all."""

    PUBLIC = "public"
    #: The domain's rulers, and every player when the GM opens the books.
    BOOKS = "books"
    #: The domain's rulers, whether or not the books are open.
    RULERS = "rulers"
    #: The players to whom the domain is made known, and not its rulers.
    KNOWERS = "knowers"
    GM = "gm"


class Told(NamedTuple):
    """Something that happened: its type and facts, and their wording for a reader who knows no secret."""

    #: Such as ``economy.tax_collected``. It is stored, so a released one keeps its name and its facts.
    type: str
    #: The group that users filter by.
    kind: str
    audience: Audience
    facts: Mapping[str, object]
    text: str


def event(
    kind: str, audience: Audience = Audience.BOOKS, *, routine: bool = False
) -> Callable[[Callable[Facts, str]], Callable[Facts, Told]]:
    """Makes a type of event of a function that words its facts.

    A ``routine`` one comes thousands of times over with the same few facts, and each mix is worded once.
    """

    def declare(words: Callable[Facts, str]) -> Callable[Facts, Told]:
        name, names = type_of(words), tuple(inspect.signature(words).parameters)

        @wraps(words)
        def tell(*facts: Facts.args, **more: Facts.kwargs) -> Told:
            named = dict(zip(names, facts, strict=False), **more)
            return Told(name, kind, audience, named, words(*facts, **more))

        return cast(Callable[Facts, Told], lru_cache(2048)(tell)) if routine else tell

    return declare


def type_of(words: Callable[..., object]) -> str:
    return f"{words.__module__.rpartition('.')[2]}.{words.__name__}"


def reworded(name: str, facts: Mapping[str, Any], known: Collection[str]) -> str:
    """A stored event, for a reader to whom these hidden domains are known."""
    return _reader(name).validate_json(to_json(opened(facts, known)))


def opened(facts: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    return {key: fact | {"hidden": False} if mentions(fact, known) else fact for key, fact in facts.items()}


def mentions(fact: object, known: Collection[str]) -> bool:
    return isinstance(fact, dict) and "hidden" in fact and fact.get("id") in known


@cache
def _reader(name: str) -> TypeAdapter[str]:
    feature, _, function = name.partition(".")
    declared = getattr(importlib.import_module(f"{wording.__name__}.{feature}"), function)
    return TypeAdapter(inspect.unwrap(declared))
