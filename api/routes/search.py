from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.search import finding

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Search"])


@router.get("/search")
def search(
    caller: Calling, campaign_id: PathId, asked: Annotated[finding.PagedQuery, Query()]
) -> finding.Results:
    """Member. Find words in all that you may see. For more of one group, pass `among` and its cursor."""
    return finding.search(caller, campaign_id, asked)


@router.get("/search.csv", **CSV)
def export_search(caller: Calling, campaign_id: PathId, asked: Annotated[finding.Query, Query()]) -> Response:
    """Member. Every result of a search, with its whole text."""
    return exported(finding.export_search, caller, campaign_id, asked)
