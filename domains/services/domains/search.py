"""Domains by name: to choose from, to search among, and to label a list with."""

from collections.abc import Collection
from typing import Literal

from pydantic import Field
from sqlalchemy import ColumnElement, select

from domains.rules.base.fields import Id, Note
from domains.rules.realm.marches.orders import ATTACKABLE
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.domains import ACTIVE, DOMAINS, name_key

MOST_SHOWN = 50
MOST_CHOSEN = 1000

Among = Literal["active", "targets", "belligerents"]


class Search(Request):
    among: Among = "active"
    """Targets are all that can be attacked. Belligerents are the targets whose books the caller reads."""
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
    """Among the domains that the caller can see. The whole name comes before a part of one."""
    domain, wanted = DOMAINS.c, name_key(asked.find)
    chosen, most = domain.id.in_(asked.chosen), MOST_SHOWN + len(asked.chosen)
    known = seat.sight.readable_domains() if asked.among == "belligerents" else seat.sight.seen_domains()
    standing = ACTIVE if asked.among == "active" else domain.status.in_([each.value for each in ATTACKABLE])
    query = (
        select(domain.id, domain.name)
        .where(known, standing, domain.id != asked.but)
        .where(chosen | domain.name_key.contains(wanted, autoescape=True))
        .order_by(chosen.desc(), domain.name_key != wanted, domain.name_key)
    )
    rows = seat.db.connection().execute(query.limit(most + 1)).all()
    return Matches(names=dict(rows[:most]), more=len(rows) > most)


@campaign_query(Who.MEMBER)
def domain_names(seat: Seat) -> dict[str, str]:
    """The active domains that the caller can see, by id."""
    return _names(seat, ACTIVE)


@campaign_query(Who.MEMBER)
def names_of(seat: Seat, domain_ids: Collection[str]) -> dict[str, str]:
    """Those of these domains that the caller can see, whatever their status."""
    return _names(seat, DOMAINS.c.id.in_(domain_ids))


def _names(seat: Seat, which: ColumnElement[bool]) -> dict[str, str]:
    query = select(DOMAINS.c.id, DOMAINS.c.name).where(seat.sight.seen_domains(), which)
    return dict(seat.db.connection().execute(query.order_by(DOMAINS.c.name_key)).all())
