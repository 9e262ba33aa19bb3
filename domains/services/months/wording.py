"""What a GM is told of the month: who is awaited, what a close would meet, and how its deadline has moved."""

from collections.abc import Sequence

from domains.rules.base.wording import plural
from domains.services.campaigns.settings import CampaignView
from domains.services.campaigns.standings import Standing, Standings
from domains.services.deadlines.readiness import Ruler
from domains.services.deadlines.schedule import deadline_in_words

MOST_UNREADY = 30
PAUSED = "The campaign is paused. No month closes by itself until you resume."
STILL_WAITING = "Still waiting for you"
NONE_FALLS_BACK = "No domain falls back on its standing plan or the default focus."
UNCHOSEN = "Sieges with no choice from a player"
NO_RULERS = "No player has a domain in play"
QUIET_MONTH = "It was a quiet month."


def resumed(campaign: CampaignView) -> str:
    return f"The campaign resumes. {deadline_in_words(campaign)}"


def extended(campaign: CampaignView) -> str:
    return f"The deadline is extended. {deadline_in_words(campaign)}"


def on_resuming(campaign: CampaignView, rulers: Sequence[Ruler]) -> str:
    """Blank unless the month would end at once."""
    all_ready = campaign.close_when_ready and rulers and all(each.ready for each in rulers)
    if not campaign.paused or campaign.locked or not (all_ready or campaign.seconds_left == 0):
        return ""
    cause = "Every player is ready" if all_ready else "No time is left"
    verb = "lock" if campaign.lock_only else "close"
    return f"{cause}, so month {campaign.month} will {verb} as soon as you resume."


def orders_given(standings: Standings, rulers: Sequence[Ruler]) -> list[tuple[str, str]]:
    return [
        ("Players’ domains ordered", f"{standings.ordered:,} of {standings.awaited:,}"),
        ("Players ready", f"{sum(each.ready for each in rulers):,} of {len(rulers):,}"),
    ]


def owed(ruler: Ruler, warned: int) -> list[str]:
    """``warned`` is how many of their orders have a warning."""
    counts = (
        (ruler.owing, "order", "to give"),
        (ruler.undecided, "dilemma", "to answer"),
        (ruler.unchosen, "siege", "to choose in"),
        (warned, "order", "with a warning"),
    )
    return [f"{plural(count, noun)} {rest}" for count, noun, rest in counts if count]


def unordered(count: int) -> str:
    return f"{_have(count, 'domain')} no order" if count else "Every domain has its order"


def undecided(count: int) -> str:
    return f"{_have(count, 'dilemma')} no answer"


def troubled(count: int) -> str:
    return f"{_have(count, 'domain')} an order, and trouble ahead"


def _have(count: int, noun: str) -> str:
    return f"{plural(count, noun)} {'has' if count == 1 else 'have'}"


def unready(campaign: CampaignView, rulers: Sequence[Ruler]) -> str:
    """Blank at a table that makes no use of being ready."""
    names = [each.name for each in rulers if not each.ready]
    if not names or not (campaign.close_when_ready or len(names) < len(rulers)):
        return ""
    more = f" and {len(names) - MOST_UNREADY:,} more" if names[MOST_UNREADY:] else ""
    return f"Not yet ready: {', '.join(names[:MOST_UNREADY])}{more}."


def players(domain: Standing) -> str:
    return ", ".join(each.name for each in domain.players) or "The GMs"


def rebels(domain: Standing, month: int) -> str:
    """Blank with no revolt."""
    if not domain.revolts:
        return ""
    heads = plural(sum(each.rebels for each in domain.revolts), "rebel")
    several = f" in {plural(len(domain.revolts), 'revolt')}" if domain.revolts[1:] else ""
    fresh = " They do not attack at this close." * all(each.month == month for each in domain.revolts)
    return f"{heads}{several} against {plural(domain.troops_at_home, 'troop')} at home.{fresh}"


def on_closing(month: int) -> str:
    return f"The close carries out the orders, rolls the dice and opens month {month + 1}."


def closed(month: int) -> str:
    return f"Month {month} has closed."
