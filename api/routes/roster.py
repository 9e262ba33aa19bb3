from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.calls import SPREADSHEET, Calling, PathId, uploaded
from api.downloads import CSV, exported
from domains.services.roster import exporting, importing
from domains.services.roster.views import Imported, ImportOptions, Preview

router = APIRouter(tags=["Roster"])


async def _file(request: Request, caller: Calling, campaign_id: PathId) -> bytes:
    """Only a GM's file is received."""
    await run_in_threadpool(importing.import_terms, caller, campaign_id)
    return await uploaded(request)


@router.post(
    "/campaigns/{campaign_id}/domains/import",
    status_code=201,
    responses={200: {"model": Preview | Imported, "description": "A preview, or what a dry run would make."}},
    openapi_extra=SPREADSHEET,
)
def import_roster(
    caller: Calling,
    campaign_id: PathId,
    options: Annotated[ImportOptions, Query()],
    file: Annotated[bytes, Depends(_file)],
    response: Response,
) -> Preview | Imported:
    """GM. Found domains with their players and armies from a CSV or xlsx file: all of them, or none."""
    if options.dry_run or options.preview:
        response.status_code = 200
    return importing.import_roster(caller, campaign_id, file, options)


@router.get("/campaigns/{campaign_id}/roster.csv", **CSV)
def export_roster(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The domains and armies that you may see, as a sheet that can be imported."""
    return exported(exporting.export_roster, caller, campaign_id)
