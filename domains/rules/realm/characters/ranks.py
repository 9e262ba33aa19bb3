"""A character's place in an army, kept in step with its sheet."""

from dataclasses import replace

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.battle.profiles import unit_profile
from domains.rules.battle.troops import Unit
from domains.rules.realm.battles.casualties import has_fallen
from domains.rules.realm.characters.commission import Commission
from domains.rules.realm.characters.log import remark
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import characters as told
from domains.rules.realm.marches.availability import drop_unit, require_free
from domains.rules.realm.world import World


def enlist(world: World, character_id: str, domain_id: str, commission: Commission, clerk: Clerk) -> World:
    """It leaves any other army first."""
    character, domain = world.characters[character_id], world.domains[domain_id]
    if not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}, and has no army to join.")
    if character.army_id != domain.id:
        if len(domain.holdings.characters) >= limits.UNITS_A_SIDE:
            raise Illegal(f"An army has room for {limits.UNITS_A_SIDE} characters.")
        world = leave_army(world, character.id, clerk)
    if profile := commission.profile:
        # This refuses kit that the campaign's tables do not have.
        unit_profile(profile.unit(character.id, character.name, commander=False), clerk.rules.war)
    world = world.with_character(replace(character, army_id=domain.id, commission=commission))
    clerk.note(domain, told.army_joined(character.name, commission.commander))
    remark(clerk, character.id, told.enlisted(character.name, domain.mention, commission.commander))
    return keep_in_step(world, character.id, clerk)


def leave_army(world: World, character_id: str, clerk: Clerk) -> World:
    character = world.characters[character_id]
    if character.army_id is None:
        return world
    domain = world.domains[character.army_id]
    require_free(domain, character.id)
    clerk.note(domain, told.army_left(character.name))
    remark(clerk, character.id, told.discharged(character.name, domain.mention, conquered=False))
    return discharge(world, character.id)


def discharge(world: World, character_id: str) -> World:
    dismissed = replace(world.characters[character_id], army_id=None, commission=None)
    return _stand_in_ranks(world, character_id, None).with_character(dismissed)


def keep_in_step(world: World, character_id: str, clerk: Clerk) -> World:
    """A character who is out of action keeps its commission, and returns to the ranks when it is fit."""
    character = world.characters[character_id]
    if character.commission is None:
        return world
    system = clerk.rules.characters.system(character.system)
    unit = character.commission.unit(character.id, character.name, system, character.sheet)
    return _stand_in_ranks(world, character.id, unit)


def _stand_in_ranks(world: World, character_id: str, unit: Unit | None) -> World:
    if (army_id := world.characters[character_id].army_id) is None:
        return world
    domain = world.domains[army_id]
    ranks = {each.id: each for each in domain.holdings.characters}
    if has_fallen(domain, character_id):
        unit = None
    if unit == ranks.get(character_id):
        return world
    if unit:
        ranks[character_id] = unit
    else:
        del ranks[character_id]
        domain = drop_unit(domain, character_id)
    return world.with_domains([domain.with_holdings(characters=tuple(ranks.values()))])
