"""How clocks move and strike, and when they are likely to."""

from math import comb

import pytest

from domains.rules.dice.sources import SeededDice, TypedDice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain, Status
from domains.rules.realm.events.clock_closing import run_clocks
from domains.rules.realm.events.clock_odds import Outlook, outlook, pushes
from domains.rules.realm.events.clocks import Clock
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.month import close_month
from domains.rules.realm.outcomes.state import Among, Scheduled, Targets
from domains.rules.realm.outcomes.vocabulary import OUTCOMES
from domains.rules.realm.world import World
from tests.support.one_domain import RULES

read = OUTCOMES.validate_python
DOMAINS = {
    "d1": Domain("d1", "Ashford", 5, 0),
    "d2": Domain("d2", "Brill", 5, 0),
    "d3": Domain("d3", "Cinders", 0, 0, status=Status.RAZED),
}
ASHFORD = Targets.of("d1")


def clock(key, segments, filled=0, pace=6, outcomes=(), **more):
    return Clock(key, 0, key.title(), segments, filled, pace, outcomes=read(outcomes), **more)


def push(key, by=1):
    return {"clock": {"clock_id": key, "by": by}}


def world_with(*clocks, **parts):
    return World(DOMAINS, clocks={each.id: each for each in clocks}, **parts)


def step(world, faces=(), month=1):
    """The month's own dice have no faces, so a clock that rolled them would raise."""
    clerk = Clerk(month, RULES, TypedDice(()), gm_dice=TypedDice(faces))
    return run_clocks(world, clerk, WarLog()), clerk.events


@pytest.mark.parametrize(("pace", "faces", "filled"), [(6, [], 1), (0, [], 0), (2, [2], 1), (2, [3], 0)])
def test_a_clock_moves_at_its_pace_on_the_gms_dice(pace, faces, filled):
    world, events = step(world_with(clock("a", 4, pace=pace)), faces)
    assert world.clocks["a"].filled == filled
    assert [each for each in events if each.audience is not Audience.GM or each.rolls] == []


@pytest.mark.parametrize(("repeats", "after"), [(False, (2, 1, 7)), (True, (0, None, 14))])
def test_a_full_clock_strikes_and_then_ends_or_starts_again(repeats, after):
    world = world_with(clock("a", 2, 1, outcomes=[{"money": 7}], targets=ASHFORD, repeats=repeats))
    for month in (1, 2, 3):
        world, _ = step(world, month=month)
    assert (world.clocks["a"].filled, world.clocks["a"].ended, world.domains["d1"].treasury) == after


def test_clocks_that_fill_each_other_each_strike_once_a_close():
    again = {"pace": 0, "repeats": True, "targets": ASHFORD}
    world = world_with(
        clock("a", 2, 0, outcomes=[push("b", 24), {"money": 1}], **again),
        clock("b", 2, 2, outcomes=[push("a", 24), push("b", 24), {"money": 10}], **again),
    )
    world, _ = step(world)
    assert (world.domains["d1"].treasury, world.clocks["a"].filled, world.clocks["b"].due) == (11, 0, True)
    assert step(world, month=2)[0].domains["d1"].treasury == 22


def test_a_full_clock_that_an_earlier_one_moves_back_does_not_strike():
    first, second = clock("a", 2, 1, outcomes=[push("b", -1)]), clock("b", 2, 1)
    world, _ = step(world_with(first, second))
    assert [(each.filled, each.ended) for each in world.clocks.values()] == [(2, 1), (1, None)]


def test_a_clock_that_has_ended_stays_still_and_one_that_is_gone_is_dropped():
    over = clock("over", 2, 2, ended=1)
    world, events = step(
        world_with(over, clock("a", 2, 1, outcomes=[push("over", -1), push("gone")])), month=2
    )
    assert world.clocks["over"] == over
    assert [each.text for each in events[-2:]] == [
        "The clock “Over” has ended, and does not move.",
        "The outcome “clock” of the clock “A” is dropped. The clock that it would move is gone.",
    ]


@pytest.mark.parametrize(
    ("targets", "paid", "dropped"),
    [
        (Targets(among=Among.ALL), [5, 5, 0], 0),
        (Targets(among=Among.PLAYERS), [0, 5, 0], 0),
        (Targets(("d1", "d3", "lost")), [5, 0, 0], 2),
    ],
)
def test_each_domain_has_its_own_outcomes_and_the_common_ones_happen_once(targets, paid, dropped):
    outcomes = [{"money": 5}, push("b"), {"news": {"text": "A comet", "to": "everybody"}}]
    clocks = clock("a", 2, 1, outcomes=outcomes, targets=targets), clock("b", 9, pace=0)
    world, events = step(world_with(*clocks, players={"d2": {"m1": "Robin"}}))
    assert [each.treasury for each in world.domains.values()] == paid
    assert (world.clocks["b"].filled, [each.text for each in events].count("A comet")) == (1, 1)
    assert sum(each.type == "outcomes.dropped" for each in events) == dropped


def test_a_scheduled_event_fills_a_clock_that_strikes_in_the_same_close():
    event = Scheduled("s", 0, 1, Targets(), read([push("a", 3)]))
    world = world_with(clock("a", 3, pace=0), scheduled=(event,))
    assert close_month(world, Clerk(1, RULES, SeededDice(bytes(32)))).clocks["a"].ended == 1


@pytest.mark.parametrize(("segments", "filled", "pace"), [(4, 0, 6), (6, 2, 2), (2, 1, 3), (24, 0, 1)])
def test_the_outlook_follows_the_binomial_law(segments, filled, pace):
    def struck(closes):
        ways = (
            comb(closes, k) * pace**k * (6 - pace) ** (closes - k)
            for k in range(segments - filled, closes + 1)
        )
        return sum(ways) / 6**closes

    months = (
        next(9 + closes for closes in range(1, 300) if struck(closes) >= mark) for mark in (0.1, 0.5, 0.9)
    )
    assert outlook(clock("a", segments, filled, pace), 10, {}) == Outlook(*months)


@pytest.mark.parametrize(("by", "pace", "until", "month"), [(2, 0, None, 8), (2, 0, 5, None), (-1, 6, 5, 8)])
def test_the_outlook_counts_the_scheduled_events_that_move_the_clock(by, pace, until, month):
    """The event strikes in months 2, 5 and 8, or only in the first two."""
    event = Scheduled("s", 0, 2, Targets(), read([push("a", by)]), every=3, until=until)
    found = outlook(clock("a", 6, pace=pace), 1, pushes([event], 1)["a"])
    assert found == (month and Outlook(month, month, month))
