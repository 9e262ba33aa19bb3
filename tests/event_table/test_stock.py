"""The rules that every stock event keeps. docs/event-table.md lists them."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from domains.rules.battle.rules import strength
from domains.rules.battle.troops import Tier, Unit, Wall
from domains.rules.realm.domain import Domain, Holdings
from domains.rules.realm.events.conditions import fits, moment_of
from domains.rules.realm.events.follow_ups import chain_faults
from domains.rules.realm.events.wilds import Wilds
from domains.rules.realm.events.words import outcomes_for
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.hexes import Hex
from domains.rules.realm.map.terrains import PLAINS, STANDARD
from domains.rules.realm.outcomes.foresight import foresee
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.vocabulary import every_outcome
from domains.rules.realm.revolts import rebel_unit
from domains.rules.realm.world import World
from seeds.events import stock_events
from tests.support.event_worth import RULES, Situation, repairs, situations, worth

TABLE = stock_events()
ROWS = TABLE.rows
DILEMMAS = [row for row in ROWS if row.options]


def outcomes_of(*parts):
    return [outcome for part in parts for outcome, _ in every_outcome(part.outcomes)]


def with_follow_ups(part):
    """It, and what then comes with no further choice."""
    next_one = part.leads_to and TABLE.by_key[part.leads_to.key]
    return [part, *(with_follow_ups(next_one.default_option or next_one) if next_one else ())]


def domain(siz, troops=100, wall=None):
    units = (Unit("u", "Guard", Tier.CONSCRIPT, troops),) if troops else ()
    return Domain("d", "The Isles of Dawn", siz, 10**7, holdings=Holdings(units=units, wall=wall))


def fitting(to, month):
    return [row for row in ROWS if row.weight and fits(row.when, to, moment_of(month, RULES.calendar))]


def test_there_are_over_90_to_draw_and_at_least_half_are_dilemmas():
    drawn = [row for row in ROWS if row.weight]
    assert len(drawn) >= 90
    assert 2 * len(DILEMMAS) >= len(ROWS)
    assert 2 * sum(row.weight for row in DILEMMAS) >= sum(row.weight for row in drawn)
    assert sum(bool(row.hook) for row in ROWS) >= 20


def test_every_follow_up_exists_and_is_led_to():
    assert not list(chain_faults(TABLE.by_key))
    assert TABLE.leading_to.keys() == {row.key for row in ROWS if not row.weight}
    assert len(TABLE.leading_to) >= 10


def test_each_has_its_signs_and_each_option_its_words():
    assert [row.key for row in ROWS if row.weight and not row.signs] == []
    assert [row.key for row in DILEMMAS if not all(each.text for each in row.options)] == []


def test_no_words_are_used_twice_and_all_are_short():
    words = [text for row in ROWS for part in row.upshots for text in (part.text, *part.news)]
    words += [text for row in ROWS for text in (row.title, row.signs, row.hook) if text]
    assert [text for text, count in Counter(words).items() if count > 1] == []
    assert [text for text in words if len(text) > 170 or not text.isascii()] == []


def test_what_is_common_has_several_wordings_of_its_news():
    common = [row for row in ROWS if row.weight >= 10 and row.when.min_siz]
    assert [row.key for row in common if sum(len(part.news) for part in row.upshots) < 2] == []


def test_news_names_the_domain_and_needs_no_verb_to_agree_with_it():
    told = [text for row in ROWS for part in row.upshots for text in part.news]
    told += [it.news.text for row in ROWS for it in outcomes_of(*row.upshots) if it.news]
    after = "in|of|at|to|from|for|on|over|round|through|outside|near|behind|above|below|under|towards|against"
    verbs = "left|leaving|saved|reached|making|eating|smell"
    assert [
        text for text in told if not re.search(rf"\b({after}|{verbs}) {{domain}}(?!')|{{ruler}}", text)
    ] == []


def most_lost(part, siz):
    """In months of tax, down the worst face of each die, the worst option and all that follows."""
    later = part.leads_to and TABLE.by_key[part.leads_to.key]
    choices = [most_lost(each, siz) for each in getattr(part, "options", ())]
    return (
        max(choices, default=0)
        + sum(_lost(it, siz) for it in part.outcomes)
        + (most_lost(later, siz) if later else 0)
    )


def _lost(outcome, siz):
    if outcome.roll:
        return max(sum(_lost(each, siz) for each in result.outcomes) for result in outcome.roll.results)
    if outcome.effect:
        return max(-outcome.effect.tax_percent, 0) / 100 * outcome.effect.months
    if outcome.damage:
        return repairs(outcome.damage) / RULES.realm.populace(siz)
    return 1 if outcome.attack else max(-(outcome.tax_months or 0), 0)


def test_none_costs_more_than_two_months_tax_or_one_siz():
    assert [row.key for row in ROWS if most_lost(row, row.when.min_siz) > 2] == []
    for row in ROWS:
        for part in row.upshots:
            chain = outcomes_of(*with_follow_ups(part))
            assert not any((it.money or 0) < 0 or (it.effect and it.effect.payment) for it in chain), row.key
            shrinks = sum(-it.siz for it in chain if (it.siz or 0) < 0)
            assert shrinks == 0 or (shrinks == 1 and most_lost(part, row.when.min_siz) == 0), row.key


def test_a_default_and_what_follows_it_cost_no_money_siz_or_troops():
    for row in DILEMMAS:
        assert sum(_lost(it, 1) for it in outcomes_of(*with_follow_ups(row.default_option))) == 0, row.key
        for it in outcomes_of(*with_follow_ups(row.default_option)):
            assert not (it.revolt or (it.siz or 0) < 0 or (it.troops and it.troops.lose)), row.key


def test_only_a_rulers_own_choice_makes_a_revolt_likelier_or_larger():
    for row in ROWS:
        for it in outcomes_of(row, *filter(None, [row.default_option])):
            assert not (it.effect and it.effect.unrest_roll < 0), row.key
            assert (it.siz or 0) <= 0, row.key


def test_what_costs_troops_is_small_and_never_comes_during_a_revolt():
    rebels = strength((rebel_unit(1_000),), RULES.war)
    for row in ROWS:
        for part, it in ((each, it) for each in row.upshots for it in outcomes_of(each)):
            if it.attack or it.revolt or (it.troops and it.troops.lose):
                assert row.when.revolt is False, row.key
            if it.troops and it.troops.lose:
                assert it.troops.lose <= (0.05 if part is row else 0.1), row.key
            if it.revolt:
                assert it.revolt.disperse, row.key
                assert it.revolt.share <= 0.03, row.key
            if band := it.attack:
                raiders = Unit("r", band.name, band.tier, int(10_000 * band.share), band.kit, band.traits)
                assert strength((raiders,), RULES.war) <= rebels / 3, row.key
                assert not band.engines, row.key


def test_owning_an_engine_keeps_no_raiders_or_rebels_away():
    fighting = [row for row in ROWS if any(it.attack or it.revolt for it in outcomes_of(*row.upshots))]
    assert {row.when.engines for row in fighting} == {None}


@pytest.mark.parametrize("siz", [0, 1, 20])
def test_every_outcome_fits_a_domain_of_any_size_that_can_draw_it(siz):
    to = replace(domain(siz, wall=Wall("stone")), hex=Hex(5, 5))
    world = World({"d": to}, players={"d": {"p": "Robin"}}, grid=Grid.filled(9, 9, PLAINS))
    rows = [
        row
        for row in ROWS
        if row.when.min_siz <= siz <= (20 if row.when.max_siz is None else row.when.max_siz)
    ]
    assert len(rows) >= (60 if siz else 3)
    for row in rows:
        for part in row.upshots:
            lines = foresee(world, Fate("d", outcomes_for(part.outcomes, to)), 1, RULES, closing=True)
            assert not [it.text for it in lines if re.search(r"dropped|\b0s|\{", it.text)], row.key
            assert not (siz == 20 and any((it.siz or 0) > 0 for it in part.outcomes)), row.key


def test_a_domain_has_plenty_to_draw_in_any_month():
    for siz, troops, month in product((1, 5, 20), (0, 100), range(1, 13, 3)):
        assert len(fitting(domain(siz, troops), month)) >= 50


@pytest.mark.parametrize("row", DILEMMAS, ids=lambda row: row.key)
def test_each_option_is_the_best_for_some_domains_that_can_pay_for_any(row):
    best = Counter()
    for situation in (cases := situations(row)):
        first, second, *_ = sorted(((worth(it, situation), it.label) for it in row.options), reverse=True)
        best[first[1]] += first[0] > second[0]
    assert min(best[each.label] for each in row.options) >= len(cases) / 12


@pytest.mark.parametrize("siz", [1, 3, 5, 8, 12])
def test_there_is_as_much_fortune_as_misfortune(siz):
    usual = Situation(siz, taxing=0.7, growing=0.3, weak=False, patience=1)
    year = [row for month in range(1, 13) for row in fitting(domain(siz), month)]
    left_alone = [(row.weight, worth(row.default_option or row, usual)) for row in year]
    good, bad = [it for it in left_alone if it[1] > 0], [it for it in left_alone if it[1] < 0]
    assert sum(weight for weight, _ in good) / sum(weight for weight, _ in bad) == pytest.approx(1, abs=0.15)
    assert sum(w * gain for w, gain in good) / sum(w * -loss for w, loss in bad) == pytest.approx(1, abs=0.3)
    # An event comes in fewer than one month of three.
    at_best = sum(row.weight * worth(row, usual) for row in year) / sum(row.weight for row in year)
    assert 0 < at_best / 3 < 0.05


@pytest.mark.parametrize("terrain", [name for name in STANDARD if name != "water"])
def test_each_terrain_has_events_of_its_own_for_good_and_for_ill(terrain):
    to, wilds = replace(domain(5), hex=Hex(1, 1)), Wilds(Grid.filled(1, 1, STANDARD[terrain]))
    year = [moment_of(month, RULES.calendar, wilds) for month in range(1, 13)]
    own = [row for row in ROWS if row.when.terrains and any(fits(row.when, to, each) for each in year)]
    usual = Situation(5, taxing=0.7, growing=0.3, weak=False, patience=1)
    assert {worth(row.default_option or row, usual) > 0 for row in own} == {True, False}


def test_whatever_needs_a_map_asks_for_a_terrain_or_a_lair():
    for row in ROWS:
        if "{lair}" in row.model_dump_json():
            assert row.when.lair, row.key
        if any(it.reveal for it in outcomes_of(*row.upshots)):
            assert row.when.lair or row.when.terrains, row.key
