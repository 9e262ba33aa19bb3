"""Dating outcomes for a later close. Until then only the GMs know of them."""

from domains.rules.base.refusal import Illegal
from domains.rules.realm.journal.wording import outcomes as words
from domains.rules.realm.outcomes.state import Fate, Scheduled, Targets
from domains.rules.realm.outcomes.vocabulary import Outcomes
from domains.rules.realm.world import World
from domains.services.core.seat import Seat
from domains.services.outcomes.applying import world_of
from domains.storage.queries.outcomes import load_scheduled
from domains.storage.tables.base import new_id


def date_outcomes(seat: Seat, domain_id: str | None, month: int, outcomes: Outcomes) -> str:
    """They strike at the close of ``month``, unless the domain is conquered first. Returns their id."""
    require_to_come(seat, month)
    domain = world_of(seat, [Fate(domain_id, outcomes)]).domains.get(domain_id or "")
    number = next_number(seat)
    seat.clerk.note(domain, words.dated(month, len(outcomes)))
    dated = Scheduled(new_id("scheduled"), number, month, Targets.of(domain_id), outcomes, personal=True)
    seat.save_world(World({}), World({}, scheduled=(dated,)))
    return dated.id


def cancel_dated(seat: Seat, scheduled_id: str) -> bool:
    """Whether they were still to come."""
    for each in (found := load_scheduled(seat.db, seat.campaign.id, [scheduled_id])):
        only = each.targets.only
        seat.clerk.note(seat.domain(only) if only else None, words.called_off(each.month))
    seat.save_world(World({}, scheduled=found), World({}))
    return bool(found)


def next_number(seat: Seat) -> int:
    """That of the next line in the journal, which puts what a GM makes in order."""
    return seat.latest_seq + 1


def require_to_come(seat: Seat, month: int) -> None:
    if month < seat.campaign.month:
        raise Illegal(f"Month {month} has closed. Choose month {seat.campaign.month} or a later one.")
