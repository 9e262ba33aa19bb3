"""Declaring commands and actions, and describing the commands to Discord."""

import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

from api import discord as features
from api.discord.toolkit.at import At
from api.discord.toolkit.replies import Choice, Form, Handler, Reply
from domains.rules.base.wording import capitalised
from domains.services.discord.finding import domains_to_act_for
from domains.services.discord.links import User
from domains.services.discord.shortcuts import Screen
from domains.services.notices.discord import cut

Marked = TypeVar("Marked", bound=Handler)

SUBCOMMAND = 1
OPTION_TYPES: dict[object, int] = {str: 3, int: 4, bool: 5, User: 6}
#: Commands work in a server to which the bot was added, and in a direct message to the bot.
_WHERE = {"type": 1, "integration_types": [0], "contexts": [0, 1]}


@dataclass(frozen=True)
class Option:
    """Annotates a command's parameter: a ``str``, ``int``, ``bool``, ``User``, enum or ``Literal``."""

    description: str
    #: Suggestions for what has been typed so far. The person may still send anything.
    complete: Callable[[At, str], Iterable[Choice]] | None = None
    #: The bounds of a number, or of a text's length.
    least: int | None = None
    most: int | None = None


@dataclass(frozen=True, slots=True)
class Parameter:
    option: Option
    kind: Any
    required: bool


@dataclass(frozen=True, slots=True)
class Command:
    description: str
    handler: Handler
    parameters: dict[str, Parameter]
    #: Whether the toolkit takes the option ``domain``, for ``at.domain_id``.
    domain: bool


COMMANDS: dict[str, Command] = {}
ACTIONS: dict[str, Handler] = {}
#: Each with the parameter that takes a shortcut's subject.
SCREENS: dict[str, tuple[Handler, str]] = {}


def name_of(handler: Handler) -> str:
    """Stored buttons hold it, so they stop working if the function is renamed."""
    return f"{handler.__module__}.{handler.__name__}"


def action(handler: Marked) -> Marked:
    """Lets a button, a list or a form call it."""
    ACTIONS[name_of(handler)] = handler
    return handler


def opens(screen: Screen, subject: str = "") -> Callable[[Marked], Marked]:
    """An action for a shortcut, which anybody may press in any month. It changes nothing in the game."""

    def declare(handler: Marked) -> Marked:
        SCREENS[screen] = handler, subject
        return action(handler)

    return declare


def command(name: str, description: str, *, domain: bool = False) -> Callable[[Marked], Marked]:
    """A name of two words is a subcommand. A command is also an action."""

    def declare(handler: Marked) -> Marked:
        if name in COMMANDS:
            raise TypeError(f"There are two commands called /{name}.")
        parameters = _parameters(handler)
        if domain:
            parameters["domain"] = Parameter(Option("If you have several", _own_domains), str, False)
        COMMANDS[name] = Command(description, handler, parameters, domain)
        return action(handler)

    return declare


def _own_domains(at: At, typed: str) -> list[Choice]:
    return [Choice(*each) for each in domains_to_act_for(at.caller, at.seat.campaign_id, typed).items()]


def _parameters(handler: Handler) -> dict[str, Parameter]:
    """One without an ``Option`` is for buttons alone."""
    hints, found = get_type_hints(handler, include_extras=True), {}
    for name, parameter in inspect.signature(handler).parameters.items():
        kind, *notes = get_args(hints[name]) or (None,)
        if option := next((each for each in notes if isinstance(each, Option)), None):
            if get_origin(kind) in (Union, UnionType):
                (kind,) = (each for each in get_args(kind) if each is not NoneType)
            found[name] = Parameter(option, kind, parameter.default is parameter.empty)
    return found


def call(handler: Handler, at: At, args: dict[str, Any]) -> Reply | Form:
    return handler(
        at, **{name: _reader(handler, name).validate_python(value) for name, value in args.items()}
    )


@cache
def _reader(handler: Handler, name: str) -> TypeAdapter[Any]:
    hints = get_type_hints(handler, include_extras=True)
    rest = inspect.getfullargspec(handler).varkw
    return TypeAdapter(hints[name if name in hints or rest is None else rest])


def load_features() -> None:
    for module in pkgutil.walk_packages(features.__path__, f"{features.__name__}."):
        importlib.import_module(module.name)


def described() -> list[dict[str, Any]]:
    """The body of the one ``PUT`` that registers every command."""
    tops: dict[str, dict[str, Any]] = {}
    for name, each in sorted(COMMANDS.items()):
        top, _, sub = name.partition(" ")
        ordered = sorted(each.parameters.items(), key=lambda pair: not pair[1].required)
        body = {"description": each.description, "options": [_described(*pair) for pair in ordered]}
        if sub:
            group = tops.setdefault(top, {"name": top, "options": [], **_WHERE})
            group["options"].append({"type": SUBCOMMAND, "name": sub, **body})
            group["description"] = cut(", ".join(it["name"] for it in group["options"]), 100)
        else:
            tops[top] = {"name": top, **body, **_WHERE}
    return list(tops.values())


def _described(name: str, parameter: Parameter) -> dict[str, Any]:
    option, kind = parameter.option, parameter.kind
    values = [it.value for it in kind] if inspect.isclass(kind) and issubclass(kind, Enum) else []
    values = list(get_args(kind)) if get_origin(kind) is Literal else values
    kind = type(values[0]) if values else kind
    body = {
        "type": OPTION_TYPES[kind],
        "name": name,
        "description": option.description,
        "required": parameter.required,
    }
    if option.complete:
        body["autocomplete"] = True
    elif values:
        body["choices"] = [{"name": capitalised(str(it).replace("_", " ")), "value": it} for it in values]
    bounds = ("min_value", "max_value") if kind is int else ("min_length", "max_length")
    return body | {
        key: it for key, it in zip(bounds, (option.least, option.most), strict=True) if it is not None
    }
