"""Sheets, requests and sides in words, for logs and refusals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from domains.rules.characters.models import Model, Sheet


@dataclass(frozen=True, slots=True)
class Difference:
    """A field of a sheet, by its title, as it was and as it is."""

    field: str
    before: JsonValue
    after: JsonValue

    def __str__(self) -> str:
        return f"{self.field} from {_quoted(self.before)} to {_quoted(self.after)}"


def in_words(value: object) -> str:
    """A value of a sheet or a request, given as JSON."""
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | []:
            return "none"
        case list():
            return ", ".join(map(in_words, value))
        case dict() if value:
            (_, first), *rest = value.items()
            details = _fields((name, each) for name, each in rest if each)
            return f"{first} ({details})" if details else str(first)
    return str(value)


def band(names: Sequence[str]) -> str:
    """One side's fighters, in a few words."""
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} others"


def choices_made(request: Model) -> str:
    """The fields that are not at their defaults."""
    return _fields(request.model_dump(mode="json", exclude_defaults=True).items())


def differences(before: Sheet, after: Sheet) -> list[Difference]:
    return differences_from(before.model_dump(mode="json"), after)


def differences_from(old: Mapping[str, Any], after: Sheet) -> list[Difference]:
    """``old`` has any of the sheet's fields, as JSON."""
    new = after.model_dump(mode="json")
    return [
        Difference(field.title or name, old[name], new[name])
        for name, field in type(after).model_fields.items()
        if name in old and old[name] != new[name]
    ]


def _quoted(value: object) -> str:
    return f"“{value}”" if value and isinstance(value, str) else in_words(value)


def _fields(fields: Iterable[tuple[str, object]]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {in_words(value)}" for name, value in fields)
