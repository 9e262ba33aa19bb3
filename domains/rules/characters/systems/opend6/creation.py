"""Making a character within the budgets, stock NPCs, and earning and spending character points."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from typing import TypeVar

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.log import Log
from domains.rules.characters.models import parse
from domains.rules.characters.systems.opend6.codes import PIP, PIPS_IN_A_DIE, Code
from domains.rules.characters.systems.opend6.requests import Advance, Creation
from domains.rules.characters.systems.opend6.sheet import (
    OpenD6Sheet,
    OwnSkill,
    Skill,
    Specialization,
    admit,
    code_for,
    highest,
    perks_of,
)
from domains.rules.characters.systems.opend6.tables import DODGE, Attribute, Budget, OpenD6Tables, words

ChoiceT = TypeVar("ChoiceT")
EntryT = TypeVar("EntryT", Skill, OwnSkill, Specialization)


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


def advance(sheet: OpenD6Sheet, request: Advance, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    name = request.other_skill or request.skill
    awarded = request.award or request.complications or request.hero_points
    if not (name or awarded):
        raise Illegal("Award some points, or name an attribute, skill or specialization to raise.")
    if request.skill and request.other_skill:
        raise Illegal("Raise one thing at a time: a skill or a specialization.")
    if awarded:
        sheet = _award(sheet, request, tables, log)
    if request.specializes:
        sheet = _specialize(sheet, request.other_skill, request.specializes, tables)
    return _buy_pip(sheet, name, tables, log) if name else sheet


def _award(sheet: OpenD6Sheet, request: Advance, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    for complication in request.complications:
        if complication not in sheet.complications:
            raise Illegal(f"This character does not have the complication {complication}.")
    points = request.award + len(set(request.complications)) * tables.advancement.complication_points
    log.say(f"Is awarded character points: {points}; Hero Points: {request.hero_points}.")
    return sheet.changed(
        character_points=sheet.character_points + points,
        hero_points=sheet.hero_points + request.hero_points,
        used_perks=() if request.award else sheet.used_perks,
    )


def _specialize(sheet: OpenD6Sheet, name: str, skill: str, tables: OpenD6Tables) -> OpenD6Sheet:
    if not name:
        raise Illegal("Give the new specialization a name.")
    if row(tables.skills, skill, "skill").combat:
        raise Illegal(f"The combat skill {words(skill)} cannot have a specialization.")
    new = Specialization(name=name, skill=skill, code=code_for(sheet, skill, tables))
    sheet = sheet.changed(specializations=(*sheet.specializations, new))
    admit(sheet, tables)
    return sheet


def _buy_pip(sheet: OpenD6Sheet, name: str, tables: OpenD6Tables, log: Log) -> OpenD6Sheet:
    code = code_for(sheet, name, tables)
    # Ruling: a score of 0D is priced as 1D, so that no pip is free.
    cost, raised = max(code.dice, 1), code + PIP
    if name in tuple(Attribute):
        cost *= tables.advancement.attribute_factor
        sheet = _raise_attribute(sheet, Attribute(name), tables)
    elif any(special.name == name for special in sheet.specializations):
        cost = ceil(cost / 2)
        sheet = sheet.changed(specializations=_with_code(sheet.specializations, name, raised))
    elif any(own.name == name for own in sheet.own_skills):
        sheet = sheet.changed(own_skills=_with_code(sheet.own_skills, name, raised))
    elif any(skill.name == name for skill in sheet.skills):
        sheet = sheet.changed(skills=_with_code(sheet.skills, name, raised))
    else:
        sheet = sheet.changed(skills=(*sheet.skills, {"name": name, "code": raised}))
    if cost > sheet.character_points:
        raise Illegal(
            f"Raising {words(name)} to {raised} costs {cost} in character points, "
            f"and this character has {sheet.character_points}."
        )
    log.say(f"Raises {words(name)} from {code} to {raised} for {cost} in character points.")
    return sheet.changed(character_points=sheet.character_points - cost)


def _raise_attribute(sheet: OpenD6Sheet, attribute: Attribute, tables: OpenD6Tables) -> OpenD6Sheet:
    """Every skill and specialization under it gains the pip too."""
    raised, most = sheet.attribute(attribute) + PIP, highest(sheet, attribute, tables)
    if raised > most:
        raise Illegal(f"This character's {attribute.title()} cannot pass {most}.")

    def lifted(entry: EntryT, under: Attribute) -> EntryT:
        return entry.changed(code=entry.code + PIP) if under is attribute else entry

    return sheet.changed(
        **{attribute.value: raised},
        skills=[lifted(skill, tables.skills[skill.name].attribute) for skill in sheet.skills],
        own_skills=[lifted(own, own.attribute) for own in sheet.own_skills],
        specializations=[lifted(each, tables.skills[each.skill].attribute) for each in sheet.specializations],
    )


def _with_code(entries: tuple[EntryT, ...], name: str, code: Code) -> list[EntryT]:
    return [entry.changed(code=code) if entry.name == name else entry for entry in entries]
