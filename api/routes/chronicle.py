from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from api.calls import Calling, PathId
from api.downloads import exported
from domains.services.chronicle import notes, reading
from domains.services.chronicle.notes import NewNote, NoteFilter, NoteView
from domains.services.core.schemas import Page
from domains.services.journal.reading import MonthPaging, Months

router = APIRouter(tags=["Chronicle"])


class MarkdownResponse(StreamingResponse):
    media_type = "text/markdown"


@router.post("/campaigns/{campaign_id}/notes", status_code=201)
def write_note(caller: Calling, campaign_id: PathId, new: NewNote) -> NoteView:
    """Ruler or GM. Write a note for everyone, for one domain, or for the GMs alone."""
    return notes.write_note(caller, campaign_id, new)


@router.get("/campaigns/{campaign_id}/notes")
def list_notes(caller: Calling, campaign_id: PathId, asked: Annotated[NoteFilter, Query()]) -> Page[NoteView]:
    """Member. The notes that you may read, the newest first."""
    return notes.list_notes(caller, campaign_id, asked)


@router.delete("/campaigns/{campaign_id}/notes/{note_id}", status_code=204)
def retract_note(caller: Calling, campaign_id: PathId, note_id: PathId) -> None:
    """Ruler or GM. Retract a note of your own, or as a GM any note. It stays among the GMs’ events."""
    notes.retract_note(caller, campaign_id, note_id)


@router.get("/campaigns/{campaign_id}/chronicle")
def read_chronicle(
    caller: Calling, campaign_id: PathId, asked: Annotated[MonthPaging, Query()]
) -> Page[reading.News]:
    """Member. The public news of each month. It holds no secret, even for a GM."""
    return reading.read_chronicle(caller, campaign_id, asked)


@router.get("/campaigns/{campaign_id}/chronicle.md", response_class=MarkdownResponse, status_code=200)
def export_chronicle(caller: Calling, campaign_id: PathId, months: Annotated[Months, Query()]) -> Response:
    """Member. The public news as Markdown, with a heading for each month."""
    return exported(reading.export_chronicle, caller, campaign_id, months)
