from collections import Counter

import pytest

from domains.rules.base.refusal import Illegal
from domains.rules.characters.encounter import replay
from domains.rules.characters.log import Log, SilentLog
from domains.rules.characters.models import BattleProfile, parse
from domains.rules.characters.roll_odds import RollRequest, roll_odds
from domains.rules.characters.systems.itdr.requests import Advance, Creation, Npc, Rest, Save
from domains.rules.characters.systems.itdr.sheet import Feature, ItdrSheet
from domains.rules.dice.sources import StreamDice, TypedDice
from tests.support.itdr import ITDR, RULES, attacker, defender, encounter

#: STR 6, DEX 9, WIL 15 and 12 shillings.
ROLLS = [1, 2, 3, 3, 3, 3, 4, 5, 6, 4, 4, 4]
HARDY = {"berserker", "duellist", "swashbuckler", "warrior", "brawler", "ironclad", "tactician"}


def forced(*faces):
    return Log(TypedDice(faces))


def scores(sheet):
    return sheet.strength, sheet.dexterity, sheet.willpower


def test_a_novice_rolls_3d6_four_times_and_d6_hp_and_buys_a_sword():
    sheet = ITDR.create(Creation(), forced(*ROLLS, 5))
    assert (scores(sheet), sheet.hp, sheet.purse, sheet.kit) == ((6, 9, 15), 5, 2, ("sword",))


@pytest.mark.parametrize(
    ("other", "after", "purse"),
    [("purse", (12, 9, 15), 5), (None, (15, 9, 6), 11), ("strength", (6, 9, 15), 11)],
)
def test_two_rolls_may_be_swapped(other, after, purse):
    sheet = ITDR.create(Creation(swap="strength", swap_with=other, kit=["bow"]), forced(*ROLLS, 5))
    assert (scores(sheet), sheet.purse) == (after, purse)


def test_kit_is_bought_as_far_as_the_purse_goes():
    log = forced(*ROLLS, 5)
    sheet = ITDR.create(Creation(kit=["axe", "shield", "sling"]), log)
    assert (sheet.kit, sheet.purse) == (("axe", "sling"), 1)
    assert "Cannot afford shield" in log.lines[-2].text


@pytest.mark.parametrize("feature", Feature)
def test_hardy_features_keep_the_better_of_two_hp_rolls(feature):
    assert ITDR.create(Creation(feature=feature), forced(*ROLLS, 2, 6)).hp == (6 if feature in HARDY else 2)


@pytest.mark.parametrize(
    ("kind", "figures"), [("conscript", (3, 10, None)), ("soldier", (5, 12, 4)), ("champion", (10, 14, 6))]
)
def test_npcs_are_the_tiers_of_troops(kind, figures):
    sheet = ITDR.npc(Npc(kind=kind), forced())
    assert (sheet.hp, sheet.strength, sheet.bonus_die, sheet.dexterity, sheet.willpower) == (*figures, 10, 10)


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        ({"strength": 19}, "STR is 3 to 18"),
        ({"level": 5, "hp": 9, "willpower": 21}, "WIL is 3 to 20"),
        ({"hp": 7}, "HP is 1 to 6"),
        ({"level": 6, "hp": 9}, "highest level is 5"),
        ({"features": ["warrior"], "other_features": ["Mystic"]}, "cannot have 2"),
        ({"level": 2, "features": ["assassin"] * 2}, "only once"),
        ({"purse": 9, "kit": ["sword"]}, "at most 18s"),
        ({"own_armour": 0}, "Only monsters"),
    ],
)
def test_an_entered_sheet_is_checked_against_its_level(sheet, fault):
    (found,) = ITDR.faults(ItdrSheet(**sheet))
    assert fault in found


@pytest.mark.parametrize(
    "sheet",
    [
        {"hp": 10**9},
        {"hp_lost": 4},
        {"strength_lost": 10},
        {"own_die": 10**6},
        {"kit": ["ray gun"]},
        {"str": 9},
    ],
)
def test_absurd_sheets_are_refused(sheet):
    with pytest.raises(Illegal):
        ITDR.admit(parse(ItdrSheet, sheet))


@pytest.mark.parametrize(
    ("before", "faces", "after"),
    [
        ((10, 12, 8), (11, 13, 8), (11, 13, 8)),
        ((10, 12, 8), (10, 12, 8), (10, 12, 9)),
        ((20, 19, 19), (20, 1, 1), (20, 20, 19)),
        ((20, 20, 20), (20, 20, 20), (20, 20, 20)),
    ],
)
def test_a_level_raises_abilities_on_a_higher_roll_or_else_the_lowest(before, faces, after):
    sheet = ItdrSheet(strength=before[0], dexterity=before[1], willpower=before[2], hp=3)
    sheet = ITDR.advance(sheet, Advance(feature="warrior"), forced(2, 4, *faces))
    assert (scores(sheet), sheet.level, sheet.hp, sheet.features) == (after, 2, 7, ("warrior",))


@pytest.mark.parametrize(
    ("sheet", "asked", "reason"),
    [
        ({"level": 5}, {}, "Master is the highest"),
        ({"features": ["duellist"]}, {"feature": "duellist"}, "only once"),
        ({}, {"feature": "duellist", "other_feature": "Mystic"}, "one feature"),
    ],
)
def test_advancing_is_refused_with_the_reason(sheet, asked, reason):
    with pytest.raises(Illegal, match=reason):
        ITDR.advance(ItdrSheet(**sheet), Advance(**asked), forced())


