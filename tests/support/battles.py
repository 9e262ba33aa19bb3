"""Short ways to set a battle up, and to play it with forced dice."""

from types import SimpleNamespace

import pytest

from domains.rules.battle import at_the_table
from domains.rules.battle.battle import Battle, Force
from domains.rules.battle.fight import fight_and_transcribe
from domains.rules.battle.instructions import Instructions
from domains.rules.battle.report_builder import report_of
from domains.rules.battle.troops import Tier, Traits, Unit
from domains.rules.characters.fight import Side
from domains.rules.dice.sources import DieNeeded
from seeds.rulebook import standard_rulebook

RULES = standard_rulebook().war
SEED = bytes(range(32))
A, D = Side.ATTACKER, Side.DEFENDER


def unit(name, count, *kit, tier="conscript", **traits):
    return Unit(name, name, Tier(tier), count, kit, Traits(**traits) if traits else None)


def hero(name, *kit, **traits):
    return unit(name, 1, *kit, individual=True, **traits)


def dummy(name, count, *kit, **traits):
    """A unit that outlasts any test."""
    return unit(name, count, *kit, hp=1000, **traits)


def battle(attacker, defender, wall=None, first=A):
    return Battle(Force(tuple(attacker)), Force(tuple(defender)), wall, first)


def play(fought, *arguments, told_from=1, **options):
    """The battle as played, with its report."""
    played = at_the_table.play(fought, *arguments, **options)
    report = report_of(fought, played.transcript, told_from)
    return SimpleNamespace(standing=played.standing, result=played.result, report=report)


def forced(fought, *rounds):
    """Plays a round for each list of faces, or dict of instructions. Every other die shows 1."""
    given = []
    for entry in rounds:
        fields = entry if isinstance(entry, dict) else {"dice": entry}
        faces = list(fields.get("dice", ()))
        while True:
            instructions = Instructions(**{**fields, "dice": tuple(faces)})
            try:
                play(fought, SEED, [*given, instructions], RULES)
                break
            except DieNeeded:
                faces.append(1)
        given.append(instructions)
    return play(fought, SEED, given, RULES)


def melee(attacker, defender, *faces):
    """The attacker's turn in round 2, with these dice."""
    return turn(forced(battle(attacker, defender), [], faces), 2, A)


def turn(played, number, side):
    return next(turn for turn in played.report.rounds[number - 1].turns if turn.side is side)


def attacks(taken):
    return {attack.attacker: attack for hit in taken.hits for attack in hit.attacks}


def targets(taken):
    return {attack.attacker: hit.target for hit in taken.hits for attack in hit.attacks}


def sides(attack):
    return [die.sides for die in attack.dice]


def asked_for(fought, *rounds):
    with pytest.raises(DieNeeded) as needed:
        play(fought, SEED, [Instructions(dice=tuple(faces)) for faces in rounds], RULES)
    return needed.value.sides, needed.value.label


def fight(fought, seed, rules):
    return fight_and_transcribe([fought], [seed], rules)[0][0]


def replay(fought, seed, rules):
    return play(fought, seed, (), rules, to_the_end=True).report
