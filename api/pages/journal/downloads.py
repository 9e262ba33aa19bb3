"""Files to take away: the spreadsheets, and whatever other pages offer as a ``File``."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import (
    CAMPAIGN,
    DOMAIN,
    AtCampaign,
    AtDomain,
    File,
    Group,
    Tab,
    Who,
)
from domains.services.journal import exports
from domains.services.journal.exports import Sheet
from domains.services.journal.reading import Months

_ABOUT = {
    Sheet.HISTORY: "A row for each closed month, with the focus, SIZ, treasury and dice. CSV.",
    Sheet.LEDGER: "Every shilling in and out. CSV.",
    Sheet.EVENTS: "All that has happened, with who, when, why and which dice. CSV.",
}

router = APIRouter()
ADDS: list[Tab | File] = [
    Tab("campaign", "Downloads", "/downloads", order=72, group=Group.RECORDS),
    Tab("domain", "Downloads", "/downloads", Who.PAST_READER, order=14, group=Group.BOOKS),
]


@router.get(CAMPAIGN + "/downloads")
def campaign_files(at: AtCampaign) -> Response:
    return at.render("journal/downloads.html", scope="campaign", months=at.parse(Months))


@router.get(DOMAIN + "/downloads")
def domain_files(at: AtDomain) -> Response:
    at.require(Who.PAST_READER)
    return at.render("journal/downloads.html", scope="domain", months=at.parse(Months))


def _offer(sheet: Sheet) -> None:
    file = sheet.title(), f"/{sheet}.csv", _ABOUT[sheet]
    ADDS.append(File("campaign", *file, order=10, by_month=True))
    ADDS.append(File("domain", *file, Who.PAST_READER, order=10, by_month=True))

    @router.get(f"{CAMPAIGN}/{sheet}.csv")
    def campaign_sheet(at: AtCampaign) -> Response:
        return exported(exports.export_campaign, at.caller, at.campaign.id, sheet, at.parse(sheet.takes))

    @router.get(f"{DOMAIN}/{sheet}.csv")
    def domain_sheet(at: AtDomain) -> Response:
        return exported(exports.export_domain, at.caller, at.domain.id, sheet, at.parse(sheet.takes))


for _sheet in Sheet:
    _offer(_sheet)
