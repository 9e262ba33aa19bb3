import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.realm.construction.catalogue import MOST_OWN_ENTRIES, check_own_entry
from domains.rules.realm.construction.rules import Crewed, Fixed
from tests.support.one_domain import RULES, OneDomain, house

MILL = Fixed(gold=800, days=20)


@pytest.mark.parametrize(
    ("name", "gold", "days"),
    [
        ("hovel", 1000, 30),
        ("house", 2000, 60),
        ("trading post", 2000, 60),
        ("guildhall", 2500, 60),
        ("Tower", 5000, 100),
        ("fort", 7500, 100),
        ("noble estate", 10_000, 150),
        ("abbey", 20_000, 400),
        ("small castle", 25_000, 400),
        ("large castle", 100_000, 1200),
    ],
)
def test_fixed_structures_follow_the_table(name, gold, days):
    terms = OneDomain().terms(name)
    assert (terms.price, terms.work, terms.wages_for(days)) == (gold, days, 0)
    assert OneDomain(rules=house("construction", shillings_per_gold=2.5)).terms(name).price == gold * 2.5


@pytest.mark.parametrize(
    ("name", "material", "size", "price", "weeks", "mounts"),
    [
        ("wall", "wood", 100, 100, 1, 0),
        ("wall", "clay", 1000, 1000, 2, 0),
        ("wall", "stone", 150, 750, 8, 0),
        ("bridge", "stone", 100, 500, 5, 0),
        ("building", "wood", 6, 600, 2, 0),
        ("building", "stone", 2, 1000, 10, 0),
        ("small tower", None, None, 500, 1, 0),
        ("small tower", "stone", None, 2500, 25, 0),
        ("big tower", "wood", None, 1000, 2, 1),
        ("gatehouse", "stone", None, 5000, 50, 1),
        ("small keep", "wood", None, 2000, 4, 2),
        ("big keep", None, None, 30_000, 300, 4),
        ("moat", "earth", 1000, 1000, 2, 0),
        ("moat", "rock", 100, 500, 5, 0),
        ("dungeon", "earth", 26, 520, 2, 0),
        ("dungeon", "rock", 3, 300, 3, 0),
        ("road", "clear", 1, 500, 1, 0),
        ("road", "rugged", 2, 2000, 4, 0),
        ("road", "difficult", 1, 2000, 4, 0),
    ],
)
def test_crewed_structures_take_whole_crew_weeks(name, material, size, price, weeks, mounts):
    terms = OneDomain().terms(name, material, size)
    assert (terms.price, terms.work, terms.mounts) == (price, 7 * weeks, mounts)
    assert terms.wages_for(terms.work) == 50 * weeks


@pytest.mark.parametrize(
    ("order", "complaint"),
    [
        ({"structure": "palace"}, "no structure called “palace”"),
        ({"structure": "big keep", "material": "wood"}, "cannot be built in wood"),
        ({"structure": "tower", "material": "stone"}, "takes no material"),
        ({"structure": "tower", "crews": 2}, "fixed time"),
        ({"structure": "gatehouse", "size": 2}, "one size"),
        ({"structure": "gatehouse", "crews": 6}, "From 1 to 5"),
        ({"structure": "gatehouse", "crews": 0}, "From 1 to 5"),
        ({"structure": "gatehouse", "after": "p1"}, "queued after"),
        ({"structure": "large castle"}, "takes 100,000s"),
        ({"structure": "wall repair"}, "no wall"),
    ],
)
def test_an_impossible_order_is_refused_with_its_reason(order, complaint):
    with pytest.raises(Illegal, match=complaint):
        OneDomain().build(**order)


def test_building_in_small_pieces_is_never_cheaper():
    canal = Crewed(prices={"earth": 10}, measure="feet", per=3, income=2, upkeep=2)
    piece = OneDomain(own={"canal": canal}).terms("canal", size=1)
    assert (piece.price, piece.income, piece.upkeep) == (4, 0, 1)


@pytest.mark.parametrize(
    ("name", "entry", "others", "complaint"),
    [
        ("Fort", MILL, {}, "already has"),
        ("Wall Repair", MILL, {}, "already has"),
        ("Windmill", Fixed(gold=1, days=1, also=("MILL",)), {"Mill": MILL}, "already has"),
        ("Igloo", Crewed(prices={"ice": 5}), {}, "cannot build in ice"),
        ("Mill", MILL, {str(number): MILL for number in range(MOST_OWN_ENTRIES)}, "at most 500"),
    ],
    ids=["standard", "repair", "own", "material", "many"],
)
def test_an_entry_of_the_gms_must_fit_the_catalogue(name, entry, others, complaint):
    with pytest.raises(Illegal, match=complaint):
        check_own_entry(name, entry, RULES.construction, others)
