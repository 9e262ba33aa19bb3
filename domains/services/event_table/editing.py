"""Adding, changing, switching and deleting rows, and bringing back the stock ones."""

import re
import unicodedata
from collections.abc import Container
from itertools import chain, count

from domains.rules.base.legible import require_legible
from domains.rules.base.refusal import Illegal
from domains.rules.realm.events.follow_ups import led_to
from domains.rules.realm.events.rows import KEY_LENGTH, Key, TableEvent
from domains.rules.realm.gazette.grammar import listed
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.event_table.changes import TableChange, save_table, version_of
from domains.services.event_table.own_copy import current_table
from domains.services.event_table.reading import ListedEvent, find_row, listed_event
from domains.services.event_table.surroundings import Surroundings


class NewEvent(TableEvent):
    key: Key | None = None  # type: ignore[assignment]
    """Left out, it is made from the title, or when a row is changed, is that row's."""


class Switch(Request):
    on: bool


class Restoring(Request):
    keys: list[Key] | None = None
    """The stock events to bring back, or to put back as they were. Left out, all that are missing."""
    changed: bool = False
    """Without `keys`, also put back all that were changed or switched off."""


def key_for(title: str, taken: Container[str]) -> str:
    letters = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    words = "-".join(re.findall("[a-z0-9]+", letters.replace("'", "")))
    stem = (words if words[:1].isalpha() else f"event-{words}")[: KEY_LENGTH - 5].rstrip("-")
    return next(key for key in chain([stem], (f"{stem}-{each}" for each in count(2))) if key not in taken)


@campaign_command(Who.GM)
def add_event(seat: Seat, new: NewEvent) -> ListedEvent:
    rows = current_table(seat).by_key
    if new.key in rows:
        raise Conflict(f"“{rows[new.key].title}” has the key {new.key} already. Choose another.")
    return _put(seat, new, new.key or key_for(new.title, rows.keys() | seat.server.stock_events().by_key))


@campaign_command(Who.GM)
def change_event(seat: Seat, key: str, new: NewEvent) -> ListedEvent:
    _require_as_shown(seat, find_row(seat, key), "Send it again to put yours in its place.")
    if new.key not in (None, key):
        raise Illegal(f"An event keeps its key, {key}. For another key, add an event and delete this one.")
    return _put(seat, new, key)


def _put(seat: Seat, new: NewEvent, key: str) -> ListedEvent:
    row, around = TableEvent(**dict(new) | {"key": key}), Surroundings(seat)
    try:
        require_legible(row)
    except ValueError as error:
        raise Illegal(f"An event’s words {error}.") from None
    around.require_sound(row)
    save_table(seat, current_table(seat).by_key | {key: row})
    return listed_event(seat, row, current_table(seat), around)


@campaign_command(Who.GM)
def switch_event(seat: Seat, key: str, switch: Switch) -> ListedEvent:
    row = find_row(seat, key).model_copy(update={"on": switch.on})
    save_table(seat, current_table(seat).by_key | {key: row})
    return listed_event(seat, row, current_table(seat), Surroundings(seat))


@campaign_command(Who.GM)
def delete_event(seat: Seat, key: str) -> TableChange:
    row, table = find_row(seat, key), current_table(seat)
    _require_as_shown(seat, row, "Delete it again if you still mean to.")
    if leading := [f"“{table.by_key[each].title}”" for each in table.leading_to.get(key, ())]:
        raise Conflict(
            f"“{row.title}” follows from {listed(leading)}. Change that first, or switch this off."
        )
    return save_table(seat, {each.key: each for each in table.rows if each.key != key})


def _require_as_shown(seat: Seat, row: TableEvent, advice: str) -> None:
    told = f"“{row.title}” has been changed since you were shown it, so nothing was done. {advice}"
    seat.shown.require("version", version_of([row]), told)


@campaign_command(Who.GM)
def restore_stock(seat: Seat, asked: Restoring) -> TableChange:
    """Any missing event to which one of them leads comes back too. The GM's own events stay."""
    stock, rows = seat.server.stock_events().by_key, dict(current_table(seat).by_key)
    told = "The table has changed since you were shown it, so nothing was done. Look it over, and try again."
    seat.shown.require("table", version_of(rows.values()), told)
    wanted = [key for key in stock if asked.changed or key not in rows] if asked.keys is None else asked.keys
    if strange := [key for key in wanted if key not in stock]:
        raise NotFound(f"No stock event has the key {strange[0]}.")
    waiting = wanted[::-1]
    while waiting:
        row = rows[waiting[-1]] = stock[waiting[-1]]
        waiting[-1:] = [key for key in led_to(row) if key not in rows]
    return save_table(seat, rows)
