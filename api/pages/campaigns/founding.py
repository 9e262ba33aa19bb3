"""The host's form for a new campaign."""

from fastapi import APIRouter, Response

from api.pages.deadlines.schedule_form import Rhythm
from api.pages.toolkit import At
from domains.rules.realm.presets import ABOUT
from domains.services.accounts import people
from domains.services.campaigns import founding
from domains.services.core.problems import Forbidden
from domains.services.deadlines import cron

router = APIRouter()


@router.get("/new-campaign")
def new_campaign(at: At) -> Response:
    if not people.get_account(at.caller).host:
        raise Forbidden("Only the host of this server can create a campaign.")
    return at.render("campaigns/new.html", rhythm=Rhythm(), zones=cron.zone_names(), presets=ABOUT)


@router.post("/new-campaign")
def found_campaign(at: At) -> Response:
    rhythm = at.parse(Rhythm)
    generated: dict[str, object] | None = {} if at.text("with_map") == "true" else None
    new = at.parse(founding.NewCampaign, schedule=rhythm.cron(), confirm=True, map=generated)
    rhythm.require_confirmed(new.timezone, at.server.clock())
    campaign = founding.found_campaign(at.caller, new)
    return at.done(f"{campaign.name} begins. Invite its players.", f"/campaigns/{campaign.id}/players")
