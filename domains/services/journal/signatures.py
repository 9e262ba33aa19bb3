"""Which lines a page signs. The API and the CSV name whoever closed the month on each of its lines."""

from collections.abc import Sequence
from typing import Protocol

from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.undo import spans_of_closes


class Written(Protocol):
    seq: int
    kind: str


@campaign_query(Who.MEMBER)
def by_the_rules(seat: Seat, lines: Sequence[Written]) -> set[int]:
    """The ``seq`` of those that a close wrote. The line “Month 3 closes” is somebody's deed."""
    if not (seqs := [line.seq for line in lines if line.kind != "month"]):
        return set()
    closes = spans_of_closes(seat.db, seat.campaign.id, min(seqs), max(seqs))
    return {seq for seq in seqs if any(seq in close for close in closes)}
