"""The base of every request and reply."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from domains.rules.base.legible import require_legible

Item = TypeVar("Item")


class Request(BaseModel):
    """A misspelt field is an error, never silently dropped."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @field_validator("*")
    @classmethod
    def _legible(cls, value: object) -> object:
        require_legible(value)
        return value


def _without_nulls(schema: dict[str, Any], change: "type[Change]") -> None:
    for name, field in schema["properties"].items():
        if name not in change.clearable and {"type": "null"} in field.get("anyOf", ()):
            kinds = [kind for kind in field.pop("anyOf") if kind != {"type": "null"}]
            field.pop("default", None)
            field.update(kinds[0] if len(kinds) == 1 else {"anyOf": kinds})


class Change(Request):
    """What is left out stays as it is. Null is refused: it would seem to clear a field, and do nothing."""

    model_config = ConfigDict(json_schema_extra=_without_nulls)
    #: The fields for which null does mean something.
    clearable: ClassVar[tuple[str, ...]] = ()

    @field_validator("*")
    @classmethod
    def _not_null(cls, value: object, field: ValidationInfo) -> object:
        if value is None and field.field_name not in cls.clearable:
            raise ValueError("cannot be null. Leave it out to keep it as it is")
        return value


class View(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    @classmethod
    def copied_from(cls, source: object, /, **given: object) -> Self:
        """Each field that is not given is the source's attribute of the same name."""
        return cls(**{name: getattr(source, name) for name in cls.model_fields if name not in given}, **given)


class Paging(BaseModel):
    limit: int = Field(default=100, ge=1, le=1000, description="The most items to return.")
    cursor: int = Field(default=0, ge=0, le=2**53, description="The `next_cursor` of the page before.")


# Not a ``View``: pydantic would search every loaded module for the docstrings of each kind of page.
class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next_cursor: int | None = Field(
        description="Pass it as `cursor` for the next page. Null on the last page."
    )


def page_of(items: Sequence[Item], paging: Paging) -> Page[Item]:
    """A page from up to ``limit + 1`` items that were read from the offset ``cursor``."""
    more = len(items) > paging.limit
    return Page(items=list(items[: paging.limit]), next_cursor=paging.cursor + paging.limit if more else None)


def every_page(read: Callable[[Paging], Page[Item]]) -> Iterator[list[Item]]:
    """The items of a whole list. Each page is read only when it is wanted."""
    cursor: int | None = 0
    while cursor is not None:
        page = read(Paging(limit=1000, cursor=cursor))
        yield page.items
        cursor = page.next_cursor
