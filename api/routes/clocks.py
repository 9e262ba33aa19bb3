from fastapi import APIRouter, Response

from api.calls import Calling, Paged, PathId
from api.downloads import CSV, exported
from domains.services.clocks import editing, reading
from domains.services.clocks.reading import ClockView, Dial
from domains.services.core.schemas import Page
from domains.services.outcomes.applying import Happened

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["Scheduled events and clocks"])
ONE = "/clocks/{clock_id}"


@router.post("/clocks", status_code=201)
def add_clock(caller: Calling, campaign_id: PathId, new: editing.NewClock) -> ClockView:
    """GM. Start a clock. It is secret unless `shown`."""
    return editing.add_clock(caller, campaign_id, new)


@router.get("/clocks")
def list_clocks(caller: Calling, campaign_id: PathId, paging: Paged) -> Page[ClockView | Dial]:
    """Member. Oldest first. A player gets only the dials of those that are shown."""
    return reading.list_clocks(caller, campaign_id, paging)


@router.get("/clocks.csv", **CSV)
def export_clocks(caller: Calling, campaign_id: PathId) -> Response:
    """GM. Every clock, as CSV."""
    return exported(reading.export_clocks, caller, campaign_id)


@router.get(ONE)
def get_clock(caller: Calling, campaign_id: PathId, clock_id: PathId) -> ClockView | Dial:
    """Member. A player gets only the dial, and only if it is shown."""
    return reading.get_clock(caller, campaign_id, clock_id)


@router.patch(ONE)
def change_clock(
    caller: Calling, campaign_id: PathId, clock_id: PathId, change: editing.ClockChange
) -> ClockView:
    """GM. Change the fields that are given."""
    return editing.change_clock(caller, campaign_id, clock_id, change)


@router.post(ONE + "/move")
def move_clock(
    caller: Calling, campaign_id: PathId, clock_id: PathId, move: editing.Move | None = None
) -> ClockView:
    """GM. Move it by hand. Once full, it strikes at the coming close. `Margrave-Shown` takes `filled`."""
    return editing.move_clock(caller, campaign_id, clock_id, move or editing.Move())


@router.post(ONE + "/strike")
def strike_clock(caller: Calling, campaign_id: PathId, clock_id: PathId) -> Happened:
    """GM. Have a full clock strike now, and not at the close. All or nothing."""
    return editing.strike_clock(caller, campaign_id, clock_id)


@router.delete(ONE, status_code=204)
def remove_clock(caller: Calling, campaign_id: PathId, clock_id: PathId) -> None:
    """GM. Remove it. An outcome that would move it is then dropped, with a line on the desk."""
    editing.remove_clock(caller, campaign_id, clock_id)
