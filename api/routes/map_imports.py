from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.calls import SPREADSHEET, Calling, PathId, file_body, uploaded
from domains.services.map.imports import generating, importing, making
from domains.services.map.imports.views import BlankMap, GeneratedMap, MapImportOptions, NewMap, Trial

router = APIRouter(tags=["Map"])
MAP = "/campaigns/{campaign_id}/map"
Tried = Annotated[Trial, Query()]
_MAKES: dict[str, Any] = {
    "status_code": 201,
    "responses": {200: {"model": NewMap, "description": "A preview, or what a dry run would make."}},
}
_FILE = file_body(*SPREADSHEET["requestBody"]["content"], "text/plain", "application/gzip")


async def _file(request: Request, caller: Calling, campaign_id: PathId) -> bytes:
    """Only a GM's file is received."""
    await run_in_threadpool(making.campaign_vocabulary, caller, campaign_id)
    return await uploaded(request)


def _answer(made: NewMap, response: Response) -> NewMap:
    if made.dry_run:
        response.status_code = 200
    return made


@router.post(MAP + "/import", openapi_extra=_FILE, **_MAKES)
def import_map(
    caller: Calling,
    campaign_id: PathId,
    options: Annotated[MapImportOptions, Query()],
    file: Annotated[bytes, Depends(_file)],
    response: Response,
) -> NewMap:
    """GM. Begin or replace the map from a Text Mapper, Worldographer, CSV or xlsx file."""
    return _answer(importing.import_map(caller, campaign_id, file, options), response)


@router.post(MAP + "/generate", **_MAKES)
def generate_map(
    caller: Calling, campaign_id: PathId, new: GeneratedMap, trial: Tried, response: Response
) -> NewMap:
    """GM. Begin or replace the map with one that is generated from a seed."""
    return _answer(generating.begin_map(caller, campaign_id, new, trial), response)


@router.post(MAP + "/blank", **_MAKES)
def begin_blank_map(
    caller: Calling, campaign_id: PathId, new: BlankMap, trial: Tried, response: Response
) -> NewMap:
    """GM. Begin or replace the map with one that is all of one terrain."""
    return _answer(generating.begin_map(caller, campaign_id, new, trial), response)
