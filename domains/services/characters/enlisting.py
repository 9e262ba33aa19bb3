"""Joining and leaving an army."""

from domains.rules.base import limits
from domains.rules.base.fields import Id
from domains.rules.base.refusal import Illegal
from domains.rules.battle.profiles import unit_profile
from domains.rules.realm.characters.commission import Commission
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches.availability import require_free
from domains.services.characters.finding import Character, find_character, own_character, require_approved
from domains.services.characters.log import remark
from domains.services.characters.ranks import commission_of, discharge, keep_in_step
from domains.services.characters.reigns import any_domain
from domains.services.characters.shown import require_army
from domains.services.characters.views import CharacterSheet, sheet_view
from domains.services.core.problems import Conflict, Forbidden
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command


class Enlistment(Commission, Request):
    domain_id: Id


@campaign_command(Who.MEMBER)
def enlist(seat: Seat, character_id: str, terms: Enlistment) -> CharacterSheet:
    """A player enlists their own character in their own army. Anything else is the GM's to arrange."""
    seat.require_unlocked()
    character, domain = own_character(seat, character_id), seat.domain(terms.domain_id)
    row, held = character.row, commission_of(character.row)
    seat.require_ruler(domain)
    require_approved(seat, character)
    character.require_alive()
    require_army(seat, character)
    if terms.profile and not seat.member.gm:
        raise Forbidden("Only a GM can give a character a battle profile.")
    if not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}, and has no army to join.")
    commission = _as_edited(seat, held or Commission(), terms, stays=row.army_id == domain.id)
    if row.army_id != domain.id:
        if len(domain.holdings.characters) >= limits.UNITS_A_SIDE:
            raise Illegal(f"An army has room for {limits.UNITS_A_SIDE} characters.")
        _leave(seat, character)
    if profile := commission.profile:
        # This refuses kit that the campaign's tables do not have.
        unit_profile(profile.unit(row.id, row.name, commander=False), seat.rules.war)
    row.army_id, row.commission = domain.id, commission.model_dump_json()
    keep_in_step(seat, character)
    deed = "commands" if commission.commander else "serves in"
    seat.clerk.note(domain, "army", f"{row.name} {deed} the army.", Audience.RULERS)
    remark(seat, character, "army", f"{deed.capitalize()} the army of {domain.known_as}.")
    return sheet_view(seat, character)


def _as_edited(seat: Seat, held: Commission, terms: Enlistment, *, stays: bool) -> Commission:
    """A player's change of terms keeps whatever figures the GM gave. A rank is not taken to another army."""
    typed = {"commander": terms.commander} | ({"profile": terms.profile} if seat.member.gm else {})
    edits = seat.shown.edits(typed, dict(held))
    return held.model_copy(update=edits if stays else edits | {"commander": terms.commander})


@campaign_command(Who.MEMBER)
def leave_army(seat: Seat, character_id: str) -> None:
    """Its player withdraws it, or the army's ruler dismisses it."""
    seat.require_unlocked()
    character = find_character(seat, character_id)
    if character.row.army_id not in seat.member.ruled:
        own_character(seat, character_id)
    if character.row.army_id is None:
        raise Conflict(f"{character.name} is not with an army.")
    require_army(seat, character)
    _leave(seat, character)


def _leave(seat: Seat, character: Character) -> None:
    if character.row.army_id is None:
        return
    domain = any_domain(seat, character.row.army_id)
    require_free(domain, character.id)
    discharge(seat, character)
    seat.clerk.note(domain, "army", f"{character.name} leaves the army.", Audience.RULERS)
    remark(seat, character, "army", f"Leaves the army of {domain.known_as}.")
