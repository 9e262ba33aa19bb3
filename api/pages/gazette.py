"""The gazette and its editor, the story so far, and what a player has missed."""

from fastapi import APIRouter, Response

from api.calls import PathMonth
from api.downloads import exported
from api.pages.toolkit import (
    CAMPAIGN,
    AtCampaign,
    DeskForm,
    File,
    Group,
    Panel,
    Slot,
    Tab,
    Who,
    linked_elsewhere,
)
from domains.services.chronicle.reading import read_chronicle
from domains.services.core.schemas import Paging
from domains.services.desk import wording as desk_words
from domains.services.desk.items import DeskItem
from domains.services.gazette import catch_up, editing, holding, reading, story, visits
from domains.services.journal.reading import MonthNumber, MonthPaging, Months

GAZETTE = CAMPAIGN + "/gazette"


def _missed(at: AtCampaign) -> dict[str, object] | None:
    """On a player's first page, which is their domain's if they have only one."""
    first_page = at.at_home or at.request.url.path == at.campaign_url
    if at.gm or at.campaign.archived or not first_page:
        return None
    missed = catch_up.catch_up(at.caller, at.campaign.id)
    # Unread answers and letters follow in alerts of their own, which stay until they are read.
    return {
        "missed": missed,
        "items": [each for each in missed.items if each.kind not in ("answer", "letter")],
    }


def _held(at: AtCampaign, _: DeskItem) -> dict[str, object]:
    held = holding.held_gazettes(at.caller, at.campaign.id)
    return {"held": held, "gazette": reading.get_gazette(at.caller, at.campaign.id, held.months[0])}


router = APIRouter()
ADDS = [
    Tab("campaign", "Gazette", "/gazette", order=30, group=Group.GAZETTE),
    Tab("campaign", "The story so far", "/story", order=31, group=Group.GAZETTE, listed=linked_elsewhere),
    Panel(Slot.ALERT, "gazette/catch_up.html", _missed, order=58),
    Panel(Slot.CAMPAIGN, "gazette/catch_up.html", _missed, order=9),
    DeskForm("gazette", "gazette/desk.html", _held, "Edit"),
    File("campaign", "Gazette", "/gazette.md", "Each month’s piece, as Markdown.", order=18, by_month=True),
    File(
        "campaign", "Gazette table", "/gazette.csv", "A row for each month’s piece.", order=19, by_month=True
    ),
]


class _Leaf(Paging):
    month: MonthNumber | None = None


@router.get(GAZETTE)
def show_gazette(at: AtCampaign) -> Response:
    """It opens at the month that closed last."""
    leaf, now, asked = at.parse(_Leaf), at.campaign.month, (at.caller, at.campaign.id)
    month = min(leaf.month or max(now - 1, 1), now)
    read = editing.get_draft if at.gm else reading.get_gazette
    return at.render(
        "gazette/month.html",
        month=month,
        gazette=read(*asked, month) if month < now else None,
        news=read_chronicle(*asked, MonthPaging(from_month=month, to_month=month, cursor=leaf.cursor)),
    )


@router.get(CAMPAIGN + "/chronicle")
def show_chronicle(at: AtCampaign) -> Response:
    return at.done(to=at.filtered(f"{at.campaign_url}/gazette", "month"))


@router.get(GAZETTE + ".md")
def markdown_file(at: AtCampaign) -> Response:
    return exported(reading.export_markdown, at.caller, at.campaign.id, at.parse(Months))


@router.get(GAZETTE + ".csv")
def csv_file(at: AtCampaign) -> Response:
    return exported(reading.export_csv, at.caller, at.campaign.id, at.parse(Months))


@router.get(GAZETTE + "/edit")
def show_editor(at: AtCampaign) -> Response:
    month = at.parse(_Leaf).month or max(at.campaign.month - 1, 1)
    return at.render("gazette/edit.html", gazette=editing.get_draft(at.caller, at.campaign.id, month))


@router.post(GAZETTE + "/{month}/edit")
def edit_gazette(at: AtCampaign, month: PathMonth) -> Response:
    at.require(Who.GM)
    saved = editing.edit_gazette(at.caller, at.campaign.id, month, at.parse(editing.Edit))
    told = "It is saved, and still held." if saved.held else "It is saved, and every player can read it."
    return at.done(told, f"{at.campaign_url}/gazette?month={month}")


@router.post(GAZETTE + "/{month}/restore")
def restore_gazette(at: AtCampaign, month: PathMonth) -> Response:
    editing.restore_gazette(at.caller, at.campaign.id, month)
    return at.done("The generated gazette is back.", f"{at.campaign_url}/gazette?month={month}")


@router.post(GAZETTE + "/publish")
def publish_gazettes(at: AtCampaign) -> Response:
    published = holding.publish_gazettes(at.caller, at.campaign.id, at.parse(holding.Publication))
    return at.done(desk_words.published(published))


@router.get(CAMPAIGN + "/story")
def show_story(at: AtCampaign) -> Response:
    return at.render("gazette/story.html", story=story.story_so_far(at.caller, at.campaign.id))


@router.post(CAMPAIGN + "/visits")
def note_visit(at: AtCampaign) -> Response:
    visit = at.parse(visits.Visit)
    visits.note_visit(at.caller, at.campaign.id, visit)
    return at.done() if visit.caught_up else Response(status_code=204)
