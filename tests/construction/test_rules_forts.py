"""The house rules ``forts`` and ``buildings``."""

import pytest

from domains.rules.battle.rules import wall_hp
from domains.rules.battle.troops import Wall
from domains.rules.realm.construction import projects
from domains.rules.realm.construction.catalogue import fixed_price
from domains.rules.realm.construction.forts import wall_of, with_wall_damage
from domains.rules.realm.construction.rules import Fixed
from domains.rules.realm.construction.walls import decree_wall
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.forecast.moves import Moves, state_of
from domains.rules.realm.forecast.outlook import Outlook
from domains.rules.realm.house_rules import with_buildings, with_house_rules
from tests.support.one_domain import RULES, OneDomain, house

FORTS, BUILDINGS = house("realm", forts=True), house("realm", buildings=True)
OWN = {"Wizard's Tower": Fixed(gold=1, days=1), "Innkeeper's house": Fixed(gold=1, days=1)}


def having(*designs, rules=FORTS, **holdings):
    home = OneDomain(rules=rules, own=OWN, **holdings)
    for design in designs:
        terms = home.terms(*([design] if isinstance(design, str) else design))
        home.domain = projects.grant_structure(home.domain, terms, None, home.clerk, "")
    return home


def defences(home):
    wall = wall_of(home.domain, home.rules)
    return wall and (wall.material, wall_hp(wall, home.rules.war))


@pytest.mark.parametrize(
    ("own", "designs", "expected"),
    [
        (None, ["tower", "gatehouse"], None),
        (None, ["fort"], ("wood", 6)),
        (None, ["keep"], ("stone", 9)),
        (None, ["large castle"], ("stone", 12)),
        (None, [("small keep", "wood")], ("wood", 8)),
        ("clay", ["fort", "tower"], ("clay", 8)),
        ("clay", ["big keep"], ("stone", 12)),
        ("stone", [("small keep", "wood"), "small tower"], ("stone", 11)),
        ("wood", ["tower"] * 9, ("wood", 12)),
        ("wood", ["Wizard's Tower", "Innkeeper's house"], ("wood", 7)),
        # SIZ 5 needs 2,000 feet.
        ("wood", [("moat", "earth", 1999)], ("wood", 6)),
        ("wood", [("moat", "earth", 1500), ("moat", "rock", 500)], ("wood", 8)),
    ],
)
def test_the_better_wall_counts_and_towers_and_a_moat_add_to_it(own, designs, expected):
    assert defences(having(*designs, wall=own and Wall(own))) == expected


def test_by_the_book_a_castle_is_no_wall():
    assert defences(having("large castle", rules=RULES)) is None
    assert defences(having("tower", rules=RULES, wall=Wall("wood"))) == ("wood", 6)


def test_a_moat_still_rings_the_wall_when_the_domain_has_grown():
    home = having(("wall", "wood", 2000), ("moat", "earth", 2000))
    home.set(siz=9)
    assert defences(home) == ("wood", 8)


@pytest.mark.parametrize("own", [None, Wall("wood"), Wall("stone")])
def test_damage_to_a_stronghold_lasts_until_it_is_repaired(own):
    home = having("large castle", wall=own)
    home.domain = with_wall_damage(home.domain, wall_of(home.domain, FORTS), 10, FORTS)
    home.close()
    assert defences(home) == ("stone", 2)
    # 400 feet of stone cost 2,000s and have 8 HP.
    assert home.project(home.build("wall repair", crews=5)).terms.price == 2500
    home.close(2)
    assert (defences(home), home.domain.holdings.wall) == (("stone", 12), own)


def test_a_gm_makes_a_stronghold_whole():
    home = having("keep", fort_damage=9)
    home.domain = decree_wall(home.domain, None, home.clerk, "")
    assert defences(home) == ("stone", 9)


def test_no_stock_building_pays_for_itself_in_under_three_years():
    building = RULES.construction
    for row in RULES.realm.building_table:
        assert 36 * row.income <= fixed_price(building.fixed[row.structure], building)
        assert not row.tax_percent


@pytest.mark.parametrize(
    ("rules", "posts", "income"), [(RULES, 1, 0), (BUILDINGS, 1, 50), (BUILDINGS, 5, 150)]
)
def test_the_first_three_trading_posts_bring_in_money(rules, posts, income):
    home = having(*["trading post"] * posts, rules=rules)
    home.close()
    assert home.treasury == 20_000 + income


def revolt_chance(home, month):
    moves = Moves(Outlook(home.domain, home.month, home.rules, home.rules))
    return moves.of(state_of(home.domain), Order(Focus.TAXATION), month).revolt_chance


def test_one_abbey_calms_the_unrest_roll():
    # At SIZ 5 a d20 of 1 to 4 is a revolt, and with +1 only 1 to 3.
    assert revolt_chance(having("abbey", rules=RULES), 1) == pytest.approx(0.2)
    home = having("abbey", "abbey", rules=BUILDINGS)
    assert revolt_chance(home, 1) == pytest.approx(0.15)
    assert "Abbey" in home.close(order=Order(Focus.TAXATION))


def test_an_abbey_counts_from_the_month_after_it_is_finished_and_is_foreseen():
    home = OneDomain(rules=BUILDINGS)
    home.build("abbey")
    # 400 days end in month 14.
    assert [revolt_chance(home, month) for month in (14, 15)] == pytest.approx([0.2, 0.15])
    home.close(13)
    home.close(order=Order(Focus.TAXATION))
    assert [each.facts["causes"] for each in home.events if "causes" in each.facts] == [(), ()]
    home.set(siz=5)
    assert revolt_chance(home, 15) == pytest.approx(0.15)


def test_a_rulebook_without_the_table_takes_the_stock_one():
    switched = with_house_rules(with_buildings(RULES, ()), {"buildings": True}, RULES)
    assert switched.realm.building_table == RULES.realm.building_table
