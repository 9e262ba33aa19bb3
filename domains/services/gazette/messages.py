"""Gazettes for Discord. They are read when a message is sent, so it tells only what is public by then."""

from domains.services.core.seat import Seat
from domains.services.gazette.issues import chapters, issue_of
from domains.services.notices.discord import article
from domains.storage.queries.gazette import closing_line, public_names


def undone_since(seat: Seat, month: int, last_line: int) -> bool:
    """Whether the month's close was undone after that line, even if it has closed again."""
    return month >= seat.campaign.month or closing_line(seat.db, seat.campaign.id, month) > last_line


def posted(seat: Seat, months: range, last_line: int) -> str:
    """One month's piece, or the story of several. Empty if the close was undone after ``last_line``."""
    if undone_since(seat, months[-1], last_line):
        return ""
    if len(months) == 1:
        issue = issue_of(seat, months[0])
        return "" if issue.held else article(issue.piece.headline, issue.piece.paragraphs)
    (chapter,), survey = chapters(seat, [months], public_names(seat.db, seat.campaign.id))
    moments = [f"{survey.calendar.name_of(each.month)}: {each.text}" for each in chapter.moments]
    return article(f"The story of {len(months)} months", [*filter(None, [chapter.summary]), *moments])
