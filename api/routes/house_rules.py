from fastapi import APIRouter

from api.calls import Calling, PathId
from domains.services.house_rules import calendar, changes
from domains.services.house_rules.calendar import CalendarChange, CalendarView
from domains.services.house_rules.changes import HouseRuleChange, HouseRulesView

router = APIRouter(tags=["House rules and calendar"])


@router.get("/campaigns/{campaign_id}/house-rules")
def get_house_rules(caller: Calling, campaign_id: PathId) -> HouseRulesView:
    """Member. Every house rule, with its default, its value now and any change that waits."""
    return changes.get_house_rules(caller, campaign_id)


@router.patch("/campaigns/{campaign_id}/house-rules")
def change_house_rules(caller: Calling, campaign_id: PathId, change: HouseRuleChange) -> HouseRulesView:
    """GM. Change house rules from the next month on, or at once before any order of month 1."""
    return changes.change_house_rules(caller, campaign_id, change)


@router.get("/campaigns/{campaign_id}/calendar")
def get_calendar(caller: Calling, campaign_id: PathId) -> CalendarView:
    """Member. The months of the year, and the name of the open month."""
    return calendar.get_calendar(caller, campaign_id)


@router.patch("/campaigns/{campaign_id}/calendar")
def change_calendar(caller: Calling, campaign_id: PathId, change: CalendarChange) -> CalendarView:
    """GM. Closed months keep their dates, unless `rename_past` is sent. Lengths hold as house rules do."""
    return calendar.change_calendar(caller, campaign_id, change)
