"""A domain's ledger, and sending money."""

from fastapi import APIRouter, Response

from api.pages.journal.reports import KINDS, asked_lines
from api.pages.toolkit import DOMAIN, AtDomain, Group, Tab, Who
from domains.services.journal import reading
from domains.services.treasury import transfers

router = APIRouter()
ADDS = [Tab("domain", "Treasury", "/treasury", Who.PAST_READER, order=11, group=Group.BOOKS)]


@router.get(DOMAIN + "/treasury")
def treasury(at: AtDomain) -> Response:
    ledger = reading.domain_ledger(at.caller, at.domain.id, asked_lines(at))
    return at.render("treasury/page.html", ledger=ledger, kinds=KINDS)


@router.post(DOMAIN + "/treasury/send")
def send(at: AtDomain) -> Response:
    transfer = at.parse(transfers.Transfer)
    transfers.send_money(at.caller, at.domain.id, transfer)
    return at.done(f"{transfer.amount:,}s is sent.")
