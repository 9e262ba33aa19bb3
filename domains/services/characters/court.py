"""What pages need at a glance: names to choose from, a domain's people, and what waits for the GM."""

from sqlalchemy import select

from domains.rules.realm.domain import Domain
from domains.services.characters.commission import Commission
from domains.services.characters.namesakes import labels_of
from domains.services.characters.reigns import THRONES
from domains.services.characters.roster import CHARACTERS, played, seen
from domains.services.characters.views import Named
from domains.services.seat import Seat
from domains.services.shapes import View
from domains.services.transactions import Who, campaign_query, domain_query
from domains.storage.domains import ACTIVE, DOMAINS, name_key

MOST_LISTED = 20


class Serving(Named):
    commander: bool
    fit: bool
    """False while it is out of action."""
    hidden: bool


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


@domain_query(Who.READER)
def serving_with(seat: Seat, domain: Domain) -> list[Serving]:
    column, fit = CHARACTERS.c, {unit.id for unit in domain.holdings.characters}
    query = select(*column["id", "name", "commission", "hidden"]).where(column.army_id == domain.id)
    if not seat.sight.rules_over(domain):
        query = query.where(seen(seat))
    return [
        Serving(
            id=key,
            name=name,
            commander=Commission.model_validate_json(commission).commander,
            fit=key in fit,
            hidden=hidden,
        )
        for key, name, commission, hidden in seat.db.connection().execute(query.order_by(column.name_key))
    ]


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
        [Named(id=key, name=name) for key, name in seat.db.connection().execute(query.limit(MOST_LISTED))]
        for query in (living.where(~person.approved), vacant)
    )
    return Waiting(unapproved=unapproved, vacant=empty)
