"""The exact chances of hunger, against the worked figures and against real closes."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

from domains.rules.dice.sources import SeededDice
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.month import close_month
from domains.rules.realm.sieges.chances import hunger_chances
from domains.rules.realm.sieges.state import Ending
from domains.rules.realm.world import World
from seeds.rulebook import standard_rulebook
from tests.support.sieges import besieger, town


def test_a_supplied_besieger_starves_supplies_3_in_a_mean_of_4_7_closes_and_in_3_at_the_least():
    chances = hunger_chances(3, 3, True)
    assert (chances.falls, chances.mean_closes) == (1, Fraction(47, 10))
    assert [each.falls for each in chances.closes[:3]] == [0, 0, Fraction(5, 18)]


def test_from_supplies_5_it_takes_13_7():
    assert hunger_chances(5, 3, True).mean_closes == Fraction(137, 10)


def test_at_their_last_supplies_a_tie_goes_to_the_defender():
    """Of the 35 falls that end it, the place is taken only on 2 to 6 against the besieger's 1."""
    chances = hunger_chances(1, 1, False)
    assert (chances.falls, chances.closes[0].lifted) == (Fraction(5, 35), Fraction(5, 6))


@pytest.mark.parametrize(("stores", "supplied"), [(0, True), (0, False), (1, False)])
def test_real_closes_of_many_sieges_agree_with_the_chances_shown(stores, supplied):
    """The seeds are fixed. Each month's count may miss by four standard errors."""
    sieges, rules = 400, standard_rulebook()
    towns = [town(key=f"town{n}", stores=stores) for n in range(sieges)]
    foes = [besieger(key=f"foe{n}", target=f"town{n}", supplied=supplied) for n in range(sieges)]
    world, shown = World({each.id: each for each in towns + foes}), hunger_chances(3 + stores, 3, supplied)
    world = close_month(world, Clerk(1, rules, SeededDice(b"1")))
    for month, expected in enumerate(shown.closes[:8], 2):
        world = close_month(world, Clerk(month, rules, SeededDice(b""), gm_dice=SeededDice(bytes([month]))))
        ends = Counter(each.ending for each in world.ended_sieges)
        for ending, chance in ((Ending.STARVED, expected.fallen), (Ending.HUNGRY, expected.lifted)):
            assert abs(ends[ending] - sieges * chance) <= 4 * sqrt(sieges * chance * (1 - chance))
    assert sum(each.troops for each in world.domains.values()) == sieges * 110
