"""The results of the search box that is on every page."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign
from domains.services.search import finding

router = APIRouter()
OF_EACH_GROUP, OF_ONE_GROUP = 5, 30


@router.get(CAMPAIGN + "/search")
def search(at: AtCampaign) -> Response:
    asked = at.parse(finding.PagedQuery, limit=OF_ONE_GROUP if at.text("among") else OF_EACH_GROUP)
    return at.render(
        "search/results.html", asked=asked, results=finding.search(at.caller, at.campaign.id, asked)
    )


@router.get(CAMPAIGN + "/search.csv")
def search_file(at: AtCampaign) -> Response:
    return exported(finding.export_search, at.caller, at.campaign.id, at.parse(finding.Query))
