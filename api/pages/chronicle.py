"""The chronicle's file, and the notes that GMs and rulers write."""

from fastapi import APIRouter, Response

from api.calls import PathId
from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, File, Group, Tab, linked_elsewhere
from api.pages.toolkit.forms import Mistakes
from domains.services.chronicle import notes, reading
from domains.services.domains.search import names_of
from domains.services.journal.reading import Months

router = APIRouter()
ADDS = [
    Tab("campaign", "Notes", "/notes", order=32, group=Group.GAZETTE, listed=linked_elsewhere),
    File(
        "campaign",
        "Chronicle",
        "/chronicle.md",
        "Each month’s public news line by line, as Markdown.",
        order=20,
        by_month=True,
    ),
]


@router.get(CAMPAIGN + "/chronicle.md")
def chronicle_file(at: AtCampaign) -> Response:
    return exported(reading.export_chronicle, at.caller, at.campaign.id, at.parse(Months))


@router.get(CAMPAIGN + "/notes")
def show_notes(at: AtCampaign) -> Response:
    found = notes.list_notes(at.caller, at.campaign.id, at.parse(notes.NoteFilter, limit=20))
    own = names_of(at.caller, at.campaign.id, at.campaign.you.domain_ids)
    return at.render("chronicle/notes.html", notes=found, own=own)


@router.post(CAMPAIGN + "/notes")
def write_note(at: AtCampaign) -> Response:
    if at.text("visibility") == notes.Visibility.DOMAIN and not at.text("domain_id"):
        raise Mistakes({"domain_id": "Choose the domain whose rulers may read it."})
    notes.write_note(at.caller, at.campaign.id, at.parse(notes.NewNote))
    return at.done("The note is written.", to=f"{at.campaign_url}/notes")


@router.post(CAMPAIGN + "/notes/{note_id}/retract")
def retract_note(at: AtCampaign, note_id: PathId) -> Response:
    notes.retract_note(at.caller, at.campaign.id, note_id)
    return at.done("The note is retracted. No player can read it now, and the GMs’ events keep its text.")
