"""Joining and leaving an army."""

from domains.rules.base.fields import Id
from domains.rules.realm.characters import ranks
from domains.rules.realm.characters.commission import Commission
from domains.services.characters.finding import (
    commission_of,
    find_character,
    own_character,
    require_approved,
)
from domains.services.characters.saving import save_characters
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
    commission = _as_edited(seat, held or Commission(), terms, stays=row.army_id == domain.id)
    world = seat.world([domain.id], [character.id])
    save_characters(seat, world, ranks.enlist(world, character.id, domain.id, commission, seat.clerk))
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
    world = seat.world([], [character.id])
    save_characters(seat, world, ranks.leave_army(world, character.id, seat.clerk))
