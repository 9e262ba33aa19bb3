"""Conditions, the choice of a row, follow-ups and words."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from domains.rules.battle.troops import Battery, Tier, Unit, Wall
from domains.rules.realm.calendar import Calendar, CalendarMonth
from domains.rules.realm.construction.state import Project, ProjectStage, ProjectTerms, Works
from domains.rules.realm.domain import Domain, Holdings, Revolt
from domains.rules.realm.events.conditions import TESTS, Conditions, Season, fits, moment_of
from domains.rules.realm.events.follow_ups import chain_faults
from domains.rules.realm.events.rows import TableEvent
from domains.rules.realm.events.table import EventTable
from domains.rules.realm.events.words import filled, news_for, outcomes_for
from domains.rules.realm.marches import state as marches
from tests.support.event_table import TOLL

GUARD = Unit("u", "Guard", Tier.CONSCRIPT, 40)
PLAIN = Domain("d", "Ashford", 5, holdings=Holdings(units=(GUARD,)))
MAY = moment_of(5, Calendar())
KEEP = Project("p", "Owlspire", ProjectTerms("small keep", 2_000, 28), ProjectStage.BUILDING)


def row(key="a", **fields):
    return TableEvent.model_validate({"key": key, "title": key, "text": "It happens.", **fields})


def marching(aim, stage):
    return PLAIN.with_holdings(
        marches=(marches.March("m", "t", marches.Aim(aim), ("u",), stage=marches.MarchStage(stage)),)
    )


def test_every_condition_has_its_test():
    assert TESTS.keys() == Conditions.model_fields.keys()


@pytest.mark.parametrize(
    ("when", "fit", "unfit"),
    [
        ({"min_siz": 5}, PLAIN, PLAIN.resized(4)),
        ({"max_siz": 0}, PLAIN.resized(0), PLAIN.resized(1)),
        ({"min_troops": 40}, PLAIN, marching("aid", "outbound")),
        ({"max_troops": 0}, marching("aid", "outbound"), PLAIN),
        ({"wall": True}, PLAIN.with_holdings(wall=Wall("wood")), PLAIN),
        ({"engines": False}, PLAIN, PLAIN.with_holdings(batteries=(Battery("cannon", 1),))),
        ({"revolt": False}, PLAIN, PLAIN.with_holdings(revolts=(Revolt("r", 4, 9),))),
        ({"war": True}, marching("raid", "returning"), marching("raid", "ordered")),
        ({"war": False}, marching("aid", "outbound"), marching("conquer", "outbound")),
        ({"war": True}, PLAIN.with_holdings(raided=2), PLAIN.with_holdings(raided=1)),
        (
            {"building": True},
            PLAIN.with_holdings(works=Works((replace(KEEP, done=1),))),
            PLAIN.with_holdings(works=Works((KEEP,))),
        ),
        (
            {"structures": ["abbey", "Small Keep"]},
            PLAIN.with_holdings(works=Works(structures=(KEEP,))),
            PLAIN.with_holdings(works=Works((KEEP,))),
        ),
    ],
)
def test_a_condition_tells_domains_apart(when, fit, unfit):
    assert (fits(Conditions(**when), fit, MAY), fits(Conditions(**when), unfit, MAY)) == (True, False)


@pytest.mark.parametrize(
    ("months", "seasons"),
    [
        (12, "wi wi sp sp sp su su su au au au wi"),
        (4, "wi sp su au"),
        (10, "wi wi sp sp su su su au au wi"),
        (1, "su"),
    ],
)
def test_a_year_of_any_length_has_seasons(months, seasons):
    calendar = Calendar(months=[CalendarMonth(name=f"M{each}") for each in range(months)])
    assert " ".join(moment_of(months + 1 + each, calendar).season[:2] for each in range(months)) == seasons


def test_a_month_of_the_year_follows_the_calendar_and_passes_over_festivals():
    names = [CalendarMonth(name="Feast", festival=True), *(CalendarMonth(name=each) for each in "ABC")]
    calendar = Calendar(months=names, first_month=3)
    struck = [fits(Conditions(months=[1]), PLAIN, moment_of(month, calendar)) for month in range(1, 6)]
    assert struck == [False, True, False, False, True]


_WHEN = st.fixed_dictionaries(
    {},
    optional={
        "min_siz": st.integers(3, 7),
        "max_troops": st.integers(38, 42),
        "wall": st.booleans(),
        "seasons": st.lists(st.sampled_from(Season), max_size=2),
        "months": st.lists(st.integers(4, 6), max_size=2),
    },
)


@given(st.lists(st.tuples(_WHEN, st.integers(0, 3), st.booleans(), st.booleans()), max_size=20))
def test_each_row_that_fits_has_as_many_faces_of_the_die_as_its_weight(drawn):
    rows = [row(f"r{at}", when=when, weight=weight, on=on) for at, (when, weight, on, _) in enumerate(drawn)]
    barred = [each.key for each, (*_, rested) in zip(rows, drawn, strict=True) if not rested]
    fit = {it.key: it.weight for it in rows if it.on and it.key not in barred and fits(it.when, PLAIN, MAY)}
    table, sides = EventTable(rows), sum(fit.values())
    chosen = [table.choose(PLAIN, MAY, {sides: face}.__getitem__, barred) for face in range(1, sides + 1)]
    assert Counter(each.key for each in chosen) == Counter(fit)
    assert sides or table.choose(PLAIN, MAY, {}.__getitem__, barred) is None


def chain(*links):
    return {key: row(key, leads_to=to and {"key": to, "months": 1}) for key, to in links}


def test_every_loop_and_every_missing_follow_up_is_found():
    rows = chain(("a", "b"), ("b", "a"), ("c", "c"), ("d", "lost"), ("e", "a"))
    assert sorted(fault.cause for fault in chain_faults(rows)) == [
        "These would follow one another for ever: a → b → a.",
        "These would follow one another for ever: c → c.",
        "“d” leads to lost, and no event has that key.",
    ]


@pytest.mark.parametrize(("length", "faulty"), [(12, []), (13, ["r0"]), (1_999, ["r1986"])])
def test_a_chain_has_at_most_12_follow_ups(length, faulty):
    rows = chain(*((f"r{at}", f"r{at + 1}") for at in range(length)), (f"r{length}", None))
    assert [fault.key for fault in chain_faults(rows)] == faulty


_ROLLED_LOSS = {"roll": {"results": {"1": [{"troops": -0.1}]}}}


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"default": 1}, "“Pay” costs money"),
        ({"default": 3}, "one of its 2 options as the default"),
        ({"options": [{"label": "A"}, {"label": "B", "outcomes": [_ROLLED_LOSS]}]}, "“B” costs troops"),
        ({"options": [{"label": "A"}, {"label": "B", "outcomes": [{"siz": -1}]}]}, "“B” costs SIZ"),
        ({"options": [{"label": "A"}]}, "two or three options"),
        ({"options": [{"label": "A"}, {"label": "a"}]}, "the same label"),
        ({"options": [{"label": it, "outcomes": [{"money": 1}] * 26} for it in "AB"]}, "at most 50 outcomes"),
        ({"options": []}, "only a dilemma has a default"),
        ({"outcomes": [{"money": 1}]}, "no outcomes of its own"),
        ({"when": {"min_siz": 3, "max_siz": 2}}, "Min SIZ is above Max SIZ"),
        ({"text": "In {town}"}, "only {domain}, {ruler} and {lair}"),
        ({"key": "9 lives"}, "like wolf-winter"),
    ],
)
def test_an_unsound_row_is_refused_with_the_cause(change, told):
    with pytest.raises(ValidationError, match=told):
        TableEvent.model_validate(TOLL | change)


def test_names_are_filled_in_as_a_sentence_needs_them():
    isles = Domain("d", "The {ruler} Isles", 5)
    assert filled("{ruler} left {domain}. “{domain} first!” {x}", isles) == (
        "The ruler of the {ruler} Isles left the {ruler} Isles. “The {ruler} Isles first!” {x}"
    )
    assert filled("Hail, {ruler}", replace(isles, ruler="Ada")) == "Hail, Ada"


def test_news_within_a_roll_is_filled_in():
    outcomes = row(outcomes=[{"siz": 1}, {"roll": {"results": {"1": [{"news": "In {domain}"}]}}}]).outcomes
    first, roll = outcomes_for(outcomes, PLAIN)
    assert (first.siz, roll.roll.results[0].outcomes[0].news.text) == (1, "In Ashford")


def test_every_wording_of_the_news_comes_up():
    told = {news_for(["A {domain}", "B", "C"], PLAIN, month) for month in range(1, 25)}
    assert (told, news_for([], PLAIN, 1)) == ({"A Ashford", "B", "C"}, "")
