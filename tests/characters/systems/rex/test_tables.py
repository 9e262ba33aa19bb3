import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.systems.rex import body
from domains.rules.characters.systems.rex.tables import Part
from tests.support.rex import REX, forced, hero

TABLES = REX.tables
# Cost, Damage or Defense, then the Strength, Dexterity and Endurance required, and weight.
ARMS = """gambeson 50 1 8 0 10 6; leather 250 2 10 0 10 8; chain mail 750 3 13 0 10 10
plate mail 1500 4 16 0 10 12; helmet 50 1 10 0 10 1; chain hood 250 1 12 0 10 1; closed helm 350 1 13 0 10 1
buckler 50 1 10 13 10 1; round shield 100 2 12 10 10 2; shield 100 3 14 10 10 3; axe 30 2 12 10 10 2
club 5 1 10 0 10 1; claymore 400 4 14 12 10 4; dagger 25 1 10 10 10 1; estoc 200 3 12 14 10 3
flail 200 3 13 13 10 2; greataxe 250 4 16 11 10 4; long sword 200 3 13 12 10 3; mace 150 3 13 0 10 2
morning star 150 3 13 0 10 2; rapier 125 2 10 13 10 2; spear 25 1 10 12 10 2; sword 100 2 12 12 10 2
quarterstaff 5 1 10 10 10 1; zweihander 600 5 16 14 10 5; short bow 300 0 10 0 0 1; bow 400 0 12 0 0 1
long bow 600 1 13 0 0 1; cross bow 350 0 10 0 0 2; heavy bow 600 1 12 0 0 3; arrows 100 1 0 0 0 1"""


@pytest.mark.parametrize("line", ARMS.replace("\n", "; ").split("; "))
def test_arms_have_the_books_figures(line):
    name, *figures = line.rsplit(" ", 6)
    item = TABLES.item(name)
    needs = [item.needs.get(stat, 0) for stat in ("strength", "dexterity", "endurance")]
    assert [item.cost, item.damage + item.defense, *needs, item.weight] == list(map(int, figures))


def test_no_table_is_missing_a_row():
    tables = (TABLES.professions, TABLES.people, TABLES.creatures, TABLES.structures, TABLES.lodging)
    assert list(map(len, tables)) == [15, 15, 16 + 24 + 11 + 11, 10, 3]


@pytest.mark.parametrize(
    ("vitality", "points"),
    [(10, [5, 5, 5, 10, 7, 7, 7]), (18, [9, 9, 9, 18, 12, 12, 12]), (11, [6, 6, 6, 11, 8, 8, 8])],
)
def test_body_parts_round_up_and_thp_is_vitality_plus_ten(vitality, points):
    sheet = hero(vitality=vitality)
    assert [body.full_hp(TABLES, sheet, part) for part in Part] == points
    assert sheet.thp == vitality + 10


def test_the_location_die_runs_from_the_left_leg_to_the_head():
    with forced(*range(1, 21)) as log:
        struck = [body.roll_location(TABLES, log, "Ada") for _ in range(20)]
    order = ["left leg", "right leg", "abdomen", "chest", "left arm", "right arm", "head"]
    assert struck == [part for part in order for _ in range(3)][:20]


def test_distances_end_at_10_30_and_100_feet():
    bands = [TABLES.distance(feet) for feet in (10, 11, 30, 31, 100, 101)]
    assert bands == ["close", "nearby", "nearby", "far", "far", "distant"]


def test_tables_that_contradict_themselves_are_refused():
    with pytest.raises(Illegal, match="no item called"):
        TABLES.changed(items={})
    with pytest.raises(Illegal, match="seven body parts"):
        TABLES.changed(body={})
