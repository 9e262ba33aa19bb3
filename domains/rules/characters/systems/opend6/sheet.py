"""A Minimal OpenD6 character, and what the tables make of it."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Name
from domains.rules.base.refusal import Illegal, require_listed, row
from domains.rules.characters.models import Model, OneOf, Sheet
from domains.rules.characters.systems.opend6.codes import Code, DieCode
from domains.rules.characters.systems.opend6.tables import Attribute, OpenD6Tables, Perk, Wound, words

SkillName = Annotated[Name, OneOf("skills")]
PerkName = Annotated[Name, OneOf("perks")]
Perks = Annotated[tuple[PerkName, ...], Field(max_length=30)]
Complications = Annotated[tuple[Annotated[Name, OneOf("complications")], ...], Field(max_length=30)]
Weapons = Annotated[tuple[Annotated[Name, OneOf("weapons")], ...], Field(max_length=20)]
Worn = Annotated[tuple[Annotated[Name, OneOf("armour")], ...], Field(max_length=2)]


class Defence(StrEnum):
    """How a character meets an attack in traditional combat."""

    BEST = "best"
    NONE = "none"
    DODGE = "dodge"
    PARRY = "parry"


class Skill(Model):
    name: SkillName = Field(title="Skill")
    code: DieCode = Field(title="Dice", description="With the attribute included, like 5D+1.")


class OwnSkill(Model):
    name: Name = Field(title="Skill")
    attribute: Attribute = Field(title="Attribute")
    code: DieCode = Field(title="Dice", description="With the attribute included.")


class Specialization(Model):
    name: Name = Field(title="Specialization")
    skill: SkillName = Field(title="Of the skill")
    code: DieCode = Field(title="Dice", description="With the skill included.")


class OpenD6Sheet(Sheet):
    might: DieCode = Field("3D", title="Might", validate_default=True)
    agility: DieCode = Field("3D", title="Agility", validate_default=True)
    wit: DieCode = Field("3D", title="Wit", validate_default=True)
    charm: DieCode = Field("3D", title="Charm", validate_default=True)
    skills: tuple[Skill, ...] = Field((), max_length=100, title="Skills")
    own_skills: tuple[OwnSkill, ...] = Field((), max_length=100, title="Skills that are not in the table")
    specializations: tuple[Specialization, ...] = Field((), max_length=100, title="Specializations")
    perks: Perks = Field((), title="Perks")
    complications: Complications = Field((), title="Complications")
    weapons: Weapons = Field((), title="Weapons")
    armour: Worn = Field((), title="Armour and shield")
    gear: tuple[Name, ...] = Field((), max_length=100, title="Other gear")
    extra_armour: int = Field(0, ge=0, le=1000, title="Extra armour", description="From hide or magic.")
    scale: Annotated[Name, OneOf("scales")] = Field("character", title="Scale")
    sidekick: bool = Field(False, title="Sidekick", description="Made with a sidekick's smaller budget.")
    hero_points: int = Field(1, ge=0, le=1000, title="Hero Points")
    character_points: int = Field(0, ge=0, le=100_000, title="Character points")
    flesh_wound_at: Wound | None = Field(
        Wound.INCAPACITATED,
        title="Spend a Hero Point when",
        description="Once a fight, a hit that leaves this level or worse counts one level less.",
    )
    defence: Defence = Field(
        Defence.BEST, title="Defence", description="In traditional combat. Parry includes blocking."
    )
    wound: Wound = Field(Wound.UNHARMED, title="Wound level")
    unconscious: bool = Field(False, title="Knocked out")
    minutes_out: int = Field(
        0, ge=0, le=10_000, title="Minutes until it comes round", description="0 until they are rolled."
    )
    rested_days: int = Field(0, ge=0, le=1000, title="Days of rest toward the next Might roll")
    dying_rounds: int = Field(0, ge=0, le=1_000_000, title="Rounds Mortally Wounded and untended")
    treated_today: bool = Field(False, title="Treated today")
    used_perks: Perks = Field((), title="Perks used this session")

    def attribute(self, attribute: Attribute) -> Code:
        code: Code = getattr(self, attribute)
        return code

    @property
    def down(self) -> bool:
        return self.dead or self.unconscious or self.wound.rank >= Wound.MORTALLY_WOUNDED.rank

    @property
    def health(self) -> str:
        return "dead" if self.dead else words(self.wound) + (", knocked out" if self.unconscious else "")


def code_for(sheet: OpenD6Sheet, name: str, tables: OpenD6Tables) -> Code:
    """The dice of an attribute, skill or specialization. An untrained skill rolls its attribute."""
    if name in tuple(Attribute):
        return sheet.attribute(Attribute(name))
    for own in sheet.own_skills:
        if own.name == name:
            return max(own.code, sheet.attribute(own.attribute))
    for special in sheet.specializations:
        if special.name == name:
            return max(special.code, code_for(sheet, special.skill, tables))
    untrained = sheet.attribute(row(tables.skills, name, "skill").attribute)
    return max([untrained, *(skill.code for skill in sheet.skills if skill.name == name)])


def perks_of(sheet: OpenD6Sheet, tables: OpenD6Tables) -> list[Perk]:
    return [row(tables.perks, name, "perk") for name in sheet.perks]


def highest(sheet: OpenD6Sheet, attribute: Attribute, tables: OpenD6Tables) -> Code:
    racial = (perk.highest[attribute] for perk in perks_of(sheet, tables) if attribute in perk.highest)
    return min(racial, default=tables.creation.highest_attribute)


def admit(sheet: OpenD6Sheet, tables: OpenD6Tables) -> None:
    """Refuse names that the tables do not have, and entries that contradict each other."""
    for kind, table, names in (
        ("skill", tables.skills, [skill.name for skill in sheet.skills]),
        ("skill", tables.skills, [special.skill for special in sheet.specializations]),
        ("perk", tables.perks, sheet.perks),
        ("complication", tables.complications, sheet.complications),
        ("weapon", tables.weapons, sheet.weapons),
        ("armour", tables.armour, sheet.armour),
        ("scale", tables.scales, [sheet.scale]),
    ):
        for name in names:
            require_listed(table, name, kind)
    own = [skill.name for skill in sheet.own_skills] + [special.name for special in sheet.specializations]
    for name in own:
        if name.casefold().replace(" ", "_") in (*tables.skills, *Attribute):
            raise Illegal(f"{name} is already the name of an attribute or of a skill in the table.")
    for listed in ([*own, *(skill.name for skill in sheet.skills)], sheet.perks, sheet.complications):
        if twice := [name for name, times in Counter(listed).items() if times > 1]:
            raise Illegal(f"The sheet lists {twice[0]} twice.")
    if len({tables.armour[name].shield for name in sheet.armour}) < len(sheet.armour):
        raise Illegal("A character wears at most one suit of armour and carries at most one shield.")
    if innate := [name for name in sheet.weapons if tables.weapons[name].innate]:
        raise Illegal(f"The {words(innate[0])} comes with a perk and cannot be carried.")
    if sheet.wound is Wound.DEAD and not sheet.dead:
        raise Illegal("The wound level is dead, but the character is not marked as dead.")
