"""Taking a campaign out as one file, bringing one in, and putting a finished one away."""

from io import BytesIO

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, At, AtCampaign, File, Mistakes, Panel, Slot, Who
from domains.rules.base import limits
from domains.rules.base.refusal import Illegal
from domains.services.archives import finished_campaigns, importing, packing
from domains.services.core.problems import TooLarge

router = APIRouter()
ADDS = [
    File("campaign", "Archive", "/archive.zip", "The whole campaign, to keep or to move.", Who.GM, order=90),
    Panel(Slot.SETTINGS, "archives/settings.html", who=Who.GM, order=90),
    Panel(
        Slot.HOME,
        "archives/import.html",
        lambda at, account: {"most": limits.UPLOAD_BYTES // 1_000_000} if account.host else None,
    ),
]


@router.get(CAMPAIGN + "/archive.zip")
def download(at: AtCampaign) -> Response:
    return exported(packing.download_archive, at.caller, at.campaign.id)


@router.post(CAMPAIGN + "/archive")
def archive(at: AtCampaign) -> Response:
    finished_campaigns.set_archived(at.caller, at.campaign.id, archived=True)
    return at.done()


@router.post(CAMPAIGN + "/reopen")
def reopen(at: AtCampaign) -> Response:
    finished_campaigns.set_archived(at.caller, at.campaign.id, archived=False)
    return at.done("The campaign is reopened. It stays paused until you resume it.")


@router.post("/archives/import")
def import_archive(at: At) -> Response:
    try:
        campaign = importing.import_campaign(at.caller, BytesIO(at.upload("file")))
    except (Illegal, TooLarge) as refusal:
        raise Mistakes({"file": str(refusal)}) from None
    told = f"{campaign.name} has arrived, paused. Send its players new invitations."
    return at.done(told, f"/campaigns/{campaign.id}/players")
