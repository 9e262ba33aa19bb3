"""Moving money between a character's purse and a treasury."""

from domains.rules.base.fields import Id, Note, SignedMoney
from domains.rules.realm.characters.sheets import pay_in
from domains.services.characters.finding import (
    own_character,
    require_approved,
)
from domains.services.characters.saving import save_characters
from domains.services.characters.views import CharacterSheet, sheet_view
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.sieges.blockade import refuse_if_secretly_besieged


class PurseTransfer(Request):
    domain_id: Id
    amount: SignedMoney
    """Shillings from the purse into the treasury. A negative amount draws them from the treasury."""
    reason: Note = ""


@campaign_command(Who.MEMBER)
def move_money(seat: Seat, character_id: str, transfer: PurseTransfer) -> CharacterSheet:
    # The treasury decides what a locked order can afford.
    seat.require_unlocked()
    character, domain = own_character(seat, character_id), seat.domain(transfer.domain_id)
    require_approved(seat, character)
    if not seat.member.gm:
        character.require_alive()
    if transfer.amount < 0:
        seat.require_ruler(domain)
    refuse_if_secretly_besieged(seat, domain)
    world = seat.world([domain.id], [character.id])
    paid = pay_in(world, character.id, domain.id, transfer.amount, seat.clerk, transfer.reason)
    save_characters(seat, world, paid)
    return sheet_view(seat, character)
