"""What a page module adds to the shell. It lists them in ``ADDS``, so no file has to name every page."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from types import ModuleType
from typing import Any, Literal, TypeVar

from api import pages
from domains.services.core.transactions import Who

Scope = Literal["campaign", "domain"]


class Slot(StrEnum):
    #: Under a person's list of campaigns.
    HOME = "home"
    #: On the desk, and on the page of domains for a player.
    CAMPAIGN = "campaign"
    #: Among the GM's controls for the month.
    MONTH = "month"
    #: On the page of what is coming, under the open month.
    COMING = "coming"
    #: On the campaign's settings page.
    SETTINGS = "settings"
    #: At the top of a domain's overview, for what must not be missed.
    ALERT = "alert"
    #: Inside the alert of one open revolt. Its loader and template are also given ``revolt``.
    REVOLT = "revolt"
    #: On a domain's overview, right under the order or what stands in its place.
    ORDER = "order"
    #: In the row of buttons under that, for dealings with other domains.
    DEALINGS = "dealings"
    #: Among the cards of a domain's overview.
    DOMAIN = "domain"
    #: Inside a form, where ``ui.outcomes`` stands. Its loader is given that macro's arguments.
    OUTCOMES = "outcomes"
    #: On a character's page. Its loader and template are also given ``character``.
    CHARACTER = "character"
    #: In the map's panel. Its loader and template are also given ``hex``, the chosen hex's number, which may
    #: be one that the visitor does not know.
    HEX = "hex"
    #: Under the map, for what belongs to no one hex.
    MAP = "map"


class Group(StrEnum):
    """One entry of the navigation that stands for several pages, which are listed on each of them."""

    ARMY = "Army"
    PLAN = "Plan"
    COURT = "Court"
    BOOKS = "Books"
    POST = "Post"
    DOMAINS = "Domains"
    WORLD = "World"
    MAP = "Map"
    GAZETTE = "Gazette"
    WAR = "War"
    CHARACTERS = "Characters"
    RECORDS = "Records"
    RULES = "Rules"
    SETTINGS = "Settings"


def with_a_map(at: Any) -> bool:
    """For ``listed``."""
    return bool(at.has_map)


def linked_elsewhere(_: object) -> bool:
    """For ``listed``, where another page has the link at the place where it is wanted."""
    return False


@dataclass(frozen=True, slots=True)
class Tab:
    """An entry in the navigation. ``path`` follows the campaign's or the domain's address."""

    scope: Scope
    label: str
    path: str
    who: Who = Who.MEMBER
    #: What is needed most often comes first.
    order: int = 50
    group: Group | None = None
    #: Takes the visit, and returns how many things there are unread.
    unread: Callable[[Any], int] = lambda _: 0
    #: What it is called for a GM, who gets more or another page there.
    gm_label: str | None = None
    #: Takes the visit. While this is false the page can still be opened, and is listed only on itself.
    listed: Callable[[Any], bool] = lambda _: True
    #: The paths of pages that belong to it, though they do not lie under its own.
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Panel:
    """A template shown in a slot. ``load`` takes the visit and returns its variables, or None to stay out."""

    slot: Slot
    template: str
    load: Callable[..., Mapping[str, object] | None] = lambda *_, **__: {}
    who: Who = Who.MEMBER
    order: int = 50


@dataclass(frozen=True, slots=True)
class File:
    """An entry on the downloads page. ``path`` follows the campaign's or the domain's address."""

    scope: Scope
    label: str
    path: str
    about: str
    who: Who = Who.MEMBER
    order: int = 50
    #: Whether it takes ``from_month`` and ``to_month``.
    by_month: bool = False
    #: Takes the visit. The file can be fetched even while it is not listed.
    listed: Callable[[Any], bool] = lambda _: True


@dataclass(frozen=True, slots=True)
class DeskForm:
    """How one kind of item is settled on the desk. An item of a kind that has none only links to its page.

    ``load`` takes the GM's visit and the item, and returns the variables of the template, which is also given
    ``item``. A form in it must lead back to the page that it was on.
    """

    kind: str
    template: str | None = None
    load: Callable[..., Mapping[str, object]] = lambda *_: {}
    #: The words of the link to the item's own page.
    link: str = "Open"
    #: The same as ``load``, but called once, with all the page's items of this kind.
    load_all: Callable[..., Mapping[str, object]] = lambda *_: {}
    order: int = 50


Addition = TypeVar("Addition", Tab, Panel, File, DeskForm)


@cache
def page_modules() -> list[ModuleType]:
    names = (module.name for module in pkgutil.walk_packages(pages.__path__, "api.pages."))
    return [importlib.import_module(name) for name in names if not name.startswith("api.pages.toolkit")]


@cache
def _additions() -> list[object]:
    found = (each for module in page_modules() for each in getattr(module, "ADDS", ()))
    return sorted(found, key=lambda each: each.order)


def added(kind: type[Addition]) -> list[Addition]:
    return [each for each in _additions() if isinstance(each, kind)]
