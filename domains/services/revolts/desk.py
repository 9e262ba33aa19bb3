"""The revolts that a house rule leaves to the GMs, and those that could cost a player their domain."""

from collections.abc import Iterator

from domains.rules.base.wording import plural
from domains.rules.realm.journal.wording.outcomes import rebels_rose
from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem
from domains.services.desk.since import times_told
from domains.storage.queries.desk import open_revolts


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    left_to_gm = seat.rules.realm.revolts == "gm"
    revolts = open_revolts(seat.db, seat.campaign.id, players_only=not left_to_gm)
    fresh = {each.domain_id: each.domain_id for each in revolts if each.rose is None}
    since = times_told(seat, rebels_rose, fresh, lambda line: line.domain_id, seat.campaign.month)
    for revolt in revolts:
        close = "this close" if revolt.rose else f"the close of month {seat.campaign.month + 1}"
        state = "waits for you" if left_to_gm else f"is decided at {close}, unless you step in"
        yield DeskItem(
            kind="revolt",
            subject_id=revolt.id,
            text=f"The revolt in {revolt.name} {state}. It has {plural(revolt.rebels, 'rebel')}.",
            since=revolt.rose or since[revolt.domain_id],
            path=f"/domains/{revolt.domain_id}/revolts/{revolt.id}/odds",
            domain_id=revolt.domain_id,
            optional=not left_to_gm,
        )
