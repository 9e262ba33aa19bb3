"""The fights whose results wait to be applied."""

from collections.abc import Iterator

from domains.rules.realm.journal.wording.encounters import verdict_needed
from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem
from domains.services.desk.since import times_told
from domains.storage.queries.desk import ended_encounters


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    fights = ended_encounters(seat.db, seat.campaign.id)
    told = {each.id: verdict_needed(each.name).text for each in fights}
    begun = min((each.month for each in fights), default=1)
    since = times_told(seat, verdict_needed, dict.fromkeys(told.values()), lambda line: line.text, begun)
    for fight in fights:
        yield DeskItem(
            kind="encounter",
            subject_id=fight.id,
            text=f"{fight.name} is over, and its result is not yet applied.",
            since=since[told[fight.id]],
            path=f"/encounters/{fight.id}",
        )
