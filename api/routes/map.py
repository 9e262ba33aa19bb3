from typing import Annotated

from fastapi import APIRouter, Path, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.rules.realm.map.terrains import Terrain
from domains.services.map import painting, placing, reading, removing, revealing, strokes, terrains, texts
from domains.services.map.strokes import Stroke

router = APIRouter(tags=["Map"])
MAP = "/campaigns/{campaign_id}/map"
PathHex = Annotated[str, Path(max_length=20, examples=["0305"])]


@router.get(MAP)
def get_map(caller: Calling, campaign_id: PathId) -> reading.MapView:
    """Member. All that you know of the map. 404 if the campaign has none."""
    return reading.get_map(caller, campaign_id)


@router.get(MAP + ".csv", **CSV)
def export_map(caller: Calling, campaign_id: PathId) -> Response:
    """Member. The same, as CSV. A GM's can be imported again."""
    return exported(reading.export_map, caller, campaign_id)


@router.delete(MAP, status_code=204)
def remove_map(caller: Calling, campaign_id: PathId) -> None:
    """GM. Remove the map for good, with its texts, what players know of it and the domains' hexes."""
    removing.remove_map(caller, campaign_id)


@router.get(MAP + "/hexes/{hex_name}")
def get_hex(caller: Calling, campaign_id: PathId, hex_name: PathHex) -> reading.HexDetails:
    """Member. What you know of one hex."""
    return reading.get_hex(caller, campaign_id, hex_name)


@router.patch(MAP + "/hexes/{hex_name}")
def edit_hex(
    caller: Calling, campaign_id: PathId, hex_name: PathHex, change: texts.HexChange
) -> reading.HexDetails:
    """GM. Change a hex's name, texts or rumour. `Margrave-Shown` takes each of them."""
    return texts.edit_hex(caller, campaign_id, hex_name, change)


@router.post(MAP + "/paint")
def paint_hexes(caller: Calling, campaign_id: PathId, stroke: painting.Paint) -> Stroke:
    """GM. Paint terrain, road or river, or add or erase hexes, in one stroke."""
    return painting.paint(caller, campaign_id, stroke)


@router.post(MAP + "/reveal")
def reveal_hexes(caller: Calling, campaign_id: PathId, stroke: revealing.Reveal) -> Stroke:
    """GM. Reveal hexes or hide them again, in one stroke. Undoing a month leaves it as it is."""
    return revealing.reveal(caller, campaign_id, stroke)


@router.delete(MAP + "/strokes/{stroke_id}")
def take_back_stroke(caller: Calling, campaign_id: PathId, stroke_id: PathId) -> Stroke:
    """GM. Take back a stroke. A hex that has changed again since stays as it is."""
    return strokes.take_back(caller, campaign_id, stroke_id)


@router.post(MAP + "/terrains", status_code=201)
def add_terrain(caller: Calling, campaign_id: PathId, new: terrains.NewTerrain) -> Terrain:
    """GM. Add a terrain of your own."""
    return terrains.add_terrain(caller, campaign_id, new)


@router.patch(MAP + "/terrains")
def change_terrain(caller: Calling, campaign_id: PathId, change: terrains.TerrainChange) -> Terrain:
    """GM. Change one of your own terrains, in all its hexes."""
    return terrains.change_terrain(caller, campaign_id, change)


@router.post(MAP + "/terrains/remove", status_code=204)
def remove_terrain(caller: Calling, campaign_id: PathId, removal: terrains.TerrainRemoval) -> None:
    """GM. Remove one of your own terrains, and give its hexes another."""
    terrains.remove_terrain(caller, campaign_id, removal)


@router.put("/domains/{domain_id}/hex")
def place_domain(caller: Calling, domain_id: PathId, placement: placing.Placement) -> placing.PlacedDomain:
    """GM. Place a domain on the map, or take it off. `Margrave-Shown` takes `hex`."""
    return placing.place_domain(caller, domain_id, placement)
