"""The colours of lands."""

from itertools import count, islice

from domains.rules.realm.map.hexes import Hex
from domains.services.map.marks import Mark
from domains.services.map.pictures.shades import Shades

ALONE = Shades([]).of("first")
#: Ids that have one colour while none of them has a neighbour.
ALIKE = list(islice((key for key in map(str, count()) if Shades([]).of(key) == ALONE), 4))


def shades(*columns, hidden=None):
    marks = [
        Mark("domain", key, Hex(column, 9), key, state="hidden" if column == hidden else "")
        for key, column in zip(ALIKE, columns, strict=False)
    ]
    return [Shades(marks).of(mark.id) for mark in marks]


def test_neighbours_take_different_shades_and_the_oldest_keeps_its_own():
    three = shades(8, 11, 14)
    assert (three[0], len(set(three))) == (ALONE, 3)


def test_a_fourth_shares_the_shade_of_the_farthest():
    four = shades(8, 11, 14, 17)
    assert four[3] == four[0]


def test_domains_whose_lands_cannot_meet_keep_their_own():
    assert shades(8, 18) == [ALONE, ALONE]


def test_a_hidden_domain_gives_way_so_that_a_gm_sees_the_players_colours():
    hidden, plain = shades(8, 11, hidden=8)
    assert hidden != plain == ALONE
