"""What was typed into a form, and its reading as the values that a schema asks for.

Names nest with dots and rows are numbered, as in ``levy.0.name``. A map is rows of ``key`` and ``value``.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from api.pages.toolkit.schema import Shape
from domains.rules.base.refusal import Illegal
from domains.services.spreadsheets.numbers import shillings, with_sign

DEEPEST = 24
#: Stands for a field that was left out, so that its default holds.
ABSENT: Any = object()

_WHOLE = re.compile(r"([+-]?(?:\d{1,3}(?:[, \u00a0\u202f]\d{3}){1,9}|\d{1,30})) ?s?")
_DECIMAL = re.compile(r"[+-]?(?:\d{1,30}(?:\.\d*)?|\.\d+)(?:e-\d+)?")


@dataclass(slots=True)
class Typed:
    values: list[str] = field(default_factory=list)
    parts: dict[str, "Typed"] = field(default_factory=dict)
    #: Of the whole form: its fields as they came.
    sent: Sequence[tuple[str, str]] = ()

    @classmethod
    def read(cls, pairs: Iterable[tuple[str, str]]) -> "Typed":
        root = cls(sent=tuple(pairs))
        for name, value in root.sent:
            node = root
            for part in name.split(".", DEEPEST):
                node = node.parts.setdefault(part, cls())
            node.values.append(value.replace("\r\n", "\n"))
        root._close_ranks()
        return root

    def _close_ranks(self) -> None:
        """Drop empty rows and renumber the rest, so that an error's place is a row on the page."""
        for part in self.parts.values():
            part._close_ranks()
        if self.parts and all(name.isdecimal() for name in self.parts):
            rows = (row for row in self.parts.values() if not (row.parts and row.blank))
            self.parts = {str(place): row for place, row in enumerate(rows)}

    @property
    def text(self) -> str:
        """The last value, because a ticked box follows the hidden field that says "no"."""
        return self.values[-1] if self.values else ""

    @property
    def blank(self) -> bool:
        return not any(self.values) and all(part.blank for part in self.parts.values())

    @property
    def rows(self) -> list["Typed"]:
        return [row for name, row in self.parts.items() if name.isdecimal()]

    def at(self, name: str) -> "Typed | None":
        node: Typed | None = self
        for part in name.split(".") if name else ():
            node = node.parts.get(part) if node else None
        return node

    def part(self, name: str) -> "Typed":
        """Like ``at``, but a part that was not sent is empty."""
        return self.at(name) or Typed()

    def name_of(self, place: Sequence[str | int]) -> str:
        """The name of the control that holds the place of one of pydantic's errors."""
        node, name = self, list[str]()
        for index, step in enumerate(map(str, place)):
            keyed = [row for row, part in node.parts.items() if part.part("key").text.strip() == step]
            if "_as" in node.parts:
                steps = [f"as{node.parts['_as'].text}"]
            elif keyed:
                steps = [keyed[0], "key" if "[key]" in place[index + 1 : index + 2] else "value"]
            elif step in node.parts or ((node is self or node.parts) and index == len(place) - 1):
                steps = [step]
            else:
                continue
            name += steps
            node = node.part(".".join(steps))
        return ".".join(name)


def value_of(node: Typed, shape: Shape) -> Any:
    """Text that is not of the kind asked for stays text, for pydantic to refuse."""
    if "_on" in node.parts and node.parts["_on"].text != "true":
        return None
    match shape.kind:
        case "object":
            sent = ((name, part) for name, part in shape.fields.items() if name in node.parts)
            found = ((name, value_of(node.parts[name], part)) for name, part in sent)
            return {name: value for name, value in found if value is not ABSENT}
        case "tuple":
            return _present(value_of(node.part(name), part) for name, part in shape.fields.items())
        case "list":
            rows = node.rows or [Typed([each]) for each in node.values]
            return _present(value_of(row, shape.item) for row in rows if not row.blank)
        case "map":
            return _map(node, shape)
        case "union":
            chosen = node.part("_as").text
            for place, variant in enumerate(shape.variants):
                if chosen == str(place):
                    return value_of(node.part(f"as{place}"), variant)
    if not node.text.strip():
        return None if shape.nullable else "" if shape.may_be_blank else ABSENT
    return _scalar(node.text, shape)


def _present(values: Iterable[Any]) -> list[Any]:
    return [value for value in values if value is not ABSENT]


def _map(node: Typed, shape: Shape) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for row in node.rows:
        key = row.part("key").text.strip()
        if key in found:
            raise Illegal(f"“{key}” is listed twice. Give each entry a name of its own.")
        value = value_of(row.part("value"), shape.item)
        found[key] = None if value is ABSENT else value
    return found


def as_text(value: object) -> str:
    """How a value stands in a control."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _scalar(text: str, shape: Shape) -> Any:
    if shape.kind == "choice":
        return next((choice for choice in shape.choices if as_text(choice) == text), text)
    if shape.kind == "boolean":
        return {"true": True, "false": False}.get(text, text)
    figure = text.strip().replace("−", "-")
    if figure.endswith("%"):
        figure = figure[:-1].rstrip()
        if shape.is_share and _DECIMAL.fullmatch(figure):
            return float(Decimal(figure) / 100)
        if not shape.is_percentage:
            return text
    if shape.kind in ("integer", "number", "any") and (whole := _WHOLE.fullmatch(figure)):
        return int(re.sub(r"[,\s]", "", whole[1]))
    if shape.kind in ("number", "any") and _DECIMAL.fullmatch(figure):
        return float(figure)
    if shape.is_money:
        with suppress(Illegal):
            return with_sign(shillings, figure)
    return text
