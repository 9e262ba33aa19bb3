"""The scheduled events, and among them the answers to petitions that wait for a close."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from domains.rules.base.wording import capitalised
from domains.rules.realm.journal.wording.scheduled import rhythm
from domains.rules.realm.outcomes.state import Scheduled, Targets
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, Paging, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.outcomes.views import COLUMNS, Foretold, Teller
from domains.storage.queries.outcomes import load_scheduled
from domains.storage.queries.petitions import answers_on_their_way


class ScheduledView(Foretold):
    month: int
    """It next strikes at this month's close."""
    month_name: str
    every: int | None
    until: int | None
    rhythm: str
    """The last two in words."""
    petition_id: str | None
    """Set if it is the answer to a petition, which can only be taken back there."""
    petitioner: str | None


class Dated(NamedTuple):
    event: Scheduled
    petition_id: str | None = None
    petitioner: str | None = None


def all_dated(seat: Seat) -> list[Dated]:
    """In the order in which they strike. An answer with no outcomes goes by its petition's id."""
    found = {each.id: Dated(each) for each in load_scheduled(seat.db, seat.campaign.id)}
    for it in answers_on_their_way(seat.db, seat.campaign):
        only_words = Scheduled(
            it.petition_id, it.seq, it.arrives, Targets.of(it.domain_id), (), personal=True
        )
        event = found[it.dated_id].event if it.dated_id in found else only_words
        found[event.id] = Dated(replace(event, text=it.text), it.petition_id, it.writer)
    return sorted(found.values(), key=lambda it: (it.event.month, it.event.number))


def find_dated(seat: Seat, scheduled_id: str) -> Dated:
    if found := next((each for each in all_dated(seat) if each.event.id == scheduled_id), None):
        return found
    raise NotFound("There is no such scheduled event. It may have struck, or been cancelled.")


def scheduled_views(seat: Seat, dated: Sequence[Dated]) -> list[ScheduledView]:
    teller = Teller(seat, [each.event for each in dated])
    return [
        ScheduledView.copied_from(
            event,
            **teller.fields(event, event.month),
            month_name=seat.rules.calendar.name_of(event.month),
            rhythm=capitalised(rhythm(event.every, event.until)),
            petition_id=petition_id,
            petitioner=petitioner,
        )
        for event, petition_id, petitioner in dated
    ]


@campaign_query(Who.GM)
def list_scheduled(seat: Seat, paging: Paging) -> Page[ScheduledView]:
    return page_of(scheduled_views(seat, all_dated(seat)[paging.cursor :][: paging.limit + 1]), paging)


@campaign_query(Who.GM)
def get_scheduled(seat: Seat, scheduled_id: str) -> ScheduledView:
    return scheduled_views(seat, [find_dated(seat, scheduled_id)])[0]


@campaign_query(Who.GM)
def export_scheduled(seat: Seat) -> Download:
    own = "month", "every", "until", "petition_id"
    rows = [
        (*(getattr(it, name) for name in own), *it.cells) for it in scheduled_views(seat, all_dated(seat))
    ]
    chunks = csv_chunks((*own, *COLUMNS), ("befalls", "text", "lines"), [rows])
    return Download(f"{seat.campaign.name} scheduled events.csv", chunks)
