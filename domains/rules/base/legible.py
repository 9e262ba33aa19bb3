"""Text that can be seen, and that leaves the words around it alone.

It is asked of what users send, not of the field types: text that is already stored must still open.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

from pydantic import BaseModel

#: The right-to-left override, and any other change of direction that is never ended.
_TURNS_TEXT = re.compile("\u202e|[\u202a\u202b\u202d][^\u202a-\u202d]*$|[\u2066-\u2068][^\u2066-\u2069]*$")
#: Letters and signs that are drawn as nothing: the Hangul fillers and the blank of Braille.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def require_legible(value: object) -> None:
    """Raises ``ValueError`` for any text in the value, however deep it lies."""
    if isinstance(value, str):
        if not value.isascii():
            _check(value)
    elif isinstance(value, Mapping):
        require_legible(list(value.items()))
    elif isinstance(value, list | tuple | BaseModel):
        for part in value:
            require_legible(part)
    elif is_dataclass(value):
        require_legible([getattr(value, each.name) for each in fields(value)])


def _check(text: str) -> None:
    if turn := _TURNS_TEXT.search(text):
        raise ValueError(f"must not contain U+{ord(turn[0][0]):04X}, which turns the text after it around")
    unseen = (
        each in _BLANKS or each.isspace() or unicodedata.category(each) in ("Cf", "Mn") for each in text
    )
    if text.strip() and all(unseen):
        raise ValueError("must have a letter or sign that can be seen")
