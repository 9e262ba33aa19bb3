"""What a sly player might try in war, and why it does not pay."""

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.battle.battle import Force
from domains.rules.battle.troops import Tier, Traits, Unit
from domains.rules.characters.fight import Side
from domains.rules.realm.battles.clash import Stakes, draw_up, home_guard
from domains.rules.realm.battles.training import teaches
from domains.rules.realm.marches.orders import order_march
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.sieges.state import Ending
from tests.support.domains_at_war import Closed, band, realm, to
from tests.support.one_domain import RULES
from tests.support.sieges import Played, besieger, town
from tests.support.stewards import FRONTIER


def levy(heads, *kit, tier=Tier.CONSCRIPT, traits=None):
    return Unit("levy", "Levy", tier, heads, kit, traits)


@pytest.mark.parametrize(
    ("heads", "choice", "battles"), [(199, "sally", [("town", "foe")]), (200, "sally", []), (100, "hold", [])]
)
def test_a_sally_catches_an_army_that_withdraws_with_less_than_twice_the_strength(heads, choice, battles):
    war = Played(town(100), besieger(heads)).close(town=choice, foe="withdraw")
    assert (war.pairings, war["town"].besieged, war["foe"].holdings.marches) == (battles, False, ())


def test_an_army_that_beats_off_the_sally_still_withdraws():
    """The one defender has the strength of 101, and no effect on 200."""
    war = Played(town(), besieger(200))
    war.put(war["town"].with_holdings(units=(band("town", 1, traits=Traits(hp=303)),)))
    war.close(town="sally", foe="withdraw")
    assert (war.pairings, war.endings, war["foe"].troops) == ([("town", "foe")], [Ending.WITHDRAWN], 200)


@pytest.mark.parametrize("aim", [Aim.RAID, Aim.CONQUER])
def test_under_forts_a_player_attacks_with_no_less_than_a_hundredth_of_the_populace(aim):
    def ordered(unit, rules=FRONTIER, by="sam"):
        march = to(aim, "empty", "levy", ordered_by=by)
        return order_march(realm("sly", units=(unit,)), realm("empty"), march, rules).holdings.marches

    with pytest.raises(Illegal, match=r"keep out a band of 29\. Send at least 30"):
        ordered(levy(29))
    assert ordered(levy(30))
    assert ordered(levy(9, tier=Tier.CHAMPION))
    assert ordered(levy(1), RULES)
    assert ordered(levy(1), by=None)


@pytest.mark.parametrize(("heads", "forts", "falls"), [(29, True, False), (30, True, True), (1, False, True)])
def test_nor_does_a_handful_take_an_open_town_by_calling_it_a_siege(heads, forts, falls):
    sly = realm("sly", heads, to(Aim.BESIEGE, "empty", ordered_by="sam"))
    closed = Closed(sly, realm("empty"), rulers={"sly": ["sam"]}, forts=forts)
    assert ("empty" in closed.log.conquests, closed["empty"].besieged) == (falls, False)


@pytest.mark.parametrize(
    ("beaten", "taught"),
    [
        (levy(5000), False),
        (levy(499, "club"), False),
        (levy(500, "club"), True),
        (levy(100, "shield"), True),
        (levy(99, "spear"), False),
        (levy(1, traits=Traits(hp=300)), True),
    ],
)
def test_under_casualties_an_ill_armed_army_teaches_its_victors_less(beaten, taught):
    """The victors are 100 with spears of 10s, so a club of 1s counts for a fifth."""
    sides = [home_guard(realm("victor", 100))], [home_guard(realm("friend", units=(beaten,)))]
    assert teaches(draw_up(Stakes.FIELD, *sides, FRONTIER.war), Side.ATTACKER, FRONTIER.war) is taught


def test_rebels_and_by_the_book_all_troops_teach_whatever_they_carry():
    victors, mob = [home_guard(realm("victor", 100))], levy(100)
    rebels = draw_up(Stakes.REVOLT, Force((mob,)), victors, FRONTIER.war)
    staged = draw_up(Stakes.FIELD, [home_guard(realm("friend", units=(mob,)))], victors, RULES.war)
    assert teaches(rebels, Side.DEFENDER, FRONTIER.war)
    assert teaches(staged, Side.DEFENDER, RULES.war)
