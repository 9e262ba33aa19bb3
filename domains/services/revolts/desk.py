"""The revolts that a house rule leaves to the GMs."""

from collections.abc import Iterator

from domains.rules.base.wording import plural
from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem
from domains.storage.queries.desk import open_revolts


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    for revolt in open_revolts(seat.db, seat.campaign.id) if seat.rules.realm.revolts == "gm" else ():
        yield DeskItem(
            kind="revolt",
            subject_id=revolt.id,
            text=f"The revolt in {revolt.name} waits for you. It has {plural(revolt.rebels, 'rebel')}.",
            since=revolt.rose,
            path=f"/domains/{revolt.domain_id}/revolts/{revolt.id}/odds",
            domain_id=revolt.domain_id,
        )
