"""Checking a month's dice against its seed."""

import re

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, PathMonth, Tab, linked_elsewhere
from api.pages.toolkit.forms import Refusal
from domains.rules.dice.published import discrepancies
from domains.rules.dice.sources import SEED_BYTES
from domains.services.core.schemas import Paging, page_of
from domains.services.domains.search import names_of
from domains.services.journal.reading import MonthNumber
from domains.services.months.dice import month_dice

router = APIRouter(prefix=CAMPAIGN)
ADDS = [Tab("campaign", "Dice", "/dice", order=71, group=Group.RECORDS, listed=linked_elsewhere)]


class Check(Paging):
    month: MonthNumber | None = None
    noted: str = ""
    #: List the rolls of the GMs' seed, in place of the month's own.
    gms: bool = False


@router.get("/dice")
def check_dice(at: AtCampaign) -> Response:
    asked = at.parse(Check)
    month = asked.month or max(at.campaign.month - 1, 1)
    noted = asked.noted.strip()
    if noted and not re.fullmatch("[0-9a-fA-F]{64}", noted):
        # Raised, the mistake would be shown on the page of another month.
        mistake = "A commitment is 64 characters, each 0 to 9 or a to f. Paste the whole of it."
        noted, at.forms.refusal = "", Refusal("compare", at.typed, 422, "", {"noted": mistake})
    dice = month_dice(at.caller, at.campaign.id, month)
    of_gms = asked.gms and bool(dice.gm_rolls)
    rolls = page_of((dice.gm_rolls if of_gms else dice.rolls)[asked.cursor :], asked)
    return at.render(
        "months/dice_check.html",
        month=month,
        dice=dice,
        noted=noted,
        faults=discrepancies(dice, noted or None) if dice.seed else [],
        rolls=rolls,
        of_gms=of_gms,
        seed_sides=256**SEED_BYTES,
        names=names_of(at.caller, at.campaign.id, {roll.label.partition("/")[0] for roll in rolls.items}),
    )


@router.get("/months/{month}/dice.json")
def download_dice(at: AtCampaign, month: PathMonth) -> Response:
    dice = month_dice(at.caller, at.campaign.id, month).model_dump_json(indent=1)
    headers = {"Content-Disposition": f'attachment; filename="dice-{month}.json"'}
    return Response(dice, headers=headers, media_type="application/json")
