"""Buying gear from a character's purse."""

from domains.rules.base.refusal import Illegal
from domains.rules.characters.purses import price_of
from domains.services.characters.finding import own_character, read_request
from domains.services.characters.forms import PurchaseForm
from domains.services.characters.keeping import keep_sheet
from domains.services.characters.log import record, rolling
from domains.services.characters.play import Played
from domains.services.characters.views import sheet_view
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command


class AskedPurchase(Request):
    purchase: PurchaseForm


@campaign_command(Who.MEMBER)
def buy_gear(seat: Seat, character_id: str, asked: AskedPurchase) -> Played:
    character = own_character(seat, character_id)
    character.require_alive()
    system = character.system
    if system.purchase_model is None:
        raise Illegal(f"{system.title} prices no gear. A GM adds it to the sheet.")
    request, prices = read_request(seat, system.purchase_model, asked.purchase), system.prices()
    price = price_of(request.items, prices)
    seat.shown.require_sum("price", price)
    told = (
        f"Prices have changed, and that now costs {price:,}s. No money has moved. Send it again if you agree."
    )
    seat.shown.require("prices", prices, told)
    with rolling(seat, None) as log:
        sheet = system.buy(character.sheet, request, log)
    record(seat, character, "purchase", log)
    keep_sheet(seat, character, sheet)
    return Played(log=log.lines, character=sheet_view(seat, character))
