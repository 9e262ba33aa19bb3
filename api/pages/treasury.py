"""A domain's ledger, and sending money."""

from fastapi import APIRouter, Response

from api.pages.kit import DOMAIN, AtDomain, Tab
from api.pages.records import KINDS, asked_lines
from domains.services import events, money
from domains.services.transactions import Who

router = APIRouter()
ADDS = [Tab("domain", "Treasury", "/treasury", Who.PAST_READER, order=60)]


@router.get(DOMAIN + "/treasury")
def treasury(at: AtDomain) -> Response:
    ledger = events.domain_ledger(at.caller, at.domain.id, asked_lines(at))
    return at.render("treasury/page.html", ledger=ledger, kinds=KINDS)


@router.post(DOMAIN + "/treasury/send")
def send(at: AtDomain) -> Response:
    transfer = at.parse(money.Transfer)
    money.send_money(at.caller, at.domain.id, transfer)
    return at.done(f"{transfer.amount:,}s is sent.")
