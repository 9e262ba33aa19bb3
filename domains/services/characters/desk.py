"""The sheets that wait for approval, and the thrones that wait for a ruler."""

from collections.abc import Iterator

from domains.rules.realm.journal.wording.characters import ruler_needed
from domains.services.characters.finding import labels_of
from domains.services.core.seat import Seat
from domains.services.desk.items import DeskItem
from domains.services.desk.since import times_told
from domains.storage.queries.characters import living_names, player_names, vacant_thrones
from domains.storage.queries.desk import first_logged


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    yield from _unapproved(seat)
    yield from _vacant(seat)


def _unapproved(seat: Seat) -> Iterator[DeskItem]:
    if not (labels := labels_of(seat, living_names(seat.db, seat.sight, approved=False))):
        return
    made, players = first_logged(seat.db, labels), player_names(seat.db, list(labels))
    for key, label in labels.items():
        played = f" Its player is {players[key]}." if key in players else ""
        yield DeskItem(
            kind="character",
            subject_id=key,
            text=f"The new character {label} waits for approval.{played}",
            since=made.get(key, seat.campaign.created_at),
            path=f"/characters/{key}",
        )


def _vacant(seat: Seat) -> Iterator[DeskItem]:
    names = vacant_thrones(seat.db, seat.campaign.id)
    since = times_told(seat, ruler_needed, {key: key for key in names}, lambda line: line.domain_id)
    for key, name in names.items():
        yield DeskItem(
            kind="heir",
            subject_id=key,
            text=f"The ruler of {name} died without an heir.",
            since=since[key],
            path=f"/domains/{key}/court",
            domain_id=key,
        )
