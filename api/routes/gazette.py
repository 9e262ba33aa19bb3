from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId, PathMonth
from api.downloads import CSV, exported
from api.routes.chronicle import MarkdownResponse
from domains.services.core.schemas import Page
from domains.services.gazette import catch_up, editing, holding, reading, story, visits
from domains.services.journal.reading import MonthPaging, Months

router = APIRouter(tags=["Gazette"])
GAZETTES = "/campaigns/{campaign_id}/gazettes"


@router.get(GAZETTES)
def list_gazettes(
    caller: Calling, campaign_id: PathId, asked: Annotated[MonthPaging, Query()]
) -> Page[reading.Gazette]:
    """Member. The gazette of each closed month, the oldest first. It holds no secret, even for a GM."""
    return reading.list_gazettes(caller, campaign_id, asked)


@router.get(GAZETTES + ".md", response_class=MarkdownResponse, status_code=200)
def export_gazettes_as_markdown(
    caller: Calling, campaign_id: PathId, months: Annotated[Months, Query()]
) -> Response:
    """Member. The gazettes as Markdown, each under its headline."""
    return exported(reading.export_markdown, caller, campaign_id, months)


@router.get(GAZETTES + ".csv", **CSV)
def export_gazettes(caller: Calling, campaign_id: PathId, months: Annotated[Months, Query()]) -> Response:
    """Member. A row for each gazette."""
    return exported(reading.export_csv, caller, campaign_id, months)


@router.post(GAZETTES + "/publish")
def publish_gazettes(
    caller: Calling, campaign_id: PathId, asked: holding.Publication | None = None
) -> holding.Held:
    """GM. Let held gazettes reach the players and Discord."""
    return holding.publish_gazettes(caller, campaign_id, asked or holding.Publication())


@router.get(GAZETTES + "/{month}")
def get_gazette(caller: Calling, campaign_id: PathId, month: PathMonth) -> reading.OwnGazette:
    """Member. One closed month's gazette."""
    return reading.get_gazette(caller, campaign_id, month)


@router.get(GAZETTES + "/{month}/draft")
def get_gazette_draft(caller: Calling, campaign_id: PathId, month: PathMonth) -> editing.GazetteDraft:
    """GM. The gazette with its generated words, a GM's, and any that were written of an undone close."""
    return editing.get_draft(caller, campaign_id, month)


@router.put(GAZETTES + "/{month}/draft")
def edit_gazette(
    caller: Calling, campaign_id: PathId, month: PathMonth, edit: editing.Edit
) -> editing.GazetteDraft:
    """GM. Put it into your own words. Unless it is held, players read them at once."""
    return editing.edit_gazette(caller, campaign_id, month, edit)


@router.delete(GAZETTES + "/{month}/draft")
def restore_gazette(caller: Calling, campaign_id: PathId, month: PathMonth) -> editing.GazetteDraft:
    """GM. Discard the GM's words, and go back to the generated ones."""
    return editing.restore_gazette(caller, campaign_id, month)


@router.get("/campaigns/{campaign_id}/story")
def get_story(caller: Calling, campaign_id: PathId) -> story.Story:
    """Member. The story so far: how the campaign began, its turning points, and how things stand."""
    return story.story_so_far(caller, campaign_id)


@router.get("/campaigns/{campaign_id}/catch-up")
def get_catch_up(caller: Calling, campaign_id: PathId) -> catch_up.CatchUp:
    """Member. What has happened since your last visit. Reading it changes nothing."""
    return catch_up.catch_up(caller, campaign_id)


@router.post("/campaigns/{campaign_id}/visits", status_code=204)
def note_visit(caller: Calling, campaign_id: PathId, visit: visits.Visit) -> None:
    """Member. Say that you are here. A visit ends after two hours without this."""
    visits.note_visit(caller, campaign_id, visit)
