"""Domains by name: to choose from, to search among, and to label a list with."""

from collections.abc import Collection
from typing import Literal

from pydantic import Field

from domains.rules.base.fields import Id, Note
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.domains import ACTIVE, TARGETS, names_by_id, search_names, with_ids
from domains.storage.queries.letters import senders
from domains.storage.queries.lines import Where
from domains.storage.queries.rulers import has_ruler

MOST_SHOWN = 50
MOST_CHOSEN = 1000

Among = Literal["active", "targets", "belligerents", "senders", "unruled", "all"]


class Search(Request):
    among: Among = "active"
    """Targets are all that can be attacked. Belligerents are the targets whose books the caller reads.

    Senders are those in whose name the caller writes letters. The unruled are for a GM to ask for."""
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
    which = *_conditions(seat, asked.among), ~with_ids(asked.but or "")
    most = MOST_SHOWN + len(asked.chosen)
    rows = search_names(seat.db, *which, find=asked.find, chosen=asked.chosen, limit=most + 1)
    return Matches(names=dict(rows[:most]), more=len(rows) > most)


def _conditions(seat: Seat, among: Among) -> tuple[Where, ...]:
    seen = seat.sight.seen_domains()
    match among:
        case "active":
            return seen, ACTIVE
        case "targets":
            return seen, TARGETS
        case "belligerents":
            return seat.sight.readable_domains(), TARGETS
        case "senders":
            return seen, senders(seat.sight)
        case "unruled":
            seat.require_gm()
            return seen, ~has_ruler(seat.campaign.id)
        case "all":
            return (seen,)


@campaign_query(Who.MEMBER)
def domain_names(seat: Seat) -> dict[str, str]:
    """The active domains that the caller can see, by id."""
    return names_by_id(seat.db, seat.sight.seen_domains(), ACTIVE)


@campaign_query(Who.MEMBER)
def names_of(seat: Seat, domain_ids: Collection[str]) -> dict[str, str]:
    """Those of these domains that the caller can see, whatever their status."""
    return names_by_id(seat.db, seat.sight.seen_domains(), with_ids(*domain_ids))
