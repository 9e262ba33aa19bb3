"""Stored documents repeat, so each is parsed once. Memory is bounded by their size, not their number."""

from collections.abc import Callable
from typing import TypeVar

MOST_CHARACTERS = 1_000_000

Document = TypeVar("Document")


class Parsed(dict[str, Document]):
    """``parsed[text]`` is the document that the text holds. It must be frozen, since it is shared."""

    def __init__(self, parse: Callable[[str], Document]) -> None:
        super().__init__()
        self._parse, self._characters = parse, 0

    def __missing__(self, text: str) -> Document:
        document = self._parse(text)
        if self._characters > MOST_CHARACTERS:
            self.clear()
            self._characters = 0
        self._characters += len(text)
        self[text] = document
        return document
