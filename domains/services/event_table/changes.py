"""The one way in which a table changes, and the account of what that does."""

import hashlib
from collections.abc import Iterable, Mapping

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import plural
from domains.rules.realm.events.follow_ups import chain_faults
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import MOST_ROWS
from domains.rules.realm.gazette.grammar import listed
from domains.rules.realm.journal.wording.event_table import table_changed
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.event_table.own_copy import current_table
from domains.storage.queries.event_table import store_event_table
from domains.storage.tables.event_table import body_of


class TableChange(View):
    added: list[str]
    """Titles."""
    replaced: list[str]
    removed: list[str]
    unchanged: int

    @property
    def summary(self) -> str:
        parts = {"added": self.added, "changed": self.replaced, "deleted": self.removed}
        told = (
            f"{listed([f'“{it}”' for it in titles]) if len(titles) < 3 else plural(len(titles), 'event')} "
            f"{'are' if titles[1:] else 'is'} {verb}."
            for verb, titles in parts.items()
            if titles
        )
        return " ".join(told) or "Nothing has changed."


def version_of(rows: Iterable[TableEvent]) -> str:
    return hashlib.sha256("\n".join(map(body_of, rows)).encode()).hexdigest()[:16]


def change_to(seat: Seat, rows: Mapping[str, TableEvent]) -> TableChange:
    """What it would do to make these the whole table."""
    if len(rows) > MOST_ROWS:
        raise Illegal(f"An event table has at most {MOST_ROWS:,} events, and this would have {len(rows):,}.")
    if not rows:
        raise Illegal("A table keeps at least one event. Switch it off instead, or set the event die to 0.")
    old = current_table(seat).by_key
    kept = [row for key, row in rows.items() if key in old]
    replaced = [
        row.title for row in kept if row is not old[row.key] and body_of(row) != body_of(old[row.key])
    ]
    return TableChange(
        added=[row.title for key, row in rows.items() if key not in old],
        replaced=replaced,
        removed=[row.title for key, row in old.items() if key not in rows],
        unchanged=len(kept) - len(replaced),
    )


def save_table(seat: Seat, rows: Mapping[str, TableEvent]) -> TableChange:
    if fault := next(chain_faults(rows), None):
        raise Illegal(fault.cause)
    change = change_to(seat, rows)
    store_event_table(seat.db, seat.campaign.id, list(rows.values()))
    if change.added or change.replaced or change.removed:
        seat.clerk.note(None, table_changed(change.summary))
    return change
