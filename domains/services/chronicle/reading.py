"""The chronicle: each month's public news. A GM's holds no secret, so they can post it as it is."""

from itertools import groupby
from operator import attrgetter

from domains.services.chronicle.markdown import markdown_file, markdown_text
from domains.services.chronicle.news import told
from domains.services.core.csv_export import Download
from domains.services.core.schemas import Page, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.journal.reading import MonthPaging, Months
from domains.storage.queries.chronicle import load_news


class News(View):
    month: int
    month_name: str
    kind: str
    domain_id: str | None
    domain: str | None
    text: str
    reason: str
    author: str | None
    """Who wrote it, if it is a note."""


@campaign_query(Who.MEMBER)
def read_chronicle(seat: Seat, asked: MonthPaging) -> Page[News]:
    """The oldest first."""
    rows = load_news(seat.db, seat.sight, asked.extent(), asked.cursor, asked.limit + 1)
    calendar, worded = seat.rules.calendar, seat.sight.worded
    news = ({**row._mapping, "text": worded(row.text, row)} for row in rows)
    return page_of([News(**each, month_name=calendar.name_of(each["month"])) for each in news], asked)


@campaign_query(Who.MEMBER)
def export_chronicle(seat: Seat, months: Months) -> Download:
    parts, sight = [], seat.sight
    for month, news in groupby(load_news(seat.db, sight, months.extent()), attrgetter("month")):
        items = "".join(f"- {markdown_text(told(each, sight.worded(each.text, each)))}\n" for each in news)
        parts.append(f"\n## {markdown_text(seat.rules.calendar.name_of(month))} (month {month})\n\n{items}")
    return markdown_file(seat.campaign.name, "chronicle", parts)
