from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.digest import reading

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["The desk and the digest"])


@router.get("/digest")
def get_digest(
    caller: Calling, campaign_id: PathId, asked: Annotated[reading.DigestFilter, Query()]
) -> reading.Digest:
    """GM. What changed and what needs a GM, the weightiest first: at the latest close, or in these months."""
    return reading.get_digest(caller, campaign_id, asked)


@router.get("/digest.csv", **CSV)
def export_digest(
    caller: Calling, campaign_id: PathId, asked: Annotated[reading.WhichMonths, Query()]
) -> Response:
    """GM. The digest's row for each domain, as CSV."""
    return exported(reading.export_digest, caller, campaign_id, asked)
