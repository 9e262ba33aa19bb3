"""Importing a spreadsheet of domains, with a preview."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.kit import CAMPAIGN, AtCampaign, File, Tab
from domains.services.roster import exporting, importing
from domains.services.roster.faults import FaultyRoster
from domains.services.transactions import Who

#: The most domains that a preview lists.
SHOWN = 500

router = APIRouter()
ADDS = [
    Tab("campaign", "Import", "/import", Who.GM, order=86),
    File(
        "campaign", "Roster", "/roster.csv", "Domains and armies, as a sheet that can be imported.", order=5
    ),
]


@router.get(CAMPAIGN + "/import")
def import_form(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render("roster/import.html", made=None, refusal=None)


@router.post(CAMPAIGN + "/import")
def import_roster(at: AtCampaign) -> Response:
    at.require(Who.GM)
    options = importing.ImportOptions(
        dry_run=at.text("step") != "import", sheet=at.text("sheet").strip() or None
    )
    try:
        made = importing.import_roster(at.caller, at.campaign.id, at.upload("file"), options)
    except FaultyRoster as refusal:
        # A hundred faults are read as a list, not as one message.
        response = at.render("roster/import.html", made=None, refusal=refusal)
        response.status_code = 422
        return response
    if made.dry_run:
        return at.render("roster/import.html", made=made, refusal=None, shown=SHOWN)
    founded = f"{made.created:,} {'domain is' if made.created == 1 else 'domains are'} founded."
    if made.new_players:
        return at.done(f"{founded} Now invite the new players.", to=f"{at.campaign_url}/players")
    return at.done(founded, to=f"{at.campaign_url}/domains")


@router.get(CAMPAIGN + "/roster.csv")
def roster_file(at: AtCampaign) -> Response:
    return exported(exporting.export_roster, at.caller, at.campaign.id)
