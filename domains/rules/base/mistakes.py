"""Pydantic's errors in plain words, without the input, which may be a secret."""

from collections.abc import Mapping
from typing import Any

_WHOLE, _NUMBER = "must be a whole number", "must be a number"
_LIST, _OBJECT, _UNKNOWN = "must be a list", "must be an object with named fields", "is not a known field"
_WORDING = {
    "missing": "is required",
    "extra_forbidden": _UNKNOWN,
    "unexpected_keyword_argument": _UNKNOWN,
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("float_type", "float_parsing"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("list_type", "tuple_type", "set_type", "frozen_set_type"), _LIST),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type", "dataclass_type"), _OBJECT),
    "string_type": "must be text",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "string_too_short": "must have at least {min_length} characters",
    "string_too_long": "must have at most {max_length} characters",
    "too_short": "must have at least {min_length} items",
    "too_long": "must have at most {max_length} items",
    "string_pattern_mismatch": "is not of the form {pattern}",
}


def worded(error: Mapping[str, Any]) -> str:
    """What is wrong with a field, to follow its name. It has no full stop."""
    bounds = error.get("ctx", {})
    if bounds.get("min_length") == 1:
        return "must not be empty"
    if wording := _WORDING.get(error["type"]):
        return wording.format_map({name: _figure(bound) for name, bound in bounds.items()})
    return str(error["msg"]).removeprefix("Value error, ").replace("Input should", "must", 1).rstrip(".")


def placed(error: Mapping[str, Any]) -> str:
    """The same after the field's name, if it has one."""
    return f"{'.'.join(map(str, error['loc']))}: {worded(error)}".removeprefix(": ")


def _figure(bound: object) -> str:
    return f"{bound:,}".removesuffix(".0") if isinstance(bound, int | float) else str(bound)
