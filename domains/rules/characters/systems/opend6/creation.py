"""Making a character: the budgets, a rolled character that keeps to them, and stock NPCs."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from typing import TypeVar

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.log import Log
from domains.rules.characters.models import parse
from domains.rules.characters.systems.opend6.codes import PIPS_IN_A_DIE, Code
from domains.rules.characters.systems.opend6.requests import Creation
from domains.rules.characters.systems.opend6.sheet import (
    OpenD6Sheet,
    Skill,
    admit,
    code_for,
    highest,
    perks_of,
)
from domains.rules.characters.systems.opend6.tables import DODGE, Attribute, Budget, OpenD6Tables, words

ChoiceT = TypeVar("ChoiceT")


def faults(sheet: OpenD6Sheet, tables: OpenD6Tables) -> list[str]:
    admit(sheet, tables)
    return [*_attribute_faults(sheet, tables), *_skill_faults(sheet, tables), *_other_faults(sheet, tables)]


def create(request: Creation, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    """Ruling: the book has no random method, so the dice share out the same budgets in whole dice."""
    sheet = OpenD6Sheet(
        perks=request.perks,
        complications=request.complications,
        weapons=(request.weapon,),
        armour=request.armour,
        sidekick=request.sidekick,
        hero_points=tables.creation.hero_points,
    )
    admit(sheet, tables)
    sheet = _roll_skills(_roll_attributes(sheet, tables, log), tables, log)
    # Perks may leave too few skills for the usual gear. Only gear that was asked for is a fault.
    if request.armour == Creation().armour and len(sheet.skills) < 1 + len(sheet.armour):
        sheet = sheet.changed(armour=())
    if request.weapon == Creation().weapon and not sheet.skills:
        sheet = sheet.changed(weapons=())
    if broken := faults(sheet, tables):
        raise Illegal(" ".join(broken))
    return sheet


def npc(kind: str, tables: OpenD6Tables) -> OpenD6Sheet:
    stock = row(tables.npcs, kind, "NPC")
    skills = [Skill(name=name, code=code) for name, code in stock.skills.items()]
    sheet = parse(OpenD6Sheet, {**dict(stock), "skills": skills, "hero_points": 0})
    admit(sheet, tables)
    return sheet


def _budget(sheet: OpenD6Sheet, tables: OpenD6Tables) -> Budget:
    return tables.sidekick if sheet.sidekick else tables.creation


def _attribute_faults(sheet: OpenD6Sheet, tables: OpenD6Tables) -> Iterator[str]:
    total = sum(map(sheet.attribute, Attribute), Code(0))
    if total != (budget := Code(_budget(sheet, tables).attribute_dice)):
        yield f"The attributes come to {total}, and must come to {budget}."
    for attribute in Attribute:
        code = sheet.attribute(attribute)
        low, high = tables.creation.lowest_attribute, highest(sheet, attribute, tables)
        if not low <= code <= high:
            yield f"{attribute.title()} is {code}, and must be from {low} to {high}."


def _skill_faults(sheet: OpenD6Sheet, tables: OpenD6Tables) -> Iterator[str]:
    rules, most = tables.creation, Code(tables.creation.dice_in_one_skill)
    trained = [(skill.name, skill.code, tables.skills[skill.name].attribute) for skill in sheet.skills]
    trained += [(own.name, own.code, own.attribute) for own in sheet.own_skills]
    spent = PIPS_IN_A_DIE * sum(perk.cost for perk in perks_of(sheet, tables))
    for name, code, attribute in trained:
        pips = code.in_pips - sheet.attribute(attribute).in_pips
        spent += max(pips, 0)
        if pips < 0:
            yield f"The skill {words(name)} is {code}, which is below {attribute.title()}."
        elif pips > most.in_pips:
            yield f"The skill {words(name)} has {Code.of_pips(pips)} over its attribute, and may have {most}."
    special_pips = 0
    for special in sheet.specializations:
        pips = special.code.in_pips - code_for(sheet, special.skill, tables).in_pips
        special_pips += max(pips, 0)
        if pips < 0:
            yield f"The specialization {special.name} is {special.code}, below its skill."
        if tables.skills[special.skill].combat:
            yield f"The combat skill {words(special.skill)} cannot have a specialization."
    spent += ceil(special_pips / rules.specialization_dice_per_skill_die)
    if Code.of_pips(spent) > (budget := Code(_budget(sheet, tables).skill_dice)):
        yield f"Skills and perks cost {Code.of_pips(spent)}, and may cost {budget}."


def _other_faults(sheet: OpenD6Sheet, tables: OpenD6Tables) -> Iterator[str]:
    rules = tables.creation
    if len(sheet.complications) > rules.complications:
        yield f"A character has at most {rules.complications} complications."
    if sum(perk.racial for perk in perks_of(sheet, tables)) > 1:
        yield "A character has at most one racial perk."
    pieces = len(sheet.weapons) + len(sheet.armour) + len(sheet.gear)
    if pieces > (skills := len(sheet.skills) + len(sheet.own_skills) + len(sheet.specializations)):
        yield f"A character starts with one piece of gear for each trained skill: {skills}, not {pieces}."
    if sheet.hero_points > rules.hero_points:
        yield f"Hero Points start at {rules.hero_points}."
    if sheet.character_points:
        yield "A character starts with no character points."
    if sheet.extra_armour or tables.scales[sheet.scale]:
        yield "Extra armour and a larger scale are the GM's to give."


def _roll_attributes(sheet: OpenD6Sheet, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    lowest = tables.creation.lowest_attribute
    codes = dict.fromkeys(Attribute, lowest)
    left = Code(_budget(sheet, tables).attribute_dice).in_pips - len(Attribute) * lowest.in_pips
    while left > 0:
        step = Code.of_pips(min(left, PIPS_IN_A_DIE))
        room = [each for each in Attribute if codes[each] + step <= highest(sheet, each, tables)]
        if not room:
            break
        codes[_pick(room, "attribute to raise", log)] += step
        left -= step.in_pips
    log.say(", ".join(f"{attribute.title()} {code}" for attribute, code in codes.items()) + ".")
    return sheet.changed(**{attribute.value: code for attribute, code in codes.items()})


def _roll_skills(sheet: OpenD6Sheet, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    """The weapon's skill and Dodge take all that they may, and each die left goes to another skill."""
    left = _budget(sheet, tables).skill_dice - sum(perk.cost for perk in perks_of(sheet, tables))
    dice: dict[str, int] = {}
    for name in (tables.weapons[sheet.weapons[0]].skill, DODGE):
        if left > 0:
            dice[name] = min(left, tables.creation.dice_in_one_skill)
            left -= dice[name]
    for _ in range(left):
        if others := [name for name, skill in tables.skills.items() if not (skill.combat or name in dice)]:
            dice[_pick(others, "skill to train", log)] = 1
    skills = [Skill(name=name, code=code_for(sheet, name, tables) + Code(n)) for name, n in dice.items()]
    log.say(f"Skills: {', '.join(f'{words(skill.name)} {skill.code}' for skill in skills) or 'none'}.")
    return sheet.changed(skills=skills)


def _pick(choices: Sequence[ChoiceT], label: str, log: Log) -> ChoiceT:
    """An even choice on d6s, the game's only dice: they are the digits of a number in base 6.

    The highest numbers, which would favour the first choices, are rolled again.
    """
    dice = next(dice for dice in count() if 6**dice >= len(choices))
    while True:
        number = 0
        for face in log.pool(label, dice, 6):
            number = 6 * number + face - 1
        if number < 6**dice - 6**dice % len(choices):
            return choices[number % len(choices)]
