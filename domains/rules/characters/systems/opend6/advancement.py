"""Earning character points, and spending them a pip at a time."""

from math import ceil
from typing import TypeVar

from domains.rules.base.refusal import Illegal, row
from domains.rules.characters.log import Log
from domains.rules.characters.systems.opend6.codes import PIP, Code
from domains.rules.characters.systems.opend6.requests import Advance
from domains.rules.characters.systems.opend6.sheet import (
    OpenD6Sheet,
    OwnSkill,
    Skill,
    Specialization,
    admit,
    code_for,
    highest,
)
from domains.rules.characters.systems.opend6.tables import Attribute, OpenD6Tables, words

EntryT = TypeVar("EntryT", Skill, OwnSkill, Specialization)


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
