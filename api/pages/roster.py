"""Importing a spreadsheet of domains, with a preview."""

import hashlib
from dataclasses import replace

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, File, Group, Tab, Who, linked_elsewhere
from domains.services.core.shown import Shown, Stale
from domains.services.roster import exporting, importing
from domains.services.roster.columns import Column
from domains.services.roster.entries import FIRST_ROWS
from domains.services.roster.views import ImportOptions
from domains.services.spreadsheets.findings import FaultySheet

#: The most domains and names that a preview lists.
SHOWN = 500

router = APIRouter()
ADDS = [
    Tab("campaign", "Import", "/import", Who.GM, order=23, group=Group.DOMAINS, listed=linked_elsewhere),
    File(
        "campaign", "Roster", "/roster.csv", "Domains and armies, as a sheet that can be imported.", order=5
    ),
]


@router.get(CAMPAIGN + "/import")
def import_form(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render("roster/import.html", made=None)


@router.post(CAMPAIGN + "/import")
def import_roster(at: AtCampaign) -> Response:
    at.require(Who.GM)
    data, status = at.upload("file"), 200
    digest = hashlib.sha256(data).hexdigest()
    options = _choices(at, same_rows=at.text("digest") == digest)
    if at.text("step") == "import":
        try:
            return _import(at, data, options)
        except (Stale, FaultySheet):
            status = 409
    caller, options = replace(at.caller, shown=Shown()), options.model_copy(update={"preview": True})
    made = importing.import_roster(caller, at.campaign.id, data, options)
    page = {"options": options, "digest": digest, "holdable": list(Column), "first_rows": FIRST_ROWS}
    meant = dict(each.rsplit("=", 1) for each in options.player)
    response = at.render(
        "roster/import.html", made=made, meant=meant, stale=status == 409, shown=SHOWN, **page
    )
    response.status_code = 422 if not made.created else status
    return response


def _choices(at: AtCampaign, same_rows: bool) -> ImportOptions:
    """In a mended file the rows may have moved, so those to leave out are asked for afresh."""
    names = "column", "leave_out", "written", "meant"
    column, rows, written, meant = (at.typed.part(name).values for name in names)
    rows = [*rows, *at.text("more_rows").split(",")] if same_rows else []
    columns, left_out = list(filter(None, column)), list(filter(None, map(str.strip, rows)))
    players = [f"{name}={who}" for name, who in zip(written, meant, strict=False) if name != who]
    return at.parse(ImportOptions, "read", column=columns, leave_out=left_out, player=players)


def _import(at: AtCampaign, data: bytes, options: ImportOptions) -> Response:
    made = importing.import_roster(at.caller, at.campaign.id, data, options)
    founded = f"{made.created:,} {'domain is' if made.created == 1 else 'domains are'} founded."
    invite, page = (" Now invite the new players.", "players") if made.new_players else ("", "domains")
    return imported(at, founded + invite, f"{at.campaign_url}/{page}")


def imported(at: AtCampaign, message: str, to: str) -> Response:
    """Leave the page of an upload, whose form htmx may have sent."""
    response = at.done(message, to=to)
    if "hx-request" in at.request.headers:
        response.status_code, response.headers["HX-Redirect"] = 200, response.headers["Location"]
    return response


@router.get(CAMPAIGN + "/roster.csv")
def roster_file(at: AtCampaign) -> Response:
    return exported(exporting.export_roster, at.caller, at.campaign.id)
