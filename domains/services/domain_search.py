"""Finding a domain by its name, among more than a list can show."""

from pydantic import Field
from sqlalchemy import select

from domains.rules.fields import Id, Note
from domains.services.seat import Seat
from domains.services.shapes import Request, View
from domains.services.transactions import Who, campaign_query
from domains.storage.domains import ACTIVE, DOMAINS, name_key

MOST_SHOWN = 50
MOST_CHOSEN = 1000


class Search(Request):
    find: Note = ""
    """Only domains with this in their name."""
    but: Id | None = None
    """A domain to leave out."""
    chosen: list[Id] = Field(default_factory=list, max_length=MOST_CHOSEN)
    """Domains to list first, whatever their names."""


class Matches(View):
    names: dict[str, str]
    """By id."""
    more: bool
    """Whether further domains match."""


@campaign_query(Who.MEMBER)
def search_domains(seat: Seat, asked: Search) -> Matches:
    """Among the active domains that the caller can see. The whole name comes before a part of one."""
    domain, wanted = DOMAINS.c, name_key(asked.find)
    chosen, most = domain.id.in_(asked.chosen), MOST_SHOWN + len(asked.chosen)
    query = (
        select(domain.id, domain.name)
        .where(seat.sight.seen_domains(), ACTIVE, domain.id != asked.but)
        .where(chosen | domain.name_key.contains(wanted, autoescape=True))
        .order_by(chosen.desc(), domain.name_key != wanted, domain.name_key)
    )
    rows = seat.db.connection().execute(query.limit(most + 1)).all()
    return Matches(names=dict(rows[:most]), more=len(rows) > most)
