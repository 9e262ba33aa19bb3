"""The map's files and tiles, for a browser."""

from fastapi import APIRouter, Response

from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, File, Panel, Slot, with_a_map
from domains.services.map.pictures import drawings
from domains.services.map.pictures.drawings import Drawing
from domains.services.map.pictures.own.tiles import Tile, draw_tile

router = APIRouter()
_FILES = {
    "Map": ("/map.csv", "A row for each hex that you know. A GM’s has the secrets, and imports again."),
    "Map as a picture": ("/map.png", "All that you know, as a PNG. A GM’s shows every secret."),
    "Map for printing": ("/map.svg", "The same as an SVG, which is sharp at any size."),
}
ADDS = [
    Panel(Slot.MAP, "map/drawings.html", order=80),
    *(File("campaign", label, *file, order=40, listed=with_a_map) for label, file in _FILES.items()),
]


@router.get(CAMPAIGN + "/map.svg")
def map_svg(at: AtCampaign) -> Response:
    return exported(drawings.draw_svg, at.caller, at.campaign.id, at.parse(Drawing))


@router.get(CAMPAIGN + "/map.png")
def map_png(at: AtCampaign) -> Response:
    return exported(drawings.draw_png, at.caller, at.campaign.id, at.parse(Drawing))


@router.get(CAMPAIGN + "/map/tile.webp")
def map_tile(at: AtCampaign) -> Response:
    return Response(draw_tile(at.caller, at.campaign.id, at.parse(Tile)), media_type="image/webp")
