"""Turning a form into a request, and showing a refused one again with what was typed."""

import re
import secrets
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from pydantic import JsonValue, ValidationError
from pydantic_core import ErrorDetails, from_json, to_json

from api.pages.toolkit.schema import adapter_of, shape_of
from api.pages.toolkit.typed import Typed, as_text, value_of
from domains.rules.base.mistakes import worded
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised

Model = TypeVar("Model")
#: The names of the hidden fields of ``ui.shown``, and of a form's ``editing``, begin so.
SHOWN, EDITING = "_shown:", "_editing:"

_WORDING = {
    "missing": "Fill this in.",
    "string_too_short": "Fill this in.",
    "string_too_long": "Use at most {max_length:,} characters.",
    "string_pattern_mismatch": "This is not in the form that is asked for.",
    "int_type": "Give a whole number, such as 12 or 1,200.",
    "int_parsing": "Give a whole number, such as 12 or 1,200.",
    "float_type": "Give a number, such as 0.5.",
    "float_parsing": "Give a number, such as 0.5.",
    "greater_than_equal": "Give {ge:,} or more.",
    "less_than_equal": "Give {le:,} or less.",
}


class Mistakes(Illegal):
    """Messages by the name of their field. One with no name is about the whole form."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {text}" if name else text for name, text in fields.items()))
        self.fields = dict(fields)


def mistakes_in(error: ValidationError, typed: Typed, under: str = "") -> Mistakes:
    found: dict[str, str] = {}
    for each in error.errors():
        name = ".".join(filter(None, (under, typed.part(under).name_of(each["loc"]))))
        found.setdefault(name, _worded(each))
    return Mistakes(found)


def _worded(error: ErrorDetails) -> str:
    if error["type"] in _WORDING:
        length = f" This has {len(error['input']):,}." if error["type"] == "string_too_long" else ""
        return _WORDING[error["type"]].format(**error.get("ctx", {})) + length
    text = worded(error).rstrip(".")
    text = f"This {text}" if text.startswith(("is ", "must ")) else text
    return f"{capitalised(text)}."


def parse(typed: Typed, model: type[Model], under: str = "", /, **given: object) -> Model:
    values, kind = value_of(typed.part(under), shape_of(model)), cast(Hashable, model)
    try:
        parsed: Model = adapter_of(kind).validate_json(to_json({**values, **given} if given else values))
    except ValidationError as error:
        raise mistakes_in(error, typed, under) from None
    return parsed


@dataclass(slots=True)
class Refusal:
    """A form that was sent and not accepted."""

    form: str
    typed: Typed
    status: int
    message: str
    fields: dict[str, str] = field(default_factory=dict)
    #: Whether the page has a place for it. If not, the shell shows it at the top.
    shown: bool = False
    #: The values that somebody else had changed, as the message says.
    clashes: frozenset[str] = frozenset()


class Forms:
    """What the macros know while a page is drawn: the form that they are in, and whether it is refilled."""

    def __init__(self, refusal: Refusal | None, *, a_part: bool = False) -> None:
        """``a_part`` is put into a page that is open already, so its controls need ids that that has not."""
        self.refusal = refusal
        self._refill: Refusal | None = None
        self._controls = secrets.randbits(48) if a_part else 0

    def is_refused(self, form: str) -> bool:
        return self.refusal is not None and self.refusal.form == form

    def enter(self, form: str) -> str:
        self._refill = self.refusal if self.is_refused(form) else None
        return ""

    def editing(self, values: Mapping[str, object], under: str = "") -> dict[str, str]:
        """The hidden fields that say what a form's controls held when it was first drawn.

        A refused form keeps the old ones beside the old typing, or sending it again would revert a change
        of which nobody was told. A clash has been told, and a control that was not touched is drawn afresh.
        """
        fields = {EDITING + name: as_json(value) for name, value in values.items()}
        if refill := self._refill:
            sent, controls = dict(refill.typed.sent), refill.typed.part(under)
            for name, old in shown_in(refill.typed, EDITING).items():
                control = controls.parts.get(name)
                if control and not control.parts and control.text == as_text(old):
                    del controls.parts[name]
                elif name in values and name not in refill.clashes:
                    fields[EDITING + name] = sent[EDITING + name]
                elif control and isinstance(old, list):
                    _forget_untouched_cells(control, old)
        return fields

    def leave(self) -> list[str]:
        """What is wrong with the form, besides the errors that stand by their fields."""
        refusal, self._refill = self._refill, None
        if refusal is None:
            return []
        refusal.shown = True
        return self.complaints(refusal)

    @staticmethod
    def complaints(refusal: Refusal) -> list[str]:
        unplaced = (str(Mistakes({name.replace("_", " "): text})) for name, text in refusal.fields.items())
        outcome = "What you sent was not taken, and nothing was changed." if refusal.status == 503 else ""
        return [text for text in (refusal.message, outcome, *unplaced) if text]

    @property
    def refilled(self) -> bool:
        return self._refill is not None

    @property
    def typed(self) -> Typed | None:
        """All that was typed into the form, if it is refilled."""
        return self._refill.typed if self._refill else None

    def new_id(self) -> str:
        self._controls += 1
        return f"control-{self._controls}"

    def error(self, name: str) -> str:
        return self._refill.fields.pop(name, "") if self._refill else ""

    def text(self, name: str, value: object) -> str:
        typed = self._typed(name)
        return typed.text if typed else as_text(value)

    def texts(self, name: str, values: Sequence[object]) -> list[str]:
        typed = self._typed(name)
        return typed.values if typed else [as_text(value) for value in values]

    def rows(self, name: str, rows: Sequence[Any]) -> Sequence[Any]:
        typed = self._typed(name)
        return [None] * len(typed.rows) if typed else rows

    def _typed(self, name: str) -> Typed | None:
        return self._refill.typed.at(name) if self._refill else None


def _forget_untouched_cells(table: Typed, old: Sequence[JsonValue]) -> None:
    for place, was in enumerate(old):
        cell = table.parts.get(str(place))
        if cell and isinstance(was, int) and value_of(cell, shape_of(int)) == was:
            del table.parts[str(place)]


def as_json(value: object) -> str:
    return to_json(value).decode()


def shown_in(typed: Typed, *prefixes: str) -> dict[str, JsonValue]:
    """What a form says that it was shown. What cannot be read is null, and so out of date."""
    found: dict[str, JsonValue] = {}
    for field_name, text in typed.sent:
        if field_name.startswith(prefixes):
            name = field_name.partition(":")[2]
            found[name] = None
            with suppress(ValueError):
                found[name] = from_json(text, allow_inf_nan=False)
    return found


def die_faces(text: str, field: str = "") -> tuple[int, ...]:
    """Real dice, as they were typed into this field."""
    faces = text.replace(",", " ").split()
    if not all(re.fullmatch("[1-9][0-9]{0,2}", face) for face in faces):
        raise Mistakes({field: "Give the faces as numbers with spaces between, such as 4 3 6."})
    return tuple(map(int, faces))
