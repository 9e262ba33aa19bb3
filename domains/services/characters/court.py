"""What pages need at a glance: names to choose from, and what waits for the GM."""

from collections.abc import Mapping

from sqlalchemy import select

from domains.services.characters.finding import CHARACTERS, played
from domains.services.characters.namesakes import labels_of
from domains.services.characters.reigns import THRONES
from domains.services.characters.views import Named
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.domains import ACTIVE, DOMAINS, name_key

MOST_LISTED = 20


class Waiting(View):
    unapproved: list[Named]
    vacant: list[Named]
    """Domains whose ruler died without an heir."""


@campaign_query(Who.MEMBER)
def playable_names(seat: Seat, system: str | None = None) -> dict[str, str]:
    """The living characters that the member may play: their labels, by id."""
    column = CHARACTERS.c
    query = select(column.id, column.name).where(played(seat), ~column.dead)
    if system:
        query = query.where(column.system == system)
    names = dict(seat.db.connection().execute(query).all())
    return dict(sorted(labels_of(seat, names).items(), key=lambda pair: (name_key(pair[1]), pair[0])))


@campaign_query(Who.GM)
def waiting_for_gm(seat: Seat) -> Waiting:
    """The first few of each."""
    person, domain = CHARACTERS.c, DOMAINS.c
    living = select(person.id, person.name).where(played(seat), ~person.dead).order_by(person.name_key)
    vacant = (
        select(domain.id, domain.name)
        .select_from(THRONES.join(DOMAINS).join(CHARACTERS, THRONES.c.ruler_id == person.id))
        .where(played(seat), person.dead, domain.ruler == "", ACTIVE)
        .order_by(domain.name_key)
    )
    unapproved, empty = (
        dict(seat.db.connection().execute(query.limit(MOST_LISTED)).all())
        for query in (living.where(~person.approved), vacant)
    )
    return Waiting(unapproved=_named(labels_of(seat, unapproved)), vacant=_named(empty))


def _named(names: Mapping[str, str]) -> list[Named]:
    return [Named(id=key, name=name) for key, name in names.items()]
