from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.calls import Calling, PathId, file_body, uploaded
from api.downloads import exported
from domains.services.map.pictures import drawings
from domains.services.map.pictures.drawings import Drawing
from domains.services.map.pictures.own import tiles, uploads
from domains.services.map.pictures.own.tiles import Tile
from domains.services.map.pictures.own.uploads import Fitting, Pictures

router = APIRouter(tags=["Map"])
MAP = "/campaigns/{campaign_id}/map"


def _image(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


@router.get(MAP + ".svg", **_image("image/svg+xml"))
def export_map_svg(caller: Calling, campaign_id: PathId, asked: Annotated[Drawing, Query()]) -> Response:
    """Member. The map as you know it, or a part of it, with a legend and a scale."""
    return exported(drawings.draw_svg, caller, campaign_id, asked)


@router.get(MAP + ".png", **_image("image/png"))
def export_map_png(caller: Calling, campaign_id: PathId, asked: Annotated[Drawing, Query()]) -> Response:
    """Member. The same as the SVG, in less than 10 MiB."""
    return exported(drawings.draw_png, caller, campaign_id, asked)


@router.get(MAP + "/tile.webp", **_image("image/webp"))
def get_map_tile(caller: Calling, campaign_id: PathId, tile: Annotated[Tile, Query()]) -> Response:
    """Member. A square of the GM's picture, 512 pixels wide, which is clear outside your explored hexes."""
    return Response(tiles.draw_tile(caller, campaign_id, tile), media_type="image/webp")


@router.get(MAP + "/picture")
def get_map_pictures(caller: Calling, campaign_id: PathId) -> Pictures:
    """GM. The picture in use, and an upload that waits for its grid."""
    return uploads.get_pictures(caller, campaign_id)


async def _file(request: Request, caller: Calling, campaign_id: PathId) -> bytes:
    await run_in_threadpool(uploads.require_uploader, caller, campaign_id)
    return await uploaded(request)


@router.post(
    MAP + "/picture/import", status_code=201, openapi_extra=file_body("image/png", "image/jpeg", "image/webp")
)
def upload_map_picture(
    caller: Calling, campaign_id: PathId, file: Annotated[bytes, Depends(_file)]
) -> Pictures:
    """GM. Upload a picture of the map. Nothing changes for the players until it has a grid."""
    return uploads.upload_picture(caller, campaign_id, file)


@router.put(MAP + "/picture/grid")
def fit_map_picture(caller: Calling, campaign_id: PathId, asked: Fitting) -> Pictures:
    """GM. Fit a grid to the upload that waits, or else to the picture in use, by the middles of two hexes."""
    return uploads.fit_picture(caller, campaign_id, asked)


@router.delete(MAP + "/picture")
def remove_map_picture(caller: Calling, campaign_id: PathId, waiting: bool = False) -> Pictures:
    """GM. Remove the picture in use, or with `waiting` the upload that has no grid. The hexes stay."""
    return uploads.remove_picture(caller, campaign_id, waiting=waiting)
