"""A JSON schema, read as the kind of form control that suits each of its parts."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from pydantic import TypeAdapter

from domains.rules.base import limits
from domains.rules.base.wording import capitalised

Schema = Mapping[str, Any]

_INITIALS = re.compile(r"\b(?:gm|hp|npc|siz|xp)\b")


def spoken(name: object) -> str:
    return capitalised(_INITIALS.sub(lambda found: found[0].upper(), str(name).replace("_", " ")))


class Shape:
    def __init__(self, schema: Schema | bool, root: Schema | None = None, name: str = "") -> None:
        part = dict(schema) if isinstance(schema, Mapping) else {}
        self._root = part if root is None else root
        self.nullable = False
        self.about: str = part.get("description", "")
        # Pydantic makes up a title from the name, and the name itself reads better.
        title = part.get("title", "")
        self.label: str = spoken(name) if title.lower() in ("", name.replace("_", " ").lower()) else title
        self._variants: list[Schema] = []
        while True:
            if reference := part.pop("$ref", None):
                part = {**self._root["$defs"][reference.rpartition("/")[2]], **part}
            elif options := part.pop("anyOf", None) or part.pop("oneOf", None):
                real = [option for option in options if option.get("type") != "null"]
                self.nullable |= len(real) < len(options)
                if len(real) == 1:
                    part = {**real[0], **part}
                else:
                    self._variants = real
            else:
                break
        self.schema = part
        self.default = part.get("default")

    @cached_property
    def kind(self) -> str:
        """One of choice, object, map, tuple, list, union, boolean, integer, number, string and any."""
        if self.choices:
            return "choice"
        if self.variants:
            nested = any(each.kind in ("object", "map", "tuple", "list") for each in self.variants)
            return "union" if nested else "any"
        match self.schema.get("type", "any"):
            case "object":
                return "object" if "properties" in self.schema else "map"
            case "array":
                return "tuple" if "prefixItems" in self.schema else "list"
            case other:
                return str(other)

    @cached_property
    def choices(self) -> list[Any]:
        if self.variants and all(each.choices for each in self.variants):
            return [choice for each in self.variants for choice in each.choices]
        return [self.schema["const"]] if "const" in self.schema else list(self.schema.get("enum", ()))

    @cached_property
    def variants(self) -> list["Shape"]:
        return [Shape(each, self._root) for each in self._variants]

    @cached_property
    def fields(self) -> dict[str, "Shape"]:
        if "prefixItems" in self.schema:
            parts = enumerate(self.schema["prefixItems"])
            return {str(place): Shape(part, self._root, f"part {place + 1}") for place, part in parts}
        parts = self.schema.get("properties", {}).items()
        return {name: Shape(part, self._root, name) for name, part in parts}

    @cached_property
    def item(self) -> "Shape":
        """An item of a list, or a value of a map."""
        patterns = self.schema.get("patternProperties", {}).values()
        part = self.schema.get("items") or next(iter(patterns), self.schema.get("additionalProperties", {}))
        return Shape(part, self._root, "value")

    @cached_property
    def key(self) -> "Shape":
        return Shape({"type": "string", **self.schema.get("propertyNames", {})}, self._root, "name")

    @property
    def title(self) -> str:
        return str(self.schema.get("title") or spoken(self.kind))

    @property
    def may_be_blank(self) -> bool:
        """Whether an empty box means empty text, rather than no answer."""
        return self.kind == "string" and not any(map(self.schema.get, ("minLength", "pattern", "format")))

    @property
    def is_money(self) -> bool:
        """It has a treasury's bound, or its description says that it counts shillings."""
        counted = self.schema.get("maximum") == limits.MONEY or self.about.startswith("Shillings")
        return counted and self.kind in ("integer", "number")

    @property
    def is_share(self) -> bool:
        return self.kind == "number" and self.schema.get("maximum") == 1

    @property
    def is_percentage(self) -> bool:
        return self.kind in ("integer", "number") and "percent" in self.label.lower()

    def variant_of(self, value: object) -> int:
        """Which of a union's variants holds this value."""
        return next((place for place, each in enumerate(self.variants) if each._holds(value)), 0)

    def _holds(self, value: object) -> bool:
        if isinstance(value, Mapping) and self.kind == "object":
            fields = self.fields
            return all(
                name in fields and (part is None or part in (fields[name].choices or [part]))
                for name, part in value.items()
            )
        if isinstance(value, Mapping | list):
            return self.kind in (("map",) if isinstance(value, Mapping) else ("list", "tuple"))
        kinds = {bool: ("boolean",), int: ("integer", "number"), float: ("number",), str: ("string",)}
        return value in self.choices or self.kind in kinds.get(type(value), ())


@cache
def adapter_of(model: Any) -> TypeAdapter[Any]:
    return TypeAdapter(model)


@cache
def _shape_of_model(model: Any) -> Shape:
    return Shape(adapter_of(model).json_schema())


def shape_of(source: Any) -> Shape:
    """The shape of a JSON schema, or of any type that pydantic can check."""
    if isinstance(source, Shape):
        return source
    return Shape(source) if isinstance(source, Mapping) else _shape_of_model(source)
