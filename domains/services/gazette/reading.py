"""Reading and exporting gazettes. A GM's holds no secret, so it can be posted as it is."""

from collections.abc import Iterator

from pydantic import Field

from domains.services.chronicle.markdown import markdown_file, markdown_text
from domains.services.core.csv_export import Download, csv_chunks
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Page, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_query
from domains.services.gazette.issues import Issue, issue_of, issues
from domains.services.journal.reading import MonthPaging, Months
from domains.storage.queries.gazette import news_of_known
from domains.storage.queries.matching import count_matching
from domains.storage.tables.domains import DomainRow

#: Gazettes are made in batches, each from at most this many rows of the history.
ROWS_AT_ONCE = 20_000
MOST_DOMAINS = 8


class Gazette(View):
    month: int
    month_name: str
    held: bool
    """It waits for a GM to publish it. Until then a player gets no words of it."""
    edited: bool = False
    headline: str = ""
    paragraphs: list[str] = Field(default_factory=list)
    """Plain text."""
    domains: dict[str, str] = Field(default_factory=dict)
    """The names of the first few domains that have news, by id."""


class OwnGazette(Gazette):
    known_news: list[str]
    """For a player, apart from the piece: the news of hidden domains that they rule or know."""


def require_closed(seat: Seat, month: int) -> None:
    seat.require_begun(month)
    if month == seat.campaign.month:
        raise NotFound(f"Month {month} is open. Its gazette comes out when it closes.")


def view_of(seat: Seat, issue: Issue) -> Gazette:
    month, piece = issue.month, issue.piece
    cover = Gazette(month=month, month_name=seat.rules.calendar.name_of(month), held=issue.held)
    if issue.held and not seat.member.gm:
        return cover
    domains = {key: issue.survey.name(key, month) for key in issue.domain_ids[:MOST_DOMAINS]}
    words = {"edited": issue.edited, "headline": piece.headline, "paragraphs": list(piece.paragraphs)}
    return cover.model_copy(update={**words, "domains": domains})


@campaign_query(Who.MEMBER)
def get_gazette(seat: Seat, month: int) -> OwnGazette:
    require_closed(seat, month)
    known = [] if seat.member.gm else news_of_known(seat.db, seat.sight, month)
    return OwnGazette(**dict(view_of(seat, issue_of(seat, month))), known_news=known)


def _closed(seat: Seat, asked: Months) -> range:
    return range(1, seat.campaign.month)[(asked.from_month or 1) - 1 : asked.to_month]


def _gazettes(seat: Seat, months: range) -> Iterator[Gazette]:
    step = max(ROWS_AT_ONCE // (count_matching(seat.db, DomainRow, campaign_id=seat.campaign.id) + 1), 1)
    for start in range(0, len(months), step):
        yield from (view_of(seat, each) for each in issues(seat, months[start : start + step]))


@campaign_query(Who.MEMBER)
def list_gazettes(seat: Seat, asked: MonthPaging) -> Page[Gazette]:
    """The oldest first."""
    months = _closed(seat, asked)[asked.cursor : asked.cursor + asked.limit + 1]
    return page_of(list(_gazettes(seat, months)), asked)


@campaign_query(Who.MEMBER)
def export_markdown(seat: Seat, asked: Months) -> Download:
    parts = []
    for each in _gazettes(seat, _closed(seat, asked)):
        if each.headline:
            date = f"{each.month_name} (month {each.month}{', not yet published' * each.held})"
            blocks = [f"## {markdown_text(each.headline)}", f"*{markdown_text(date)}*"]
            parts += [f"\n{block}\n" for block in (*blocks, *map(markdown_text, each.paragraphs))]
    return markdown_file(seat.campaign.name, "gazette", parts)


@campaign_query(Who.MEMBER)
def export_csv(seat: Seat, asked: Months) -> Download:
    columns = ("month", "month_name", "headline", "text", "edited", "held")
    rows = [
        (it.month, it.month_name, it.headline, "\n\n".join(it.paragraphs), it.edited, it.held)
        for it in _gazettes(seat, _closed(seat, asked))
    ]
    return Download(f"{seat.campaign.name} gazette.csv", csv_chunks(columns, columns[1:4], [rows]))
