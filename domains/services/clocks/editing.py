"""A GM starts a clock, changes it, moves it by hand, has it strike, or removes it."""

from dataclasses import replace
from functools import partial

from domains.rules.base import limits
from domains.rules.base.fields import Name, Note
from domains.rules.base.refusal import Illegal
from domains.rules.realm.events import clock_closing, clocks
from domains.rules.realm.events.clocks import DIE, Clock, Filled, Pace, Segments
from domains.rules.realm.events.table import NO_EVENTS
from domains.rules.realm.journal.wording import clocks as words
from domains.rules.realm.outcomes.vocabulary import Outcomes, Steps
from domains.rules.realm.world import World
from domains.services.clocks.reading import ClockView, clock_views, find_clock
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command
from domains.services.outcomes.applying import Happened, play_out
from domains.services.outcomes.dating import next_number
from domains.services.outcomes.targets import Aimed, AimedChange, sound_world
from domains.storage.queries.matching import count_matching
from domains.storage.queries.world import load_world, with_sites_at_stake
from domains.storage.tables.base import new_id
from domains.storage.tables.clocks import ClockRow


class NewClock(Aimed):
    name: Name
    segments: Segments
    filled: Filled = 0
    pace: Pace = DIE
    """It moves at a close on a d6 at or under this: 6 is every close, and 0 only by outcomes and by hand."""
    text: Note = ""
    """The rulers of its domains read it when it strikes. With no domain, only the GMs do."""
    outcomes: Outcomes = ()
    repeats: bool = False
    """Once it has struck it starts again. Otherwise it ends."""
    shown: bool = False
    """Every player sees its name and its dial, and nothing else of it."""


class ClockChange(AimedChange):
    name: Name | None = None
    segments: Segments | None = None
    filled: Filled | None = None
    """Less than full starts a clock that has ended again."""
    pace: Pace | None = None
    repeats: bool | None = None
    shown: bool | None = None


class Move(Request):
    by: Steps = 1
    """Segments to fill, or if negative to empty."""


@campaign_command(Who.GM)
def add_clock(seat: Seat, new: NewClock) -> ClockView:
    if count_matching(seat.db, ClockRow, campaign_id=seat.campaign.id) >= limits.CLOCKS:
        raise Illegal(f"A campaign has at most {limits.CLOCKS:,} clocks. Remove one first.")
    dial = new_id("clock"), next_number(seat), new.name, new.segments, new.filled, new.pace
    clock = Clock(*dial, new.targets, new.outcomes, new.text, new.repeats, new.shown)
    _require_sound(seat, clock)
    seat.clerk.note(None, (words.shown if clock.shown else words.started)(new.name, new.filled, new.segments))
    return _save(seat, None, clock)


@campaign_command(Who.GM)
def change_clock(seat: Seat, clock_id: str, change: ClockChange) -> ClockView:
    old = find_clock(seat, clock_id)
    clock = replace(old, **change.edits(seat, old))
    if old.ended:
        again = clock.filled != old.filled and clock.filled < clock.segments
        clock = replace(clock, ended=None) if again else replace(clock, filled=clock.segments)
    _require_sound(seat, clock, but_for=old)
    if clock != old:
        _tell_of_change(seat, old, clock)
    return _save(seat, old, clock)


def _tell_of_change(seat: Seat, old: Clock, clock: Clock) -> None:
    """The players are told only of what they can see, and nothing of how a secret clock stood."""
    seat.clerk.note(None, words.changed(clock.name))
    if clock.shown and not clock.ended and (old.ended or not old.shown):
        seat.clerk.note(None, words.shown(clock.name, clock.filled, clock.segments))
    elif clock.filled != old.filled and not clock.ended:
        seat.clerk.note(
            None, words.moved(clock.name, old.filled, clock.filled, clock.segments), clock.audience
        )


@campaign_command(Who.GM)
def move_clock(seat: Seat, clock_id: str, move: Move) -> ClockView:
    clock = _as_shown(seat, clock_id)
    if clock.ended or clock.after(move.by) == clock.filled:
        raise Conflict(words.unmoved(clock.name, clock.filled, bool(clock.ended)).text)
    return _save(seat, clock, clocks.move(clock, move.by, seat.clerk))


@campaign_command(Who.GM)
def strike_clock(seat: Seat, clock_id: str) -> Happened:
    """A full clock need not wait for the close. What does not fit is refused, and not dropped."""
    seat.require_month_shown()
    clock = _as_shown(seat, clock_id)
    if not clock.due:
        state = (
            "has struck already"
            if clock.ended
            else f"stands at {words.reading(clock.filled, clock.segments)}"
        )
        raise Conflict(f"The clock “{clock.name}” {state}. Only a full one can strike.")
    for name in ("targets", "outcomes"):
        seat.shown.require(name, getattr(clock, name), f"What this clock does has changed. {AGAIN}")
    world = with_sites_at_stake(seat.db, seat.campaign.id, load_world(seat.db, seat.campaign.id), NO_EVENTS)
    return play_out(seat, world, partial(clock_closing.strike_clock, clock), {None, *world.domains})[1]


@campaign_command(Who.GM)
def remove_clock(seat: Seat, clock_id: str) -> None:
    clock = find_clock(seat, clock_id)
    seat.clerk.note(None, words.removed(clock.name))
    seat.save_world(World({}, clocks={clock.id: clock}), World({}))


def _as_shown(seat: Seat, clock_id: str) -> Clock:
    clock = find_clock(seat, clock_id)
    told = f"The clock “{clock.name}” has moved to {words.reading(clock.filled, clock.segments)} meanwhile."
    seat.shown.require("filled", clock.filled, f"{told} {AGAIN}")
    return clock


def _require_sound(seat: Seat, clock: Clock, but_for: Clock | None = None) -> None:
    """Outcomes that stay as they were do not stand in the way of another change."""
    if clock.filled > clock.segments:
        raise Illegal(f"A clock of {clock.segments} segments cannot have {clock.filled} filled.")
    if not but_for or (but_for.targets, but_for.outcomes) != (clock.targets, clock.outcomes):
        sound_world(seat, clock.targets, clock.outcomes)


def _save(seat: Seat, stored: Clock | None, clock: Clock) -> ClockView:
    seat.save_world(
        World({}, clocks={stored.id: stored} if stored else {}), World({}, clocks={clock.id: clock})
    )
    return clock_views(seat, [clock])[0]
