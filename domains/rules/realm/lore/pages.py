"""The kinds of page, and the texts that each has."""

from enum import StrEnum


class PageKind(StrEnum):
    """What a page is about, in the order of a list. All but the last two are free pages, which a GM adds."""

    GOD = "god"
    FACTION = "faction"
    PERSON = "person"
    PLACE = "place"
    OTHER = "other"
    DOMAIN = "domain"
    CHARACTER = "character"

    @property
    def free(self) -> bool:
        return self not in (PageKind.DOMAIN, PageKind.CHARACTER)

    @property
    def precedence(self) -> int:
        """Among namesakes, a link leads to the lowest. Players name characters, so those come last."""
        return {PageKind.DOMAIN: 0, PageKind.CHARACTER: 2}.get(self, 1)


class Readers(StrEnum):
    """Who reads a text besides the GMs."""

    #: Whoever knows of the page.
    PUBLIC = "public"
    #: A domain's rulers, or a character's player.
    RULERS = "rulers"
    GM = "gm"


def title_of(kind: PageKind, readers: Readers) -> str:
    if readers is Readers.RULERS:
        return "For its player" if kind is PageKind.CHARACTER else "For its rulers"
    return "What is known" if readers is Readers.PUBLIC else "For the GMs"
