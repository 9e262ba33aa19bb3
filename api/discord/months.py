"""For a GM: who has not ordered, the deadline, and the close. Each change asks first."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from api.discord.toolkit import (
    At,
    Button,
    Option,
    Reply,
    Style,
    action,
    command,
    done,
    figures,
    lines,
    plain,
    warning,
    when,
)
from domains.rules.base.wording import duration, listed
from domains.services.campaigns.settings import CampaignView
from domains.services.campaigns.standings import Listed, Sorting, Standing, list_standings, review_month
from domains.services.core.schemas import Paging
from domains.services.deadlines import schedule
from domains.services.deadlines.readiness import Ruler, list_rulers
from domains.services.desk.items import DeskItem
from domains.services.desk.reading import waiting_before_close
from domains.services.digest.reading import Headline, latest_headlines
from domains.services.dilemmas.desk import list_undecided
from domains.services.months import wording
from domains.services.months.close import close
from domains.services.sieges.desk import list_unchosen

MOST_ITEMS, MOST_DOMAINS = 6, 12


@command("month orders", "GM: see who has not ordered")
def orders(at: At) -> Reply:
    rulers = list_rulers(at.caller, at.campaign.id)
    standings = list_standings(at.caller, at.campaign.id, Sorting(limit=1))
    owed = [(each, wording.owed(each, standings.warned[each.id])) for each in rulers]
    owed.sort(key=lambda pair: (not pair[0].owing, not pair[1], pair[0].ready))
    heading = figures(wording.orders_given(standings, rulers)) if rulers else wording.NO_RULERS
    buttons = [Button("Refresh", orders), Button(f"Close month {at.month}", review)]
    return Reply(lines(heading, _deadline(at.campaign), *(_ruler(*each) for each in owed)), buttons)


def _ruler(ruler: Ruler, debts: Sequence[str]) -> str:
    states = *["ordered"] * (not ruler.owing), *debts, *["ready"] * ruler.ready
    return f"- **{plain(ruler.name)}**: {', '.join(states)}"


def _deadline(campaign: CampaignView) -> str:
    """A running one is in the reader's own time."""
    if campaign.deadline and not campaign.locked:
        return f"Month {campaign.month}: {when(campaign.deadline)}"
    return plain(schedule.deadline_in_words(campaign))


def _asking(told: Sequence[str], yes: Button) -> Reply:
    return Reply(lines(*told), [yes, Button("Not yet", orders)])


@command("month extend", "GM: extend the deadline, by one day unless you say otherwise")
def ask_to_extend(
    at: At,
    days: Annotated[int, Option("Days", least=0)] = 0,
    hours: Annotated[int, Option("Hours", least=0)] = 0,
    minutes: Annotated[int, Option("Minutes", least=0)] = 0,
) -> Reply:
    by = schedule.Extension(days=days or int(not (hours or minutes)), hours=hours, minutes=minutes)
    campaign, label = (
        schedule.before_extending(at.caller, at.campaign.id),
        duration(by.length.total_seconds()),
    )
    shown = {"deadline": campaign.deadline, "seconds_left": campaign.seconds_left}
    return _asking([_deadline(campaign)], Button(f"Extend by {label}", extend, {"by": by}, shown, Style.MAIN))


@action
def extend(at: At, by: schedule.Extension) -> Reply:
    return Reply(done(wording.extended(schedule.extend(at.caller, at.campaign.id, by))))


@command("month pause", "GM: stop the clock, so that no month closes by itself")
def ask_to_pause(at: At) -> Reply:
    return _pause_or_resume(at, to_pause=True)


@command("month resume", "GM: start the clock again")
def ask_to_resume(at: At) -> Reply:
    return _pause_or_resume(at, to_pause=False)


def _pause_or_resume(at: At, *, to_pause: bool) -> Reply:
    at_once = wording.on_resuming(at.campaign, list_rulers(at.caller, at.campaign.id))
    if at.campaign.paused == to_pause:
        return Reply(f"{schedule.pause_in_words(to_pause)} {_deadline(at.campaign)}")
    label, does = ("Pause", pause) if to_pause else ("Resume", resume)
    yes = Button(label, does, shown={"paused": at.campaign.paused}, style=Style.MAIN)
    return _asking([_deadline(at.campaign), warning(at_once)], yes)


@action
def pause(at: At) -> Reply:
    schedule.pause(at.caller, at.campaign.id)
    return Reply(done(wording.PAUSED))


@action
def resume(at: At) -> Reply:
    return Reply(done(wording.resumed(schedule.resume(at.caller, at.campaign.id))))


@command("month close", "GM: look at what is undecided, and then close the month")
def review(at: At) -> Reply:
    asked, some = (at.caller, at.campaign.id), Paging(limit=MOST_DOMAINS)
    found, undecided = review_month(*asked, at.month, some, some), list_undecided(*asked)
    told = [
        f"### Close month {at.month}?",
        *_items(wording.STILL_WAITING, waiting_before_close(*asked)),
        f"**{wording.unordered(found.unordered.total)}**",
        *_domains(found.unordered, at.month),
        plain(wording.unready(at.campaign, list_rulers(*asked))),
        *_items(wording.undecided(len(undecided)), undecided),
        *_items(wording.UNCHOSEN, list_unchosen(*asked)),
        f"**{wording.troubled(found.troubled.total)}**" * bool(found.troubled.total),
        *_domains(found.troubled, at.month),
        wording.on_closing(at.month),
    ]
    return _asking(told, Button(f"Close month {at.month}", close_month, style=Style.DANGER))


def _items(heading: str, items: Sequence[DeskItem]) -> Iterator[str]:
    if items:
        yield f"**{heading}**"
        yield from (f"- {plain(each.text)}" for each in items[:MOST_ITEMS])
        yield _more(len(items) - MOST_ITEMS)


def _domains(found: Listed, month: int) -> Iterator[str]:
    yield from (_domain(each, month) for each in found.domains.items)
    yield _more(found.total - MOST_DOMAINS)


def _domain(it: Standing, month: int) -> str:
    told = " ".join(filter(None, [f"{it.order or it.fallback}.", it.warning, wording.rebels(it, month)]))
    return f"- {plain(it.name)} ({plain(wording.players(it))}): {plain(told)}"


def _more(count: int) -> str:
    return f"-# And {count:,} more." * (count > 0)


@action
def close_month(at: At) -> Reply:
    closed = close(at.caller, at.campaign.id, at.month).closed
    at.move_on()
    headlines = [*map(_headline, latest_headlines(at.caller, at.campaign.id))]
    digest = f"-# {at.page_link('The digest', '/digest')}"
    told = headlines or [wording.QUIET_MONTH]
    return Reply(lines(done(wording.closed(closed)), *told, _deadline(at.campaign), digest))


def _headline(it: Headline) -> str:
    names, rest = [plain(each.name) for each in it.named], it.count - len(it.named)
    return f"- **{it.heading}:** {listed([*names, *[f'{rest:,} more'] * bool(rest)])}"
