"""A domain's report for the last month, and for earlier ones."""

from typing import Annotated

from api.discord.toolkit import (
    At,
    Button,
    Option,
    Reply,
    bold,
    command,
    escaped,
    figures,
    lines,
    opens,
    paged,
    plain,
    small,
)
from api.discord.toolkit.replies import Handler
from domains.rules.base.wording import abridged, money
from domains.services.chronicle.news import with_reason
from domains.services.discord.shortcuts import Screen
from domains.services.journal import reading, wording

Month = Annotated[int | None, Option("Leave it out for the last that has closed", least=1, most=1_000_000)]


@command("report", "Read your domain's report", domain=True)
@opens(Screen.REPORT, "month")
def report(at: At, month: Month = None, page: int | None = None) -> Reply:
    lost = at.campaign.you.lost_domains
    if lost and not (at.campaign.you.domain_ids or at.named_domain or at.known_domain):
        at.known_domain = max(lost, key=lost.__getitem__)
    last = lost.get(at.domain_id, at.campaign.month)
    it = reading.report(at.caller, at.domain_id, month or min(max(at.campaign.month - 1, 1), last))
    told = [_line(line) for line in it.lines if line.text]
    told += [f"\n{bold(each.heading)}\n{escaped(each.text)}" for each in it.answers]
    text = lines(
        bold(f"{it.domain}, month {it.month}: {it.month_name}"),
        it.figures and figures(wording.changes(it, it.figures)),
        it.figures and small(wording.when_money_moved(it, it.figures)),
        it.month == at.campaign.month and small(wording.STILL_OPEN),
        lines(*told) or plain(f"{wording.NOTHING}."),
    )
    turn = Button("", report, {"month": it.month}, lasting=True)
    return paged(text, page, turn, other_months(report, it.month, last))


def _line(line: reading.Line) -> str:
    text = wording.byline(line) + with_reason(abridged(line.text), line.reason)
    return f"- {escaped(text)}" + (f" {bold(money(line.amount, True))}" if line.amount else "")


def other_months(does: Handler, month: int, last: int) -> list[Button]:
    near = [each for each in (month - 1, month + 1) if 1 <= each <= last]
    return [
        Button(f"Month {each}", does, {"month": each, "page": 0}, lasting=True, new_row=each == near[0])
        for each in near
    ]
