"""Skipping time: the form, the progress and the digest."""

from fastapi import APIRouter, Response
from starlette.background import BackgroundTask

from api.pages.digest import digest_of
from api.pages.toolkit import CAMPAIGN, AtCampaign, Group, PathId, Tab, Who, linked_elsewhere
from domains.rules.base import limits
from domains.rules.realm.journal.wording.skips import span
from domains.services.core.schemas import Paging
from domains.services.event_table.reading import events_are_on
from domains.services.skips import running, views

router = APIRouter()
ADDS = [
    Tab("campaign", "Time skips", "/skips", Who.GM, order=73, group=Group.RECORDS, listed=linked_elsewhere)
]


@router.get(CAMPAIGN + "/skips")
def skips(at: AtCampaign) -> Response:
    listed = views.list_skips(at.caller, at.campaign.id, at.parse(Paging, limit=20))
    events = at.gm and events_are_on(at.caller, at.campaign.id)
    return at.render("skips/page.html", skips=listed, most=limits.SKIP_MONTHS, span=span, events=events)


@router.post(CAMPAIGN + "/skips")
def start(at: AtCampaign) -> Response:
    skip = running.start_skip(at.caller, at.campaign.id, at.parse(running.NewSkip))
    response = at.done(to=f"{at.campaign_url}/skips/{skip.id}")
    response.background = BackgroundTask(running.finish_skip, at.server, at.campaign.id, skip.id)
    return response


@router.get(CAMPAIGN + "/skips/{skip_id}")
def digest(at: AtCampaign, skip_id: PathId) -> Response:
    skip = views.get_skip(at.caller, at.campaign.id, skip_id, at.parse(Paging))
    if not skip.running and "hx-request" in at.request.headers:
        # The whole page is stale by now, down to the month in its menu.
        return Response(status_code=204, headers={"HX-Refresh": "true"})
    months = {"from_month": skip.first_month, "to_month": skip.first_month + skip.closed - 1}
    whole = digest_of(at, **months) if at.gm and skip.digest.items and skip.state != "undone" else None
    return at.render("skips/digest.html", skip=skip, digest=whole, span=span)


@router.post(CAMPAIGN + "/skips/{skip_id}/stop")
def stop(at: AtCampaign, skip_id: PathId) -> Response:
    running.stop_skip(at.caller, at.campaign.id, skip_id)
    return at.done()
