from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from api.calls import Calling, PathId, file_body, uploaded
from api.downloads import exported
from domains.services.archives import finished_campaigns, importing, packing
from domains.services.campaigns.founding import FoundedCampaign
from domains.services.campaigns.settings import CampaignView

router = APIRouter(prefix="/campaigns", tags=["Archives"])


class ZipResponse(StreamingResponse):
    media_type = "application/zip"


async def _file(request: Request, caller: Calling) -> bytes:
    """Only the host's file is received."""
    await run_in_threadpool(importing.require_importer, caller)
    return await uploaded(request)


@router.post("/import", status_code=201, openapi_extra=file_body("application/zip"))
def import_campaign(caller: Calling, file: Annotated[bytes, Depends(_file)]) -> FoundedCampaign:
    """Host. The body is an archive of up to 20 MB. The campaign arrives paused, with a token for its GM."""
    return importing.import_campaign(caller, BytesIO(file))


@router.get("/{campaign_id}/archive.zip", response_class=ZipResponse, status_code=200)
def download_archive(caller: Calling, campaign_id: PathId) -> StreamingResponse:
    """GM. The whole campaign as one file, without tokens or secret seeds."""
    return exported(packing.download_archive, caller, campaign_id)


@router.post("/{campaign_id}/archive")
def archive_campaign(caller: Calling, campaign_id: PathId) -> CampaignView:
    """GM. Put a finished campaign away. It can still be read and exported."""
    return finished_campaigns.set_archived(caller, campaign_id, archived=True)


@router.post("/{campaign_id}/reopen")
def reopen_campaign(caller: Calling, campaign_id: PathId) -> CampaignView:
    """GM. Take an archived campaign up again. It stays paused."""
    return finished_campaigns.set_archived(caller, campaign_id, archived=False)
