import pytest

from domains.rules.realm.map.imports.vocabulary import Role, Word, read
from tests.support.map_files import draft, terrains

READINGS = {
    "swamp": "wetland, Marshes, fen, bogs, swamp2, Flat Wetlands Jungle, coastal swamp",
    "mountains": "volcano, volcanoes, Mountain, fir-mountains, Classic/Mountains Forest Jungle",
    "water": "coast, sea, Lakes, deep_sea, coastal, Water Sea",
    "forest": "Woods, firs, dead_forest, Classic/Flat Forest Deciduous Heavy",
    "hills": "hill, forest-hill, Hills Grassland",
    "jungle": "jungles, jungle_hill, Flat Forest Jungle Heavy",
    "plains": "Plain, prairies, bushes, Classic/Flat Beach",
    "farmland": "fields, Flat Farmland",
    "desert": "deserts, sand, Flat Desert Coastal",
    "tundra": "glacier, snow_field",
}


@pytest.mark.parametrize(("terrain", "words"), READINGS.items())
def test_plurals_and_near_words_are_read(terrain, words):
    readings = {word: read(Word(word, Role.TERRAIN)) for word in words.split(", ")}
    assert {word for word, it in readings.items() if not it.known or it.terrain.name != terrain} == set()


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("clear forest", "forest"),
        ("mountain forest", "mountains"),
        ("hills swamp", "swamp"),
        ("grass lake", "water"),
        ("sand grass", "plains"),
        ("dark-green", "plains"),
    ],
)
def test_the_rougher_word_wins_and_a_colour_counts_for_nothing(words, terrain):
    assert terrains(draft(f"0101 {words}")) == {"0101": terrain}


@pytest.mark.parametrize(
    ("word", "reading"),
    [
        ("large_town", "settlement"),
        ("ruined-castle", "ruin"),
        ("hill_caves", "hills and dungeon"),
        ("shrine", "landmark"),
        ("dragon-lair", "lair"),
        ("light-soil", "nothing"),
    ],
)
def test_an_icon_of_a_place_is_a_site(word, reading):
    assert str(read(Word(word, Role.ICON))) == reading
