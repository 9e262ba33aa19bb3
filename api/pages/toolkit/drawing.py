"""The templates, and the wording of figures and times in them."""

from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from datetime import datetime
from functools import cache
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any
from zoneinfo import ZoneInfo

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import to_jsonable_python

from api.pages.toolkit import charts
from api.pages.toolkit.forms import as_json
from api.pages.toolkit.schema import shape_of, spoken
from api.pages.toolkit.typed import as_text
from domains.rules.base.wording import abridged, capitalised, duration, excerpt, money, percent
from domains.rules.realm.forecast.outlook import WITHOUT_EVENTS
from domains.rules.realm.forecast.plan_risks import PLAN_MONTHS
from domains.rules.realm.forecast.risk import TOO_RISKY
from domains.rules.realm.rulebook import MAX_SIZ
from domains.services.domains.coats_of_arms import arms_of

_VISIT: ContextVar[Any] = ContextVar("visit")


class _CurrentVisit:
    """The templates' ``at``. Macros are loaded once, so it stands for whichever visit is being drawn."""

    def __getattr__(self, name: str) -> Any:
        return getattr(_VISIT.get(), name)


class _Wordings:
    """The templates' ``wording``. ``wording.orders`` is the module ``domains.services.orders.wording``."""

    def __getitem__(self, feature: str) -> ModuleType:
        return import_module(f"domains.services.{feature}.wording")


def number(value: float) -> str:
    return f"{value:,}".replace("-", "−")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{number(count)} {one if count == 1 else many or one + 's'}"


def when(moment: datetime) -> Markup:
    """In the campaign's time zone, until the page's script puts it into the reader's."""
    campaign = getattr(_VISIT.get(), "campaign", None)
    local = moment.astimezone(ZoneInfo(campaign.timezone if campaign else "UTC"))
    text = f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(timespec="seconds"), text)


def marked(text: str, words: str, url: str = "") -> Markup:
    """A service's sentence, with the last of these words in bold or as a link."""
    before, found, after = text.rpartition(words)
    mark = Markup('<a href="{1}">{0}</a>' if url else "<b>{0}</b>").format(found, url) if found else ""
    return Markup("{}{}{}").format(before, mark, after)


def labelled(options: Mapping[Any, Any] | Iterable[Any]) -> list[tuple[str, Any]]:
    """Options as pairs of value and label, from a mapping, from pairs or from bare values."""
    listed = options.items() if isinstance(options, Mapping) else options
    both = (each if isinstance(each, tuple | list) else (each, spoken(each)) for each in listed)
    return [(as_text(value), label) for value, label in both]


def pairs(things: Iterable[object], first: str, second: str) -> list[tuple[Any, Any]]:
    """Two attributes of each thing, such as its id and its name."""
    return [(getattr(each, first), getattr(each, second)) for each in things]


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("api.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    wordings = (number, money, percent, counted, duration, when, spoken, abridged, labelled, capitalised)
    templates.filters.update({each.__name__: each for each in wordings})
    templates.filters.update(plain=to_jsonable_python, zip=zip, pairs=pairs, as_json=as_json, excerpt=excerpt)
    templates.filters.update(marked=marked)
    templates.globals.update(
        TOO_RISKY=TOO_RISKY, PLAN_MONTHS=PLAN_MONTHS, MAX_SIZ=MAX_SIZ, WITHOUT_EVENTS=WITHOUT_EVENTS
    )
    templates.globals.update(
        wording=_Wordings(), at=_CurrentVisit(), shape_of=shape_of, arms_of=arms_of, plot=charts.plot
    )
    macros = SimpleNamespace()
    templates.globals["ui"] = macros
    for name in templates.list_templates(filter_func=lambda name: name.startswith("toolkit/")):
        module = vars(templates.get_template(name).module)
        vars(macros).update({key: macro for key, macro in module.items() if not key.startswith("_")})
    return templates


def draw(visit: object, template: str, variables: Mapping[str, object]) -> str:
    before = _VISIT.set(visit)
    try:
        return environment().get_template(template).render(variables)
    finally:
        _VISIT.reset(before)
