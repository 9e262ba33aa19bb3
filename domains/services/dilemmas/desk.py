"""The players' dilemmas that have no answer. The default applies, so none holds up a close."""

from collections.abc import Iterator
from itertools import groupby

from domains.rules.realm.domain import Domain
from domains.rules.realm.events.words import filled
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.desk.items import DeskItem
from domains.storage.queries.draws import UNANSWERED, list_dilemmas, undecided
from domains.storage.tables.event_table import row_of


def desk_items(seat: Seat) -> Iterator[DeskItem]:
    for _, rows in groupby(undecided(seat.db, seat.campaign.id), lambda it: (it.domain_id, it.id)):
        first, *others = rows
        row, domain = row_of(first.body), Domain(first.domain_id, first.name, 0, ruler=first.ruler)
        players = " or ".join(each.player for each in (first, *others))
        title, default = filled(row.title, domain), filled(row.options[(row.default or 1) - 1].label, domain)
        yield DeskItem(
            kind="dilemma",
            subject_id=first.id,
            text=f"{domain.name} has no answer to “{title}” from {players}. The default is “{default}”.",
            since=seat.month_row.opened_at,
            path=f"/domains/{domain.id}",
            domain_id=domain.id,
            optional=True,
        )


@campaign_query(Who.GM)
def list_undecided(seat: Seat) -> list[DeskItem]:
    return list(desk_items(seat))


@campaign_query(Who.MEMBER)
def undecided_domains(seat: Seat) -> set[str]:
    """The ids of the member's own that have a dilemma to answer."""
    return {domain_id for _, domain_id in list_dilemmas(seat.db, seat.sight, UNANSWERED)}
