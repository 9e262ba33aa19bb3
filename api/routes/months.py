from fastapi import APIRouter

from api.calls import Calling, PathId, PathMonth
from domains.rules.dice.published import PublishedDice
from domains.services.months import close, dice

router = APIRouter(prefix="/campaigns/{campaign_id}/months/{month}", tags=["Months"])


@router.post("/close")
def close_month(caller: Calling, campaign_id: PathId, month: PathMonth) -> close.ClosedMonth:
    """GM. Close the open month now, paused or not. Any other month gets 409."""
    return close.close(caller, campaign_id, month)


@router.get("/dice")
def get_dice(caller: Calling, campaign_id: PathId, month: PathMonth) -> PublishedDice:
    """Member. The month's dice, which `margrave verify` checks."""
    return dice.month_dice(caller, campaign_id, month)
