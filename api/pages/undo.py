"""The GM takes back one close, several, or a time skip, after seeing what goes with it."""

from collections.abc import Callable
from functools import partial

from fastapi import APIRouter, Response

from api.pages.toolkit import CAMPAIGN, AtCampaign, Mistakes, Panel, PathId, PathMonth, Slot, Who
from domains.rules.realm.journal.wording.skips import span
from domains.rules.realm.journal.wording.undo import later_events_undone
from domains.services.core.problems import Conflict
from domains.services.undo import closes

router = APIRouter()
ADDS = [Panel(Slot.MONTH, "undo/control.html", who=Who.GM, order=70)]


@router.get(CAMPAIGN + "/undo")
def undo_page(at: AtCampaign) -> Response:
    choices = closes.undo_choices(at.caller, at.campaign.id, at.parse(closes.Reach))
    whole = choices.skip is not None and (at.text("whole") == "true" or choices.latest is None)
    return at.render("undo/page.html", choices=choices, whole=whole, span=span)


@router.post(CAMPAIGN + "/months/{month}/undo")
def undo_close(at: AtCampaign, month: PathMonth) -> Response:
    return _undo(at, partial(closes.undo_closes, at.caller, at.campaign.id, month, at.parse(closes.Reach)))


@router.post(CAMPAIGN + "/skips/{skip_id}/undo")
def undo_whole_skip(at: AtCampaign, skip_id: PathId) -> Response:
    return _undo(at, partial(closes.undo_skip, at.caller, at.campaign.id, skip_id))


def _asked(at: AtCampaign) -> closes.Undo:
    undo = at.parse(closes.Undo, reroll=at.text("dice") == "new")
    if undo.seen and not undo.confirm:
        raise Mistakes({"confirm": "Tick this to undo what is listed above as well."})
    return undo


def _undo(at: AtCampaign, undo: Callable[[closes.Undo], closes.Undone]) -> Response:
    try:
        undone = undo(_asked(at))
    except closes.Unconfirmed:
        more = "More has happened since you were shown this, so nothing was undone. Read the list again."
        raise Conflict(more) from None
    closed = span(undone.first_month, undone.last_month)
    told = [f"The close of {closed} is undone, and the campaign is paused."]
    if undone.since_count:
        told.append(later_events_undone(undone.since_count).text)
    if not undone.frozen:
        told.append("The dice are new, and nobody is ready.")
    return at.done(" ".join(told), at.campaign_url)
