"""An expedition as a GM gives it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from domains.rules.base import limits
from domains.rules.base.fields import Id, Label, Money, Name
from domains.rules.realm.map.hexes import HexName, listed_hexes
from domains.services.core.schemas import Request
from domains.services.lore.writing import Markdown

MOST_OF_EACH = 50
MOST_DAYS = 10_000

Hexes = Annotated[
    tuple[HexName, ...],
    BeforeValidator(listed_hexes),
    Field(min_length=1, max_length=limits.EXPEDITION_HEXES),
]
Ids = Annotated[tuple[Id, ...], Field(max_length=MOST_OF_EACH)]


class Way(Request):
    way: Hexes
    """The hexes in order, from where the party set out. Each touches the last."""
    mounted: bool = False


class SiteVisit(Request):
    site_id: Id
    """A site in a hex of the way."""
    state: Literal["found", "cleared"]
    hoard_to: Id | None = None
    """Who gets its hoard: a domain, a character or `party`. Left out, the hoard stays there."""


class Loot(Request):
    what: Label = ""
    amount: Money = 0
    to: Id | None = None
    """A domain, a character, or `party` for the living characters who went. Left out, it is only told."""


class NewExpedition(Way):
    title: Name
    character_ids: Ids = ()
    others: Annotated[tuple[Name, ...], Field(max_length=MOST_OF_EACH)] = ()
    """The names of those who went and have no sheet here."""
    player_ids: Ids = ()
    """Under each player's own fog, who learns of it besides the characters' players."""
    days: Annotated[int, Field(ge=0, le=MOST_DAYS, strict=True)] | None = None
    """In place of the days that the way takes."""
    sites: Annotated[tuple[SiteVisit, ...], Field(max_length=MOST_OF_EACH)] = ()
    loot: Annotated[tuple[Loot, ...], Field(max_length=MOST_OF_EACH)] = ()
    report: Markdown = ""
    """For the players. Markdown with `[[links]]`."""
    gm_text: Markdown = ""
