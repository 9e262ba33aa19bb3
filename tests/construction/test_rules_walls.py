import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Wall
from domains.rules.realm.construction import projects
from domains.rules.realm.construction.walls import decree_wall
from tests.support.one_domain import OneDomain, house


def grant(town, material, feet):
    town.do(projects.grant_structure, town.terms("wall", material, feet), None, reason="Inherited")
    return town.domain.holdings.wall


@pytest.mark.parametrize(("siz", "feet"), [(0, 400), (1, 400), (5, 2000)])
def test_a_wall_encloses_at_400_feet_a_siz_and_stays_when_the_domain_grows(siz, feet):
    town = OneDomain(siz=siz)
    town.build("wall", "wood", feet - 1, crews=5)
    town.close()
    assert (town.domain.holdings.wall, town.terms("wall").size) == (None, 1)
    town.build("wall")
    assert "now encloses" in town.close()
    town.set(siz=10)
    town.close()
    assert town.domain.holdings.wall == Wall("wood")


def test_the_length_is_a_house_rule():
    assert OneDomain(rules=house("construction", wall_feet_per_siz=100)).terms("wall").size == 500


def test_a_mixed_ring_is_as_strong_as_the_weakest_stretch_that_it_needs():
    town = OneDomain()
    assert grant(town, "stone", 1500) is None
    assert grant(town, "wood", 500) == Wall("wood")
    assert grant(town, "clay", 500) == Wall("clay")
    assert grant(town, "stone", 500) == Wall("stone")


def test_only_stretches_that_the_wall_does_without_can_be_pulled_down():
    town = OneDomain()
    grant(town, "wood", 100)
    grant(town, "stone", 2000)
    wood, stone = town.domain.holdings.works.structures
    town.do(projects.pull_down, wood)
    with pytest.raises(Illegal, match="part of the wall"):
        town.do(projects.pull_down, stone)


def test_a_wall_that_the_gm_removes_does_not_come_back():
    town = OneDomain()
    grant(town, "stone", 2000)
    town.do(decree_wall, None, reason="Earthquake")
    town.close()
    assert town.domain.holdings.wall is None


def test_the_gms_wall_loses_no_more_hp_than_it_has():
    with pytest.raises(Illegal, match="has 6 HP"):
        OneDomain().do(decree_wall, Wall("wood", 7), reason="A slip")


@pytest.mark.parametrize(
    ("wall", "price"),
    [(Wall("stone", 8), 2000), (Wall("stone", 2), 500), (Wall("wood", 3), 200), (Wall("clay", 1), 58)],
)
def test_a_repair_costs_the_damaged_share_of_400_feet(wall, price):
    town = OneDomain(wall=wall)
    town.build("wall repair", crews=5)
    assert town.booked() == [-price]
    town.close()
    assert (town.domain.holdings.wall, town.domain.holdings.works.structures) == (Wall(wall.material), ())


def test_a_repair_mends_only_what_was_paid_for_and_is_ordered_once():
    town = OneDomain(wall=Wall("stone", 2))
    town.build("wall repair", crews=5)
    with pytest.raises(Illegal, match="already being repaired"):
        town.build("wall repair")
    town.hold(wall=Wall("stone", 7))
    town.close()
    assert town.domain.holdings.wall == Wall("stone", 5)


def test_a_repair_in_wood_mends_no_stone():
    town = OneDomain(wall=Wall("wood", 6))
    town.build("wall repair")
    town.hold(wall=Wall("stone", 6))
    town.close()
    assert town.domain.holdings.wall == Wall("stone", 6)
