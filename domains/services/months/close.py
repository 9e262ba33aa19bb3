"""Closing a month: once and entirely, whoever asks."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from domains.rules.dice.sources import SeededDice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.characters.sheets import deaths
from domains.rules.realm.construction.roads import finished_roads
from domains.rules.realm.events.table import NO_EVENTS
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.services.battles.results import store_results_of_close
from domains.services.campaigns.settings import campaign_view, open_month
from domains.services.construction.roads import hexes_of_finished
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.deadlines.cron import deadline_after_close
from domains.services.draws.drawing import draw_at_opening
from domains.services.encounters.moves import leave_fights
from domains.services.event_table.own_copy import table_to_draw_from
from domains.services.gazette.holding import hold_gazette
from domains.services.map.watches import reveal_at_close
from domains.services.months.gm_dice import gm_dice
from domains.services.outcomes.drops import keep_drops
from domains.services.petitions.answering import deliver
from domains.services.search.indexing import index_at_close
from domains.services.undo.snapshots import keep_snapshot, take_snapshot
from domains.storage.queries.fog import store_built_roads
from domains.storage.queries.journal import write_history
from domains.storage.queries.world import load_world, store_world, with_sites_at_stake


class ClosedMonth(View):
    closed: int
    month: int
    """The month that is now open."""
    deadline: datetime | None
    dice_commitment: str
    gm_dice_commitment: str | None = None


@campaign_command(Who.GM)
def close(seat: Seat, month: int) -> ClosedMonth:
    seat.require_open(month)
    close_open_month(seat)
    return ClosedMonth.copied_from(campaign_view(seat), closed=month)


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """All that a close makes lives until it ends. One search of that takes a tenth of a large close."""
    # Of closes that overlap, only one that turned it off may turn it on.
    if collecting := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_no_garbage_collection()
def close_open_month(seat: Seat) -> Clerk:
    """Close the month and open the next, in the seat's transaction. Returns the clerk of the close."""
    db, campaign = seat.db, seat.campaign
    snapshot = take_snapshot(seat)
    month = seat.month_row
    before = load_world(db, campaign.id)
    war, table = WarLog(), table_to_draw_from(seat) if before.draws else NO_EVENTS
    before = with_sites_at_stake(db, campaign.id, before, table)

    with gm_dice(seat) as secret:
        clerk = Clerk(month.month, seat.rules, SeededDice(bytes.fromhex(month.seed)), gm_dice=secret)
        after = close_month(before, clerk, war, month.seed, table)
        seat.write_journal(clerk)

    store_world(db, campaign.id, before, after)
    seat.shelve_treaties(after.ended_treaties)
    write_history(db, campaign.id, before.domains, after.domains, clerk)
    keep_drops(seat, clerk, after.domains)
    deliver(seat, clerk)
    store_results_of_close(seat, before, war, clerk)
    leave_fights(seat, deaths(before, after))
    roads = hexes_of_finished(seat, finished_roads(before.domains, after.domains))
    seat.write_journal()
    month.closed_at = seat.now
    hold_gazette(seat, month.month)
    _open_next_month(seat)
    store_built_roads(db, campaign, roads)
    reveal_at_close(seat, after)
    draw_at_opening(seat, after, clerk.rules)
    keep_snapshot(seat, snapshot)
    index_at_close(seat)
    return clerk


def _open_next_month(seat: Seat) -> None:
    campaign = seat.campaign
    campaign.month += 1
    campaign.rulebook_id = campaign.next_rulebook_id
    campaign.locked = campaign.frozen = False
    campaign.last_error = campaign.remaining = campaign.deadline = None
    if not campaign.paused:
        campaign.deadline = deadline_after_close(campaign.schedule, campaign.timezone, seat.now)
    open_month(seat)
