"""The list of events, the page of one, and the file."""

from dataclasses import replace

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.event_table.form import event_of
from api.pages.roster import imported
from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, PathId, Tab, Who
from domains.services.core.shown import Shown, Stale
from domains.services.event_table import editing, exchange, reading
from domains.services.spreadsheets.findings import FaultySheet

PATH = "/event-table"
TABLE = CAMPAIGN + PATH
EVENT = TABLE + "/events/{event_key}"


def _in_use(at: AtCampaign) -> bool:
    return reading.events_are_on(at.caller, at.campaign.id)


router = APIRouter()
ADDS = [Tab("campaign", "Event table", PATH, Who.GM, order=26, group=Group.WORLD, listed=_in_use)]


@router.get(TABLE)
def list_events(at: AtCampaign) -> Response:
    table = reading.list_events(at.caller, at.campaign.id, at.parse(reading.TableFilter, limit=200))
    return at.render("event_table/list.html", table=table)


@router.get(TABLE + ".csv")
def table_file(at: AtCampaign) -> Response:
    return exported(exchange.export_table, at.caller, at.campaign.id)


@router.get(TABLE + "/new")
def new_event(at: AtCampaign, like: str = "") -> Response:
    """With ``like``, it begins as a copy of that event."""
    model = reading.get_event(at.caller, at.campaign.id, like).event if like else None
    choices = reading.event_choices(at.caller, at.campaign.id)
    return at.render("event_table/event.html", listed=None, event=model, choices=choices)


@router.post(TABLE + "/new")
def add_event(at: AtCampaign) -> Response:
    at.require(Who.GM)
    event = editing.add_event(at.caller, at.campaign.id, event_of(at, editing.NewEvent)).event
    return at.done(f"“{event.title}” is added.", f"{at.campaign_url}{PATH}/events/{event.key}")


@router.get(EVENT)
def show_event(at: AtCampaign, event_key: PathId) -> Response:
    listed = reading.get_event(at.caller, at.campaign.id, event_key)
    choices = reading.event_choices(at.caller, at.campaign.id)
    return at.render("event_table/event.html", listed=listed, event=listed.event, choices=choices)


@router.post(EVENT)
def change_event(at: AtCampaign, event_key: PathId) -> Response:
    at.require(Who.GM)
    event = editing.change_event(at.caller, at.campaign.id, event_key, event_of(at, editing.NewEvent)).event
    return at.done(f"“{event.title}” is saved.")


@router.post(EVENT + "/switch")
def switch_event(at: AtCampaign, event_key: PathId) -> Response:
    event = editing.switch_event(at.caller, at.campaign.id, event_key, at.parse(editing.Switch)).event
    return at.done(
        f"“{event.title}” is switched {'on' if event.on else 'off'}.", f"{at.back}#event-{event.key}"
    )


@router.post(EVENT + "/delete")
def delete_event(at: AtCampaign, event_key: PathId) -> Response:
    return at.done(editing.delete_event(at.caller, at.campaign.id, event_key).summary, at.campaign_url + PATH)


@router.post(TABLE + "/restore")
def restore_stock(at: AtCampaign) -> Response:
    return at.done(editing.restore_stock(at.caller, at.campaign.id, at.parse(editing.Restoring)).summary)


@router.get(TABLE + "/import")
def import_form(at: AtCampaign) -> Response:
    at.require(Who.GM)
    return at.render("event_table/import.html", made=None, faults=())


@router.post(TABLE + "/import")
def import_table(at: AtCampaign) -> Response:
    at.require(Who.GM)
    data, options, stale = at.upload("file"), at.parse(exchange.TableImport, dry_run=False), False
    try:
        if at.text("step") == "import":
            try:
                done = exchange.import_table(at.caller, at.campaign.id, data, options)
                return imported(at, done.summary, at.campaign_url + PATH)
            except Stale:
                stale = True
        caller, options = replace(at.caller, shown=Shown()), options.model_copy(update={"dry_run": True})
        made, faults = exchange.import_table(caller, at.campaign.id, data, options), []
    except FaultySheet as refusal:
        made, faults = None, str(refusal).splitlines()
    response = at.render("event_table/import.html", made=made, faults=faults, stale=stale)
    response.status_code = 422 if faults else 409 if stale else 200
    return response
