"""What has happened: a month's report, a domain's history, and the events."""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from api.pages.toolkit import CAMPAIGN, DOMAIN, At, AtCampaign, AtDomain, Group, Tab, Who
from domains.services.journal import reading
from domains.services.journal.reading import LineFilter, MonthNumber, MonthPaging, Months

router = APIRouter()
ADDS = [
    Tab("domain", "Reports", "/reports", Who.PAST_READER, order=10, group=Group.BOOKS),
    Tab("domain", "History", "/history", Who.PAST_READER, order=12, group=Group.BOOKS),
    Tab("domain", "Events", "/events", order=13, group=Group.BOOKS),
    Tab("campaign", "Events", "/events", order=70, group=Group.RECORDS),
]

LINES_A_PAGE = 25
#: The kinds of line that the filter offers. Asking the journal for its own would read all of it.
KINDS = {
    "The realm": (
        *("order", "focus", "growth", "unrest", "revolt", "prosperity"),
        *("plan", "effect", "outcome", "news"),
    ),
    "Events": ("event", "signs", "dilemma", "choice", "draw", "clock", "stance"),
    "Money": (
        *("tax", "funding", "transfer", "payment", "grant"),
        *("opening", "income", "upkeep", "wages", "refund"),
    ),
    "Troops": (
        *("conscription", "levy", "army", "kit", "training"),
        *("desertion", "engines", "offer", "handover"),
    ),
    "War": ("march", "battle", "raid", "conquest", "shots", "treaty", "siege", "supplies", "stores"),
    "The map": ("sighting", "site", "hoard", "expedition", "loot"),
    "Building": ("construction", "wall", "catalogue"),
    "People": (
        *("rulers", "succession", "character", "healing", "death", "purse"),
        *("encounter", "exchange", "member", "ready", "note"),
    ),
    "The campaign": (
        *("month", "founded", "correction", "decision", "petition", "retraction", "skip", "undo"),
        *("campaign", "schedule", "calendar", "house_rule", "settings"),
    ),
}
USUAL_MONTHS, MOST_MONTHS = 24, 1000


class Asked(BaseModel):
    month: MonthNumber | None = None


def _last_month(at: AtDomain) -> int:
    """The latest whose report the visitor may read. A conquered player's end with the domain's fall."""
    return at.lost_in if at.lost_in and not at.books else at.campaign.month


@router.get(DOMAIN + "/reports")
def report(at: AtDomain) -> Response:
    last = _last_month(at)
    month = at.parse(Asked).month or min(max(at.campaign.month - 1, 1), last)
    return at.render("journal/report.html", report=reading.report(at.caller, at.domain.id, month), last=last)


@router.get(DOMAIN + "/history")
def history(at: AtDomain) -> Response:
    asked, closed = at.parse(Months), min(max(at.campaign.month - 1, 1), _last_month(at))
    last = min(asked.to_month or closed, closed)
    first = min(max(asked.from_month or last - USUAL_MONTHS + 1, last - MOST_MONTHS + 1, 1), last)
    span = MonthPaging(from_month=first, to_month=last, limit=MOST_MONTHS)
    months = reading.domain_history(at.caller, at.domain.id, span).items
    return at.render("journal/history.html", months=months, first=first, last=last)


@router.get(DOMAIN + "/events")
def domain_events(at: AtDomain) -> Response:
    lines = reading.domain_events(at.caller, at.domain.id, asked_lines(at))
    return at.render("journal/events.html", lines=lines, kinds=KINDS, whole_campaign=False)


@router.get(CAMPAIGN + "/events")
def campaign_events(at: AtCampaign) -> Response:
    read = reading.campaign_ledger if at.text("show") == "money" else reading.campaign_events
    lines = read(at.caller, at.campaign.id, asked_lines(at))
    return at.render("journal/events.html", lines=lines, kinds=KINDS, whole_campaign=True)


def asked_lines(at: At) -> LineFilter:
    return at.parse(LineFilter, newest_first=at.text("start") != "oldest", limit=LINES_A_PAGE)
