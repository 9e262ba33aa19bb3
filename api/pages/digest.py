"""The GMs' digest of a close, or of several."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, File, Group, Tab, linked_elsewhere
from domains.services.core.transactions import Who
from domains.services.digest import reading

router = APIRouter()
ADDS = [
    Tab("campaign", "Digest", "/digest", Who.GM, order=74, group=Group.RECORDS, listed=linked_elsewhere),
    File(
        "campaign", "Digest", "/digest.csv", "How each domain fared, the weightiest first.", Who.GM, 91, True
    ),
]

DOMAINS_A_PAGE = 20


def digest_of(at: AtCampaign, **months: int) -> reading.Digest:
    asked = at.parse(reading.DigestFilter, limit=DOMAINS_A_PAGE, **months)
    return reading.get_digest(at.caller, at.campaign.id, asked)


@router.get(CAMPAIGN + "/digest")
def digest(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render("digest/page.html", digest=digest_of(at) if at.campaign.month > 1 else None)


@router.get(CAMPAIGN + "/digest.csv")
def download_digest(at: AtCampaign) -> Response:
    return exported(reading.export_digest, at.caller, at.campaign.id, at.parse(reading.WhichMonths))
