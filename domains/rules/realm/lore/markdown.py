"""Markdown as HTML that is safe in a page: no raw HTML, no script address, no image and no inline style."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from domains.rules.realm.lore.links import LINK, MASK, masked, name_of, words_of

#: A table fills its short rows, so a few lines could ask for millions of cells.
MOST_CELLS = 20_000
#: Each open bracket around a place has the text read once more, in search of a link's end.
DEEPEST_BRACKET = 4
_ELSEWHERE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_HERE = re.compile(r"/(?!/)")


class Target(NamedTuple):
    """Where a link leads, and what a style sheet should know of it."""

    url: str
    style: str = ""


#: None for a name that leads nowhere. Only its words are shown then.
Find = Callable[[str], Target | None]


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ELSEWHERE.match(url) or _HERE.match(url))


def _lore_link(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    if link and not silent:
        token = state.push("lore_link", "", 0)
        token.info, token.content = name_of(link), words_of(link)
    state.pos = link.end() if link else state.pos
    return bool(link)


def _too_deep(state: StateInline, silent: bool) -> bool:
    """Ends the search for a link's end, which is the only silent reading."""
    if lost := silent and state.level > DEEPEST_BRACKET:
        state.pos = state.posMax
    return lost


@cache
def _parser(tables: bool) -> MarkdownIt:
    parser = _Markdown("js-default", {"breaks": True, "maxNesting": 20})
    # A definition is text that no reader sees, and each use of it repeats its whole address.
    parser.disable(["reference"] if tables else ["reference", "table"])
    parser.inline.ruler.before("link", "lore_link", _lore_link)
    parser.inline.ruler.before("text", "too_deep", _too_deep)
    return parser


def _parsed(text: str) -> list[Token]:
    lines = text.split("\n")
    widest = max(line.count("|") for line in lines) + 1
    return _parser(widest * len(lines) <= MOST_CELLS).parse(text)


def as_html(text: str, find: Find) -> str:
    tokens = _parsed(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            # The page has the first two ranks.
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).removeprefix("text-align:")
        elif token.children:
            token.children = list(_linked(token.children, find))
    parser = _parser(True)
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


def _linked(tokens: list[Token], find: Find) -> Iterator[Token]:
    """An image becomes a link to it. Within another link, only the words stay."""
    within = False
    for token in tokens:
        if token.type in ("lore_link", "image"):
            target = Target(str(token.attrs["src"])) if token.type == "image" else find(token.info)
            words = Token("text", "", 0, content=_words(token))
            if target and not within:
                opening = Token("link_open", "a", 1, attrs={"href": target.url})
                if target.style:
                    opening.attrs["class"] = target.style
                yield from (_guarded(opening), words, Token("link_close", "a", -1))
            else:
                yield words
        else:
            within = token.type == "link_open" or (within and token.type != "link_close")
            yield _guarded(token)


def _guarded(token: Token) -> Token:
    if _ELSEWHERE.match(str(token.attrs.get("href", ""))):
        token.attrs["rel"] = "nofollow noreferrer"
    return token


def _words(token: Token) -> str:
    if token.type == "image":
        return "".join(map(_words, token.children or ())) or "A picture"
    if token.children:
        return "".join(map(_words, token.children))
    return " " if token.type.endswith("break") else token.content


def plain_words(text: str) -> str:
    """What every reader gets, a paragraph to a line: no markup, and no name behind other words."""
    blocks = (" ".join(_words(token).split()) for token in _parsed(masked(text, lambda _: False)))
    return "\n".join(filter(None, blocks))


def linked_names(text: str) -> set[str]:
    """Unlike ``names_in``, this leaves out what only looks like a link, in code or after a backslash."""
    inline = (child for token in _parsed(text) for child in token.children or ())
    return {token.info for token in inline if token.type == "lore_link"} - {MASK}
