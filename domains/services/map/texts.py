"""A hex's name, texts and rumour. An undo leaves them alone."""

from dataclasses import asdict, replace

from domains.rules.base.fields import Label, Note
from domains.rules.realm.map.grid import HexText
from domains.rules.realm.map.hexes import Hex
from domains.services.core.schemas import Change
from domains.services.core.seat import Seat
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command
from domains.services.map.known import map_row
from domains.services.map.reading import HexDetails, hex_details
from domains.services.map.revealing import on_the_map
from domains.storage.queries.map import load_texts, store_texts

_LABELS = {"text": "the public text", "gm_text": "the GMs’ text"}


class HexChange(Change):
    """An empty text removes it."""

    name: Label | None = None
    text: Note | None = None
    """Players read it and the name once they have explored the hex."""
    gm_text: Note | None = None
    rumour: Note | None = None
    """Every player reads it, even while the hex is unknown."""


@campaign_command(Who.GM)
def edit_hex(seat: Seat, name: str, change: HexChange) -> HexDetails:
    (place,) = on_the_map(seat, [Hex.named(name)])
    before = load_texts(seat.db, seat.campaign.id, place)
    old, typed = before.get(place, HexText()), change.model_dump(exclude_none=True)
    edits = seat.shown.edits(typed, asdict(old), lambda part, now: now_is(_LABELS.get(part, part), now))
    store_texts(seat.db, map_row(seat), before, {place: replace(old, **edits)})
    return hex_details(seat, name)
