"""Field types that carry their own limits, so that rule state and requests are checked alike."""

import re
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from domains.rules.base import limits

#: For ``pydantic.with_config`` on a dataclass that users fill in: a misspelt field is an error.
EXACT = ConfigDict(extra="forbid")
_CONTROL = re.compile("[\x00-\x1f\x7f]")


def with_plain_breaks(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _one_line(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("must be one line, without control characters")
    return text


def _storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("must not contain the NUL character")
    return text


#: A name that may be left blank.
Label = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_LENGTH), AfterValidator(_one_line)
]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH),
    AfterValidator(_one_line),
]
Note = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=limits.NOTE_LENGTH), AfterValidator(_storable)
]
Reason = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NOTE_LENGTH),
    AfterValidator(_storable),
]
Id = Annotated[str, StringConstraints(min_length=1, max_length=64), AfterValidator(_one_line)]
Money = Annotated[int, Field(ge=0, le=limits.MONEY, strict=True)]
SignedMoney = Annotated[int, Field(ge=-limits.MONEY, le=limits.MONEY, strict=True)]
Heads = Annotated[int, Field(ge=1, le=limits.HEADS, strict=True)]
