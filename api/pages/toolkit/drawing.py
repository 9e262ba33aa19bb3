"""The templates, and the wording of figures and times in them."""

import re
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from datetime import datetime
from functools import cache
from types import SimpleNamespace
from typing import Any
from zoneinfo import ZoneInfo

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import to_jsonable_python

from api.pages.toolkit import charts
from api.pages.toolkit.forms import as_json
from api.pages.toolkit.schema import shape_of, spoken
from api.pages.toolkit.typed import as_text
from domains.rules.base.wording import capitalised, duration, excerpt
from domains.services.domains.coats_of_arms import arms_of

_VISIT: ContextVar[Any] = ContextVar("visit")


class _CurrentVisit:
    """The templates' ``at``. Macros are loaded once, so it stands for whichever visit is being drawn."""

    def __getattr__(self, name: str) -> Any:
        return getattr(_VISIT.get(), name)


def number(value: float) -> str:
    return f"{value:,}".replace("-", "−")


def money(amount: float, signed: bool = False) -> str:
    return f"{'+' * (signed and amount > 0)}{number(round(amount))}s"


def percent(chance: float) -> str:
    """A chance that is not certain never reads as 0% or 100%."""
    text = f"{round(chance * 100, 2):g}%"
    if 0 < chance < 1:
        return {"0%": "<0.01%", "100%": ">99.99%"}.get(text, text)
    return text


def counted(count: int, one: str, many: str = "") -> str:
    return f"{number(count)} {one if count == 1 else many or one + 's'}"


def when(moment: datetime) -> Markup:
    """In the campaign's time zone, until the page's script puts it into the reader's."""
    campaign = getattr(_VISIT.get(), "campaign", None)
    local = moment.astimezone(ZoneInfo(campaign.timezone if campaign else "UTC"))
    text = f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(timespec="seconds"), text)


def abridged(text: str) -> str:
    """Seeds and commitments are cut short. The page of dice has them whole."""
    return re.sub(r"\b([0-9a-f]{8})[0-9a-f]{56}\b\.?", r"\1…", text)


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
    templates.globals.update(at=_CurrentVisit(), shape_of=shape_of, arms_of=arms_of, plot=charts.plot)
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
