"""Reading the desk."""

from collections import Counter
from datetime import UTC

from pydantic import BaseModel, Field

from domains.rules.base.fields import Id
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Page, Paging, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.desk.sources import SOURCES

#: Each month brings them for every player, and other pages tell of them in their own way.
ROUTINE = "order"
#: They are of use only until the close, so older things that need no answer do not push them off the page.
LEADING = ("revolt", "draws")


class WhichItems(BaseModel):
    kind: Id | None = Field(default=None, description="Only items of this kind, such as `march`.")


class DeskFilter(WhichItems, Paging):
    item: str | None = Field(default=None, max_length=200, description="The `id` of an item to put first.")


class Desk(Page[DeskItem], View):
    """Oldest first, but what is `urgent` comes before the rest, and what is `optional` after it."""

    total: int
    """All that is on the desk, of every kind and on every page."""
    needed: int
    """How many of those need an answer."""
    kinds: dict[str, int]
    """How many there are of each kind."""


def all_items(seat: Seat) -> list[DeskItem]:
    """Nothing waits in an archived campaign, where nothing can be settled."""
    items = [] if seat.campaign.archived else [item for source in SOURCES for item in source(seat)]
    return sorted(items, key=lambda it: (not it.urgent, it.optional, _place(it), it.since))


def _place(item: DeskItem) -> int:
    return LEADING.index(item.kind) if item.optional and item.kind in LEADING else len(LEADING)


def decisions(seat: Seat) -> list[DeskItem]:
    """What only a GM can answer."""
    return [item for item in all_items(seat) if not item.optional and item.kind != ROUTINE]


list_decisions = campaign_query(Who.GM)(decisions)


@campaign_query(Who.GM)
def waiting_before_close(seat: Seat) -> list[DeskItem]:
    return [item for item in decisions(seat) if item.kind != "close"]


@campaign_query(Who.GM)
def get_item(seat: Seat, item_id: str) -> DeskItem:
    seat.require_in_play()
    for item in all_items(seat):
        if item.id == item_id:
            return item
    raise Conflict("That has been settled meanwhile, so nothing was done.")


@campaign_query(Who.GM)
def get_desk(seat: Seat, asked: DeskFilter) -> Desk:
    items = all_items(seat)
    found = sorted(_of_kind(items, asked), key=lambda item: item.id != asked.item)
    return Desk(
        **dict(page_of(found[asked.cursor :], asked)),
        total=len(items),
        needed=sum(not item.optional for item in items),
        kinds=Counter(item.kind for item in items),
    )


@campaign_query(Who.GM)
def export_desk(seat: Seat, asked: WhichItems) -> Download:
    columns = ("since_utc", "kind", "text", "optional", "subject_id", "domain_id")
    rows = [
        (f"{it.since.astimezone(UTC):%Y-%m-%d %H:%M:%S}", *(getattr(it, name) for name in columns[1:]))
        for it in _of_kind(all_items(seat), asked)
    ]
    return Download(f"{seat.campaign.name} desk.csv", csv_chunks(columns, ("text",), [rows]))


def _of_kind(items: list[DeskItem], asked: WhichItems) -> list[DeskItem]:
    return [item for item in items if asked.kind in (None, item.kind)]
