"""A month that will not close without a GM."""

from collections.abc import Iterator

from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    campaign, month = seat.campaign, seat.campaign.month
    causes = {
        "failed": campaign.last_error,
        "locked": campaign.locked
        and f"The orders for month {month} are locked. Close the month, or extend it to unlock them.",
        "undone": campaign.frozen
        and f"Month {month} was undone. Players can change nothing until it closes again.",
    }
    overdue = campaign.deadline if campaign.deadline and campaign.deadline <= seat.now else None
    for cause, text in causes.items():
        if text:
            yield DeskItem(
                kind="close",
                subject_id=cause,
                text=text,
                since=overdue or seat.month_row.opened_at,
                path=f"/months/{month}/close",
                urgent=True,
            )
