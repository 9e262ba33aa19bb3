"""The names that a page offers to choose from."""

from domains.services.characters.finding import labels_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.characters import living_names
from domains.storage.queries.domains import name_key


@campaign_query(Who.MEMBER)
def playable_names(seat: Seat, system: str | None = None) -> dict[str, str]:
    """The living characters that the member may play: their labels, by id."""
    names = living_names(seat.db, seat.sight, **({"system": system} if system else {}))
    return dict(sorted(labels_of(seat, names).items(), key=lambda pair: (name_key(pair[1]), pair[0])))
