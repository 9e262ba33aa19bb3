"""The one way that a character's sheet changes, so that its army and its thrones always follow."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.characters.models import Sheet
from domains.rules.realm.battles.casualties import has_fallen, without_casualty
from domains.rules.realm.characters.log import remark
from domains.rules.realm.characters.ranks import discharge, keep_in_step
from domains.rules.realm.characters.thrones import succeed
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.journal.wording import characters as told
from domains.rules.realm.world import World


def change_sheets(world: World, sheets: Mapping[str, Sheet], clerk: Clerk) -> World:
    """By the id of each character. All deaths come before any succession, so no dead heir inherits."""
    died = []
    for key, sheet in sheets.items():
        character = world.characters[key]
        if sheet == character.sheet:
            continue
        system = clerk.rules.characters.system(character.system)
        system.admit(sheet)
        world = world.with_character(replace(character, sheet=sheet, at_ease=system.at_ease(sheet)))
        if sheet.dead and not character.sheet.dead:
            died.append(character)
        else:
            world = keep_in_step(world, key, clerk)
    for character in died:
        clerk.note(None, told.died(character.name), Audience.GM if character.hidden else None)
        world = succeed(discharge(world, character.id), character.id, clerk)
    return world


def settle_fate(world: World, character_id: str, dies: bool, clerk: Clerk, reason: str) -> World:
    """The GM's word on one who fell in battle. If it lives, it returns to the ranks as it is."""
    character = world.characters[character_id]
    armies = [domain for domain in world.domains.values() if has_fallen(domain, character.id)]
    world = world.with_domains(without_casualty(domain, character.id) for domain in armies)
    remark(clerk, character.id, told.fate_decided(character.name, dies), reason)
    if dies:
        return change_sheets(world, {character.id: character.sheet.changed(dead=True)}, clerk)
    for domain in armies:
        clerk.note(domain, told.army_rejoined(character.name))
    return keep_in_step(world, character.id, clerk)


def deaths(before: World, after: World) -> list[str]:
    dead = (key for key, each in after.characters.items() if each.sheet.dead)
    return [key for key in dead if not before.characters[key].sheet.dead]


def pay_in(world: World, character_id: str, domain_id: str, amount: int, clerk: Clerk, reason: str) -> World:
    """From a purse into a treasury. A negative amount is drawn from the treasury."""
    character, domain = world.characters[character_id], world.domains[domain_id]
    purse = character.sheet.purse
    if amount == 0:
        raise Illegal("Give a positive amount to pay into the treasury, or a negative one to draw from it.")
    if not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}, and neither sends nor receives money.")
    domain.require_unbesieged("send or receive money")
    if amount > purse:
        raise Illegal(f"That takes {amount:,}s, and the purse of {character.name} holds {purse:,}s.")
    if purse - amount > limits.MONEY:
        raise Illegal(f"A purse holds at most {limits.MONEY:,}s.")
    booked = told.purse_booked(None if character.hidden else character.name, amount)
    world = world.with_domains([clerk.book(domain, amount, booked, reason=reason)])
    remark(clerk, character.id, told.paid(character.name, domain.mention, amount), reason)
    return change_sheets(world, {character.id: character.sheet.changed(purse=purse - amount)}, clerk)
