import numpy as np
import pytest
from pydantic import TypeAdapter, ValidationError

from domains.rules.base.refusal import Illegal
from domains.rules.battle.rules import WarRules, kit_price, shot_reserve, strength
from domains.rules.battle.troops import Battery, Unit
from domains.rules.characters.systems.itdr import strike
from domains.rules.characters.systems.itdr.kit import outfit
from tests.support.battles import RULES, unit


@pytest.mark.parametrize(
    ("kit", "price", "die", "armour"),
    [
        ((), 0, 4, 0),
        (("staff",), 1, 6, 0),
        (("spear",), 10, 8, 0),
        (("spear", "shield"), 15, 6, 1),
        (("spear", "horse"), 110, 6, 0),
        (("masterwork blade",), 100, 10, 0),
        (("masterwork blade", "shield", "light armour"), 115, 8, 2),
        (("lance",), 10, 8, 0),
        (("lance", "shield", "horse"), 115, 8, 1),
        (("sword", "shield", "full armour"), 115, 8, 2),
        (("club", "shield", "full armour"), 106, 6, 2),
        (("club", "sword", "arbalest"), 111, 8, 0),
    ],
)
def test_kit_gives_its_price_die_and_armour(kit, price, die, armour):
    gives = outfit(kit, RULES.kit)
    assert (kit_price(kit, RULES), gives.melee_die, gives.armour) == (price, die, armour)


@pytest.mark.parametrize(
    ("kit", "cause"),
    [
        (("staff", "shield"), "needs two hands"),
        (("pitchfork", "horse"), "needs two hands"),
        (("lance", "shield"), "only when mounted"),
        (("light armour", "full armour"), "more than one suit"),
        (("shield", "shield"), "twice"),
        (("spoon",), "no kit called “spoon”"),
    ],
)
def test_kit_that_does_not_fit_is_refused_with_the_cause(kit, cause):
    with pytest.raises(Illegal, match=cause):
        kit_price(kit, RULES)


def test_strength_is_heads_times_hp():
    army = [unit("a", 600), unit("b", 30, tier="soldier"), unit("c", 2, hp=20)]
    assert strength(army, RULES) == 1800 + 150 + 40


def test_a_battery_needs_five_shots_an_engine_in_the_treasury():
    assert shot_reserve(Battery("cannon", 10), RULES) == 1250
    assert shot_reserve(Battery("catapult", 2, bombs=True), RULES) == 200
    with pytest.raises(Illegal, match="cannot throw bombs"):
        shot_reserve(Battery("ballista", 1, bombs=True), RULES)


def test_rules_and_units_survive_json():
    assert WarRules.model_validate_json(RULES.model_dump_json()) == RULES
    troll, units = unit("Troll", 1, "club", dice=(10, 6), individual=True), TypeAdapter(Unit)
    assert {units.validate_json(units.dump_json(troll))} == {troll}


def test_an_individual_is_one_head():
    fields = {"id": "o", "name": "Ogre", "tier": "soldier", "count": 3, "traits": {"individual": True}}
    with pytest.raises(ValidationError, match="count must be 1"):
        TypeAdapter(Unit).validate_python(fields)


@pytest.mark.parametrize(
    ("face", "score", "passes"), [(10, 10, True), (11, 10, False), (1, 0, True), (20, 25, False)]
)
def test_a_save_is_at_or_under_the_score_but_1_passes_and_20_fails(face, score, passes):
    assert strike.passes_save(face, score) is passes
    assert strike.passes_save(np.array([face]), np.array([score])).tolist() == [passes]


def test_the_strike_step_keeps_plain_ints_plain():
    figures = [*strike.take_damage(3, 10, 5), strike.ganging_up(9), strike.one_hit(-3, 1)]
    assert figures == [0, 8, 5, 0]
    assert {type(figure) for figure in figures} == {int}
    assert strike.attack_dice((8, 4), impaired=True) == (4,)
    assert strike.attack_dice((8, 4), enhanced=True) == (8, 4, 12)
    assert strike.attack_dice((8, 4), impaired=True, enhanced=True) == (8, 4)
