"""A campaign takes its copy of the stock table when it first draws from it or changes it."""

from domains.rules.realm.events.table import EventTable
from domains.services.core.seat import Seat
from domains.storage.queries.event_table import load_event_table, store_event_table


def current_table(seat: Seat) -> EventTable:
    """For a reader: the campaign's copy, or the stock table that it would copy."""
    return load_event_table(seat.db, seat.campaign.id) or seat.server.stock_events()


def table_to_draw_from(seat: Seat) -> EventTable:
    """For a writer. From now on, no upgrade changes it."""
    table = load_event_table(seat.db, seat.campaign.id)
    if table is None:
        table = seat.server.stock_events()
        store_event_table(seat.db, seat.campaign.id, table.rows)
    return table
