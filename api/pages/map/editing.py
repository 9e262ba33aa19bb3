"""A GM's changes to the map: by the brush and by dragging, and by the forms of the panel."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from api.pages.toolkit import CAMPAIGN, AtCampaign, Mistakes, PathId, Who
from api.pages.toolkit.drawing import counted
from domains.services.domains.views import domain_of_campaign
from domains.services.map import painting, placing, revealing, strokes, terrains, texts
from domains.services.map.places import latest_stroke
from domains.services.sites.editing import SiteChange, change_site

router = APIRouter(prefix=CAMPAIGN + "/map")


def _done(at: AtCampaign, message: str, made: str | None = None) -> Response:
    """The page's script is told the stroke that it made, and the one that it could take back next."""
    if at.request.headers.get("accept") != "application/json":
        return at.done(message)
    return JSONResponse(
        {"message": message, "made": made, "latest": latest_stroke(at.caller, at.campaign.id)}
    )


def _stroked(at: AtCampaign, stroke: strokes.Stroke) -> Response:
    told = (
        f"That changed {counted(stroke.changed, 'hex', 'hexes')}."
        if stroke.changed
        else "That changed nothing."
    )
    return _done(at, told, stroke.id)


@router.post("/paint")
def paint(at: AtCampaign) -> Response:
    asked = at.parse(painting.Paint, hexes=at.text("hexes").split())
    return _stroked(at, painting.paint(at.caller, at.campaign.id, asked))


@router.post("/reveal")
def reveal(at: AtCampaign) -> Response:
    asked = at.parse(revealing.Reveal, hexes=at.text("hexes").split())
    return _stroked(at, revealing.reveal(at.caller, at.campaign.id, asked))


@router.post("/strokes/{stroke_id}/take-back")
def take_back(at: AtCampaign, stroke_id: PathId) -> Response:
    stroke = strokes.take_back(at.caller, at.campaign.id, stroke_id)
    return _done(at, f"The stroke is taken back, in {counted(stroke.changed, 'hex', 'hexes')}.")


@router.post("/hexes/{hex_name}")
def edit_hex(at: AtCampaign, hex_name: str) -> Response:
    saved = texts.edit_hex(at.caller, at.campaign.id, hex_name, at.parse(texts.HexChange))
    return at.done(f"Hex {saved.hex} is saved.")


@router.post("/place")
def place_domain(at: AtCampaign) -> Response:
    at.require(Who.GM)
    if not at.text("domain_id").isalnum():
        raise Mistakes({"domain_id": "Choose a domain."})
    domain = domain_of_campaign(at.caller, at.campaign.id, at.text("domain_id"))
    placed = placing.place_domain(at.caller, domain.id, at.parse(placing.Placement))
    return _done(at, f"{placed.name} {f'stands in {placed.hex}' if placed.hex else 'is off the map'}.")


@router.post("/sites/{site_id}/move")
def move_site(at: AtCampaign, site_id: PathId) -> Response:
    site = change_site(at.caller, at.campaign.id, site_id, at.parse(SiteChange))
    return _done(at, f"{site.name} lies in {site.hex}.")


@router.post("/terrains")
def add_terrain(at: AtCampaign) -> Response:
    terrain = terrains.add_terrain(at.caller, at.campaign.id, at.parse(terrains.NewTerrain))
    return at.done(f"You can now paint {terrain.name}.")


@router.post("/terrains/change")
def change_terrain(at: AtCampaign) -> Response:
    terrain = terrains.change_terrain(at.caller, at.campaign.id, at.parse(terrains.TerrainChange))
    return at.done(f"The terrain {terrain.name} is saved.")


@router.post("/terrains/remove")
def remove_terrain(at: AtCampaign) -> Response:
    removal = at.parse(terrains.TerrainRemoval)
    terrains.remove_terrain(at.caller, at.campaign.id, removal)
    return at.done(f"What was {removal.terrain} is now {removal.becomes}.")
