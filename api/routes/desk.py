from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.desk import reading

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["The desk and the digest"])


@router.get("/desk")
def get_desk(
    caller: Calling, campaign_id: PathId, asked: Annotated[reading.DeskFilter, Query()]
) -> reading.Desk:
    """GM. All that waits for a GM, oldest first."""
    return reading.get_desk(caller, campaign_id, asked)


@router.get("/desk.csv", **CSV)
def export_desk(
    caller: Calling, campaign_id: PathId, asked: Annotated[reading.WhichItems, Query()]
) -> Response:
    """GM. All that waits, as CSV."""
    return exported(reading.export_desk, caller, campaign_id, asked)
