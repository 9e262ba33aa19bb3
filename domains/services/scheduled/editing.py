"""A GM schedules an event, changes it or cancels it."""

from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.fields import Note
from domains.rules.base.refusal import Illegal
from domains.rules.realm.journal.wording import scheduled as words
from domains.rules.realm.outcomes.state import Interval, Scheduled
from domains.rules.realm.outcomes.vocabulary import Outcomes
from domains.rules.realm.world import World
from domains.services.core.problems import Conflict
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command
from domains.services.journal.reading import MonthNumber
from domains.services.outcomes.dating import next_number, require_to_come
from domains.services.outcomes.targets import Aimed, AimedChange, sound_world
from domains.services.scheduled.reading import Dated, ScheduledView, find_dated, scheduled_views
from domains.storage.queries.matching import count_matching
from domains.storage.tables.base import new_id
from domains.storage.tables.outcomes import ScheduledRow


class NewScheduled(Aimed):
    month: MonthNumber
    """It strikes at the close of this month."""
    text: Note = ""
    """The rulers of its domains read it in their reports. With no domain, only the GMs do."""
    outcomes: Outcomes = ()
    every: Interval | None = None
    """It strikes again after this many months."""
    until: MonthNumber | None = None
    """It repeats no later than this month. Left out, it repeats for ever."""


class ScheduledChange(AimedChange):
    clearable = (*AimedChange.clearable, "every", "until")

    month: MonthNumber | None = None
    every: Interval | None = None
    """Null makes it strike only once more."""
    until: MonthNumber | None = None


@campaign_command(Who.GM)
def add_scheduled(seat: Seat, new: NewScheduled) -> ScheduledView:
    if (
        count_matching(seat.db, ScheduledRow, campaign_id=seat.campaign.id, lapses_on_conquest=False)
        >= limits.SCHEDULED
    ):
        raise Illegal(f"A campaign has at most {limits.SCHEDULED:,} scheduled events. Cancel one first.")
    terms = new.month, new.targets, new.outcomes, new.text
    event = Scheduled(new_id("scheduled"), next_number(seat), *terms, every=new.every, until=new.until)
    _require_sound(seat, event)
    seat.clerk.note(None, words.added(_title(event), event.month, event.every, event.until))
    return _save(seat, (), event)


@campaign_command(Who.GM)
def change_scheduled(seat: Seat, scheduled_id: str, change: ScheduledChange) -> ScheduledView:
    old = _own(seat, scheduled_id)
    edits = change.edits(seat, old)
    if "every" in edits and not edits["every"]:
        edits["until"] = None
    event = replace(old, **edits)
    _require_sound(seat, event)
    if event != old:
        seat.clerk.note(None, words.changed(_title(event), event.month))
    return _save(seat, (old,), event)


@campaign_command(Who.GM)
def cancel_scheduled(seat: Seat, scheduled_id: str) -> None:
    old = _own(seat, scheduled_id)
    told = f"This event is now for the close of month {old.month}. {AGAIN}"
    seat.shown.require("strikes", old.month, told)
    seat.clerk.note(None, words.cancelled(_title(old), old.month))
    seat.save_world(World({}, scheduled=(old,)), World({}))


def _own(seat: Seat, scheduled_id: str) -> Scheduled:
    event, _, petitioner = find_dated(seat, scheduled_id)
    if petitioner is not None:
        raise Conflict(f"This is the answer to a petition from {petitioner}. Take it back on that petition.")
    return event


def _require_sound(seat: Seat, event: Scheduled) -> None:
    require_to_come(seat, event.month)
    if not (event.text or event.outcomes):
        raise Illegal("Say what happens, or add at least one outcome.")
    if event.until and not event.every:
        raise Illegal(f"To repeat it until month {event.until}, say how many months lie between.")
    if event.until and event.until < event.month:
        raise Illegal(f"It cannot end in month {event.until}, as it next strikes in month {event.month}.")
    sound_world(seat, event.targets, event.outcomes)


def _title(event: Scheduled) -> str:
    return words.title_of(event.text, len(event.outcomes))


def _save(seat: Seat, stored: tuple[Scheduled, ...], event: Scheduled) -> ScheduledView:
    seat.save_world(World({}, scheduled=stored), World({}, scheduled=(event,)))
    return scheduled_views(seat, [Dated(event)])[0]
