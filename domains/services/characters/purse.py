"""Moving money between a character's purse and a treasury."""

from domains.rules.base import limits
from domains.rules.base.fields import Id, Note, SignedMoney
from domains.rules.base.refusal import Illegal
from domains.services.characters.finding import own_character, require_approved
from domains.services.characters.keeping import keep_sheet
from domains.services.characters.log import remark
from domains.services.characters.views import CharacterSheet, sheet_view
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command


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
    amount, purse = transfer.amount, character.sheet.purse
    require_approved(seat, character)
    if not seat.member.gm:
        character.require_alive()
    if amount < 0:
        seat.require_ruler(domain)
    if amount == 0:
        raise Illegal("Give a positive amount to pay into the treasury, or a negative one to draw from it.")
    if not domain.active:
        raise Illegal(f"{domain.name} is {domain.status}, and neither sends nor receives money.")
    if amount > purse:
        raise Illegal(f"That takes {amount:,}s, and the purse of {character.name} holds {purse:,}s.")
    if purse - amount > limits.MONEY:
        raise Illegal(f"A purse holds at most {limits.MONEY:,}s.")
    deed = f"pays {amount:,}s into" if amount > 0 else f"draws {-amount:,}s from"
    text = f"{'A stranger' if character.row.hidden else character.name} {deed} the treasury."
    seat.save(domain, seat.clerk.book(domain, amount, "purse", text, reason=transfer.reason))
    text = f"{deed.capitalize()} the treasury of {domain.known_as}."
    remark(seat, character, "purse", text, transfer.reason)
    keep_sheet(seat, character, character.sheet.changed(purse=purse - amount))
    return sheet_view(seat, character)
