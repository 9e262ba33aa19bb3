"""The desk: the GM's first page, with all that waits, the deadline and the month's controls."""

from collections.abc import Mapping
from functools import cache

from fastapi import APIRouter, Response
from markupsafe import Markup

from api.downloads import exported
from api.pages.deadlines.schedule_form import Rhythm
from api.pages.toolkit import CAMPAIGN, AtCampaign, DeskForm, File
from api.pages.toolkit.drawing import draw
from api.pages.toolkit.slots import added
from api.pages.toolkit.watching import following_the_news
from domains.services.accounts.links import list_seats
from domains.services.campaigns.standings import Sorting, list_standings
from domains.services.core.schemas import Paging
from domains.services.core.transactions import Who
from domains.services.deadlines.readiness import list_rulers
from domains.services.desk import reading
from domains.services.desk.items import DeskItem
from domains.services.digest.reading import latest_headlines

router = APIRouter()
ADDS = [File("campaign", "The desk", "/desk.csv", "All that waits for a GM, oldest first.", Who.GM, order=90)]

#: Each comes with its form.
ITEMS_A_PAGE = 20


def desk_page(at: AtCampaign) -> Response:
    asked = at.parse(reading.DeskFilter, limit=ITEMS_A_PAGE)
    desk = reading.get_desk(at.caller, at.campaign.id, asked)
    if asked.cursor and not desk.items:
        # The last item of the last page was settled.
        asked = asked.model_copy(update={"cursor": max(asked.cursor - asked.limit, 0)})
        desk = reading.get_desk(at.caller, at.campaign.id, asked)
    forms = {each.kind: each for each in added(DeskForm)}

    @cache
    def shared(kind: str) -> Mapping[str, object]:
        return forms[kind].load_all(at, [item for item in desk.items if item.kind == kind])

    def form_of(item: DeskItem) -> Markup:
        form = forms.get(item.kind)
        if form is None or form.template is None:
            return Markup()
        return Markup(draw(at, form.template, {"item": item, **shared(item.kind), **form.load(at, item)}))

    def page(seen: str) -> Response:
        return at.render(
            "desk/page.html",
            seen=seen,
            desk=desk,
            asked=asked,
            form_of=form_of,
            link_words={kind: each.link for kind, each in forms.items()},
            standings=list_standings(at.caller, at.campaign.id, Sorting(limit=1)),
            rulers=list_rulers(at.caller, at.campaign.id),
            seats=list_seats(at.caller, at.campaign.id, Paging()).items,
            headlines=latest_headlines(at.caller, at.campaign.id),
            rhythm=Rhythm.of(at.campaign.schedule),
        )

    return following_the_news(at, page, desk)


@router.get(CAMPAIGN + "/desk.csv")
def download_desk(at: AtCampaign) -> Response:
    return exported(reading.export_desk, at.caller, at.campaign.id, at.parse(reading.WhichItems))
