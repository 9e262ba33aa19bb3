"""Keeping the search index up to date. A search finds the same without it, and only takes longer."""

import time

from domains.services.core.seat import Seat
from domains.services.core.server import Server
from domains.storage.queries.locks import lock_if_free
from domains.storage.queries.search_index import add_blocks, campaigns_behind

#: A table's campaign needs no more than a step in so many closes, with or without a worker.
MONTHS_A_STEP = 4


def index_at_close(seat: Seat) -> None:
    """One step, whatever the campaign's size and age."""
    if seat.campaign.month % MONTHS_A_STEP == 0:
        add_blocks(seat.db, seat.campaign.id)


def index_texts(server: Server) -> None:
    """The worker catches up with large campaigns, imports and upgrades, a step to each transaction."""
    database = server.database
    with database.reading() as db:
        behind = list(campaigns_behind(db))
    while behind and not database.closing.is_set():
        began = time.monotonic()
        with database.writing() as db:
            if not (lock_if_free(db, behind[-1]) and add_blocks(db, behind[-1])):
                behind.pop()
            db.commit()
        # Orders get the campaign for as long as a step has held it.
        database.closing.wait(time.monotonic() - began)
