from domains.rules.characters.encounter import replay
from domains.rules.characters.models import parse
from domains.rules.characters.systems.rex.requests import RexCheck
from domains.rules.dice.sources import TypedDice
from tests.support.rex import REX, RULES, encounter, forced, hero, npc, wound


def told(attackers, defenders, declared, faces, **setting):
    scene = replay(RULES, encounter(attackers, defenders, declared, **setting), TypedDice(faces))
    return [line.text for line in scene.log]


def test_a_check_names_each_advantage_and_disadvantage():
    sheet = hero("chain mail", strength=9, wounds=[wound("left leg", 7)], expertise=["Thievery"])
    request = parse(RexCheck, {"expertise": "Thievery", "assists": 2, "relies_on": "stealth"})
    with forced(1, 20) as log:
        REX.check(sheet, request, log)
    assert log.lines[0].text == (
        "The check (Agility 14): one success. "
        "Helped by expertise in Thievery, an assist ×2. "
        "Hindered by an injured left leg, too little Strength for the chain mail, encumbrance, armour (loud)."
    )


def test_what_helps_an_npc_is_told_as_a_hindrance_and_names_keep_their_case():
    declared = [
        {"actor": "orc", "action": "attack", "target": "deVere", "edge": "advantage"},
        "deVere defend",
    ]
    lines = told({"deVere": hero()}, {"orc": npc()}, declared, [1, 1, 1])
    assert (
        "deVere's melee with orc (Agility 14 with disadvantage): two successes. "
        "Hindered by the circumstances (orc)."
    ) in lines


def test_a_shot_says_why_it_is_awkward():
    archer = hero("short bow", packed=["arrows"])
    lines = told(
        {"Ada": archer}, {"Orc": npc()}, ["Orc defend", "Ada shoot Orc"], [20, 20, 20, 9], distance=60
    )
    assert any(line.endswith("Hindered by a target out of range, a target who defends.") for line in lines)
