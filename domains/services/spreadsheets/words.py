"""A cell that holds a name, one of the game's words, a yes or no, or a spreadsheet's error."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from domains.rules.base.fields import Name
from domains.rules.base.legible import require_legible
from domains.rules.base.mistakes import worded
from domains.rules.base.refusal import Illegal
from domains.services.spreadsheets.findings import quoted
from domains.services.spreadsheets.rows import UNCALCULATED

Word = TypeVar("Word", bound=str)
#: What people write in a cell that has nothing to say.
NOTHING = frozenset({"", "-", "--", "–", "—", "none", "n/a", "na", "null", "nan"})
#: Such as #REF!, in any language.
_ERROR = re.compile(r"#([^\Wa-z]|[/¡¿])+[!?]|#N[/.]?[ABDV]|#{3,}|Err:\d+")
ERROR_IN_A_LIST = re.compile(rf"(?<![^\s,;&+/])(?:{_ERROR.pattern})(?![^\s,;&+/])")
_IN_QUOTES = re.compile(r'"[^"]*"')
_YES, NO = ("yes", "y", "true", "x", "1", "✓", "✔"), ("no", "n", "false", "0")
_NAME: TypeAdapter[str] = TypeAdapter(Name)
_BREAK = re.compile(r" ?[\r\n\t]\s*")


def plain(text: str) -> str:
    """Text without its case, spacing and punctuation, for matching against the game's words."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def require_a_value(text: str, *, free: bool) -> None:
    """In ``free`` text, only a whole cell is taken for a spreadsheet's error."""
    if text == UNCALCULATED:
        raise Illegal("The formula has no result yet. Open the workbook in a spreadsheet and save it.")
    if error := _ERROR.fullmatch(text) if free else ERROR_IN_A_LIST.search(_IN_QUOTES.sub("", text)):
        raise Illegal(f"{quoted(error[0])} is a spreadsheet's error. Mend its formula, or type the value.")


def read_name(text: str) -> str:
    """A name that was broken over lines to fit its cell is one line again."""
    try:
        require_legible(text)
        return _NAME.validate_python(_BREAK.sub(" ", text))
    except ValueError as error:
        cause = worded(error.errors()[0]) if isinstance(error, ValidationError) else error
        raise Illegal(f"A name {cause}.") from None


def read_word(text: str, words: Iterable[Word], what: str) -> Word:
    """One of the game's words, in any case, singular or plural, in British or American spelling."""
    known = {plain(word): word for word in words}
    key = plain(text).replace("armor", "armour")
    for form in (key, key.removesuffix("s"), f"{key}s", key.removesuffix("e"), key.removesuffix("en")):
        if form in known:
            return known[form]
    raise Illegal(f"There is no {what} called {quoted(text)}. Choose from: {', '.join(known.values())}.")


def read_yes(text: str) -> bool:
    if text.lower() not in (*_YES, *NO):
        raise Illegal(f"{quoted(text)} is neither yes nor no.")
    return text.lower() in _YES
