"""What pages need at a glance: names to choose from, and what waits for the GM."""

from collections.abc import Mapping

from domains.services.characters.finding import labels_of
from domains.services.characters.views import Named
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.characters import living_names, vacant_thrones
from domains.storage.queries.domains import name_key

MOST_LISTED = 20


class Waiting(View):
    unapproved: list[Named]
    vacant: list[Named]
    """Domains whose ruler died without an heir."""


@campaign_query(Who.MEMBER)
def playable_names(seat: Seat, system: str | None = None) -> dict[str, str]:
    """The living characters that the member may play: their labels, by id."""
    names = living_names(seat.db, seat.sight, None, **({"system": system} if system else {}))
    return dict(sorted(labels_of(seat, names).items(), key=lambda pair: (name_key(pair[1]), pair[0])))


@campaign_query(Who.GM)
def waiting_for_gm(seat: Seat) -> Waiting:
    """The first few of each."""
    unapproved = labels_of(seat, living_names(seat.db, seat.sight, MOST_LISTED, approved=False))
    vacant = vacant_thrones(seat.db, seat.campaign.id, MOST_LISTED)
    return Waiting(unapproved=_named(unapproved), vacant=_named(vacant))


def _named(names: Mapping[str, str]) -> list[Named]:
    return [Named(id=key, name=name) for key, name in names.items()]
