"""``[[name]]`` and ``[[name|words]]``.

A text is never rewritten, so a link shows the words that were typed, whatever its page is called by now.
The name behind other words may be a secret. A player gets it only if it leads them to a page.
"""

import re
from collections import defaultdict
from collections.abc import Callable

from domains.rules.base import limits

#: In a table the bar needs a backslash, or it would end the cell.
LINK = re.compile(
    rf"\[\[(?P<name>[^\[\]|\n]{{1,{2 * limits.NAME_LENGTH}}}?)(?:\\?\|(?P<words>[^\[\]\n]*))?\]\]"
)
#: Stands for a name that leads its reader nowhere.
MASK = "?"

#: Whether a name leads the reader to a page.
Leads = Callable[[str], bool]


def name_of(link: re.Match[str]) -> str:
    return link["name"].strip()


def words_of(link: re.Match[str]) -> str:
    return (link["words"] or "").strip() or name_of(link)


def names_in(text: str) -> set[str]:
    return {name_of(link) for link in LINK.finditer(text)} - {MASK}


def can_be_linked(name: str) -> bool:
    return names_in(f"[[{name}]]") == {name}


def masked(text: str, leads: Leads) -> str:
    """The text as a player gets it."""
    return LINK.sub(lambda link: _renamed(link, MASK) if _hides(link, leads) else link[0], text)


def unmasked(edited: str, stored: str, leads: Leads) -> str:
    """A player's edit of the masked text. Each masked link whose words they kept has its name again."""
    hidden = defaultdict[str, list[str]](list)
    for link in LINK.finditer(stored):
        if _hides(link, leads):
            hidden[words_of(link)].append(link["name"])

    def restored(link: re.Match[str]) -> str:
        names = hidden[words_of(link)]
        return (
            _renamed(link, names.pop(0)) if name_of(link) == MASK and _has_words(link) and names else link[0]
        )

    return LINK.sub(restored, edited)


def _has_words(link: re.Match[str]) -> bool:
    return bool((link["words"] or "").strip())


def _hides(link: re.Match[str], leads: Leads) -> bool:
    return _has_words(link) and not leads(name_of(link))


def _renamed(link: re.Match[str], name: str) -> str:
    return f"[[{name}{link.string[link.end('name') : link.end()]}"
