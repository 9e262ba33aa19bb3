from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, Paged, PathId
from api.downloads import CSV, exported
from domains.services.core.schemas import Page
from domains.services.draws import hooks, reading, steering
from domains.services.draws.reading import WholeDraw
from domains.services.outcomes.applying import Happened

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Draws and hooks"])


@router.get("/draws")
def list_draws(
    caller: Calling, campaign_id: PathId, asked: Annotated[reading.DrawFilter, Query()]
) -> reading.Draws:
    """GM. The events and marches that strike at the coming close, and the events that show signs there."""
    return reading.list_draws(caller, campaign_id, asked)


@router.get("/draws.csv", **CSV)
def export_draws(
    caller: Calling, campaign_id: PathId, asked: Annotated[reading.WhichDraws, Query()]
) -> Response:
    """GM. The same, as CSV."""
    return exported(reading.export_draws, caller, campaign_id, asked)


@router.post("/draws", status_code=201)
def add_draw(caller: Calling, campaign_id: PathId, new: steering.NewDraw) -> WholeDraw:
    """GM. Give a domain an event at the coming close, besides what its own roll brings."""
    return steering.add_draw(caller, campaign_id, new)


@router.get("/draws/{draw_id}")
def get_draw(caller: Calling, campaign_id: PathId, draw_id: PathId) -> WholeDraw:
    """GM. One draw, with its row and what it would do."""
    return reading.get_draw(caller, campaign_id, draw_id)


@router.delete("/draws/{draw_id}", status_code=204)
def veto_draw(caller: Calling, campaign_id: PathId, draw_id: PathId) -> None:
    """GM. Veto it. No player can tell that it was drawn."""
    steering.veto(caller, campaign_id, draw_id)


@router.put("/draws/{draw_id}")
def edit_draw(
    caller: Calling, campaign_id: PathId, draw_id: PathId, event: steering.EditedEvent
) -> WholeDraw:
    """GM. Replace its `event`, for this draw alone."""
    return steering.edit(caller, campaign_id, draw_id, event)


@router.post("/draws/{draw_id}/redraw")
def redraw_draw(caller: Calling, campaign_id: PathId, draw_id: PathId) -> WholeDraw:
    """GM. Let the dice choose another row that fits."""
    return steering.redraw(caller, campaign_id, draw_id)


@router.post("/draws/{draw_id}/swap")
def swap_draw(caller: Calling, campaign_id: PathId, draw_id: PathId, chosen: steering.Swap) -> WholeDraw:
    """GM. Put a row of your own choice in its place."""
    return steering.swap(caller, campaign_id, draw_id, chosen)


@router.get("/hooks")
def list_hooks(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[hooks.HookView]:
    """GM. The events that have struck and that a party could take up, the players' first."""
    return hooks.list_hooks(caller, campaign_id, paging)


@router.get("/hooks.csv", **CSV)
def export_hooks(caller: Calling, campaign_id: PathId) -> Response:
    """GM. The same, as CSV."""
    return exported(hooks.export_hooks, caller, campaign_id)


@router.post("/hooks/{hook_id}/settle")
def settle_hook(caller: Calling, campaign_id: PathId, hook_id: PathId, it: hooks.Settlement) -> Happened:
    """GM. Tell the rulers what came of it at the table, with any outcomes."""
    return hooks.settle_hook(caller, campaign_id, hook_id, it)


@router.delete("/hooks/{hook_id}", status_code=204)
def let_hook_pass(caller: Calling, campaign_id: PathId, hook_id: PathId) -> None:
    """GM. Take it off the desk. The event runs its course."""
    hooks.let_pass(caller, campaign_id, hook_id)
