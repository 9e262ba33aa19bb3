"""A domain's coat of arms follows from its id, so a new id is drawn until its coat is a new one too."""

import zlib
from collections.abc import Iterator

from domains.services.core.seat import Seat
from domains.storage.queries.domains import ids_of, of_campaign
from domains.storage.tables.base import new_id

#: How many coats differ in their field, metal or charge.
COATS = 90


def coat_of(key: str) -> tuple[int, int]:
    """The coat's number, and one that chooses the marks by which its bearers differ."""
    marks, coat = divmod(zlib.crc32(key.encode()), COATS)
    return coat, marks


def new_domain_ids(seat: Seat) -> Iterator[str]:
    """No coat is given a second time until every one is borne."""
    borne = {coat_of(each)[0] for each in ids_of(seat.db, of_campaign(seat.campaign.id), limit=1000)}
    while True:
        key = new_id("domain")
        coat = coat_of(key)[0]
        if coat not in borne or len(borne) == COATS:
            borne.add(coat)
            yield key
