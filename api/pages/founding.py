"""Founding a campaign."""

from fastapi import APIRouter, Response

from api.pages.gm.rhythm import Rhythm
from api.pages.kit import At
from domains.services import campaigns, cron
from domains.services.accounts import people
from domains.services.problems import Forbidden

router = APIRouter()


@router.get("/new-campaign")
def new_campaign(at: At) -> Response:
    if not people.get_account(at.caller).host:
        raise Forbidden("Only the host of this server can create a campaign.")
    return at.render("campaign/new.html", rhythm=Rhythm(), zones=cron.zone_names())


@router.post("/new-campaign")
def found_campaign(at: At) -> Response:
    rhythm = at.parse(Rhythm)
    new = at.parse(campaigns.NewCampaign, schedule=rhythm.cron(), confirm=True)
    rhythm.require_confirmed(new.timezone, at.server.clock())
    campaign = campaigns.found_campaign(at.caller, new)
    return at.done(f"{campaign.name} begins. Invite its players.", f"/campaigns/{campaign.id}/players")