@pytest.mark.parametrize(
    ("sheet", "save", "faces", "passed"),
    [
        ({}, {}, [10], True),
        ({"strength_lost": 1}, {}, [10], False),
        ({}, {"modifier": -20}, [1], True),
        ({"strength": 20}, {}, [20], False),
        ({"willpower": 15}, {"ability": "willpower", "edge": "advantage"}, [16, 15], True),
        ({}, {"edge": "disadvantage"}, [2, 11], False),
    ],
)
def test_a_save_is_a_d20_at_or_under_the_score(sheet, save, faces, passed):
    assert ITDR.check(ItdrSheet(**sheet), Save(**save), forced(*faces)).passed is passed


@pytest.mark.parametrize(("faces", "winner"), [((5, 15), 0), ((15, 5), 1), ((2, 9), 0), ((12, 19), None)])
def test_an_opposed_save_is_won_by_the_lower_roll_that_passes(faces, winner):
    assert ITDR.opposed(ItdrSheet(), Save(), ItdrSheet(), Save(), forced(*faces)).winner == winner


HURT = ItdrSheet(hp_lost=3, strength_lost=4, dexterity_lost=2, critical=True, purse=25)
RESTED = HURT.changed(hp_lost=0, critical=False)


def test_a_short_rest_restores_hp_but_not_abilities():
    assert ITDR.rest(HURT, Rest(), forced()) == RESTED


@pytest.mark.parametrize(("ability", "healed"), [(None, "strength_lost"), ("dexterity", "dexterity_lost")])
def test_healing_costs_10s_and_restores_one_ability(ability, healed):
    sheet = ITDR.rest(HURT, Rest(kind="healing", ability=ability), forced())
    assert sheet == RESTED.changed(purse=15, **{healed: 0})


@pytest.mark.parametrize(
    ("sheet", "kind", "reason"),
    [
        (HURT.changed(purse=9), "healing", "costs 10s"),
        (ItdrSheet(purse=10), "healing", "nothing for a healer"),
        (RESTED, "untended", "Only a character with Critical Damage"),
    ],
)
def test_a_rest_is_refused_with_the_reason(sheet, kind, reason):
    with pytest.raises(Illegal, match=reason):
        ITDR.rest(sheet, Rest(kind=kind), forced())


def test_critical_damage_kills_when_untended():
    assert ITDR.rest(HURT, Rest(kind="untended"), forced()).dead


def test_a_month_restores_hp_and_spends_nothing_unasked():
    assert ITDR.pass_days(HURT, 30, forced()) == RESTED


@pytest.mark.parametrize(
    ("days", "purse", "after"), [(30, 25, (0, 0, 5)), (1, 25, (0, 2, 15)), (30, 19, (0, 2, 9))]
)
def test_a_hired_healer_restores_an_ability_a_night_while_the_purse_lasts(days, purse, after):
    sheet = ITDR.pass_days(HURT.changed(hires_healer=True, purse=purse), days, forced())
    assert (sheet.strength_lost, sheet.dexterity_lost, sheet.purse) == after


def test_a_character_joins_an_army_with_its_wounds_kit_and_standing_features():
    kit = ("sword", "shield", "full armour", "longbow")
    sheet = ItdrSheet(
        hp=9, hp_lost=2, strength_lost=1, willpower=15, features=["ironclad", "warrior"], kit=kit
    )
    assert ITDR.battle_profile(sheet) == BattleProfile(7, 9, 15, 3, (6, 4), (6, 4), False, kit)


@pytest.mark.parametrize(
    ("score", "edge", "chance"),
    [
        (12, "none", 0.6),
        (12, "advantage", 0.84),
        (12, "disadvantage", 0.36),
        (0, "none", 0.05),
        (25, "none", 0.95),
    ],
)
def test_the_odds_of_a_save(score, edge, chance):
    odds = roll_odds(RULES, RollRequest(system="itdr", score=score, edge=edge))
    assert odds.mean == pytest.approx(chance)
    assert odds.distribution == pytest.approx({0: 1 - chance, 1: chance})


@pytest.mark.parametrize("edge", ["none", "advantage", "disadvantage"])
def test_rolled_saves_agree_with_the_exact_odds(edge):
    log, sheet, save = SilentLog(StreamDice(b"saves")), ItdrSheet(), Save(edge=edge, modifier=3)
    passed = sum(ITDR.check(sheet, save, log).passed for _ in range(5000))
    assert passed / 5000 == pytest.approx(ITDR.check_odds(sheet, save).mean, abs=0.02)


def test_rolled_damage_agrees_with_the_exact_odds():
    ada, bors = attacker(features=["warrior"]), defender(kit=["full armour"])
    odds = ITDR.damage_odds(ada.sheet, bors.sheet)
    # No damage needs both the d8 and the d4 at 2 or less.
    assert odds.distribution[0] == 2 / 8 * 2 / 4
    blow, dice = encounter([ada, bors], {"actor": "Ada"}), StreamDice(b"blows")
    taken = Counter(replay(RULES, blow, dice).fighters["Bors"].sheet.hp_lost for _ in range(3000))
    assert {damage: n / 3000 for damage, n in taken.items()} == pytest.approx(odds.distribution, abs=0.025)
