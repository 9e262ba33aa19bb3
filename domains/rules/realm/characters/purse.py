"""Moving money between a character's purse and a treasury."""

from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.rules.realm.characters.log import remark
from domains.rules.realm.characters.sheets import change_sheets
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording import characters as told
from domains.rules.realm.world import World


def pay_in(world: World, character_id: str, domain_id: str, amount: int, clerk: Clerk, reason: str) -> World:
    """A negative amount is drawn from the treasury."""
    character, domain = world.characters[character_id], world.domains[domain_id]
    purse = character.sheet.purse
    if amount == 0:
        raise Illegal("Give a positive amount to pay into the treasury, or a negative one to draw from it.")
    if not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}, and neither sends nor receives money.")
    if amount > purse:
        raise Illegal(f"That takes {amount:,}s, and the purse of {character.name} holds {purse:,}s.")
    if purse - amount > limits.MONEY:
        raise Illegal(f"A purse holds at most {limits.MONEY:,}s.")
    booked = told.purse_booked(None if character.hidden else character.name, amount)
    world = world.with_domains([clerk.book(domain, amount, booked, reason=reason)])
    remark(clerk, character.id, told.paid(character.name, domain.mention, amount), reason)
    return change_sheets(world, {character.id: character.sheet.changed(purse=purse - amount)}, clerk)
