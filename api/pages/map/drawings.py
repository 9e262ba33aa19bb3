"""The map's files and tiles, for a browser."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, Panel, Slot
from domains.services.map.pictures import drawings
from domains.services.map.pictures.drawings import Drawing
from domains.services.map.pictures.own.tiles import Tile, draw_tile

router = APIRouter()
ADDS = [Panel(Slot.MAP, "map/drawings.html", order=80)]


@router.get(CAMPAIGN + "/map.svg")
def map_svg(at: AtCampaign) -> Response:
    return exported(drawings.draw_svg, at.caller, at.campaign.id, at.parse(Drawing))


@router.get(CAMPAIGN + "/map.png")
def map_png(at: AtCampaign) -> Response:
    return exported(drawings.draw_png, at.caller, at.campaign.id, at.parse(Drawing))


@router.get(CAMPAIGN + "/map/tile.webp")
def map_tile(at: AtCampaign) -> Response:
    return Response(draw_tile(at.caller, at.campaign.id, at.parse(Tile)), media_type="image/webp")
