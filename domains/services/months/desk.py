"""A month that will not close without a GM."""

from collections.abc import Iterator
from functools import partial

from domains.rules.realm.journal.wording.deadlines import close_awaited
from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem
from domains.services.desk.since import times_told


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    campaign, month = seat.campaign, seat.campaign.month
    stalled = partial(DeskItem, kind="close", path=f"/months/{month}/close", urgent=True)
    opened = seat.month_row.opened_at
    if campaign.last_error:
        due = campaign.deadline if campaign.deadline and campaign.deadline <= seat.now else opened
        yield stalled(subject_id="failed", text=campaign.last_error, since=due)
    if campaign.locked:
        text = f"The orders for month {month} are locked. Close the month, or extend it to unlock them."
        (since,) = times_told(seat, close_awaited, {None: None}, lambda _: None, month).values()
        yield stalled(subject_id="locked", text=text, since=since)
    if campaign.frozen:
        text = f"Month {month} was undone. Players can change nothing until it closes again."
        yield stalled(subject_id="undone", text=text, since=opened)
