"""Reading letters, and each member's marks of how far they have read."""

from pydantic import Field

from domains.rules.base.fields import Id
from domains.services.core.csv_export import LONG_ROWS, Download, csv_chunks
from domains.services.core.read_marks import Reading
from domains.services.core.schemas import Page, Paging, page_of
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.desk.items import DeskItem
from domains.services.letters.views import Conversation, ConversationSummary, find_conversation, summary
from domains.storage.queries import letters as stored
from domains.storage.queries.domains import HIDDEN, ids_of, of_campaign

MOST_ANNOUNCED = 20


class LetterFilter(Paging):
    domain_id: Id | None = Field(default=None, description="Only the conversations of this domain.")
    unread: bool = Field(default=False, description="Only those with a letter that you have not read.")


@campaign_query(Who.MEMBER)
def list_conversations(seat: Seat, asked: LetterFilter) -> Page[ConversationSummary]:
    where = [stored.is_unread(seat.sight)] if asked.unread else []
    if asked.domain_id:
        where.append(stored.with_domain(seat.domain(asked.domain_id).id))
    found = stored.load_conversations(seat.db, seat.sight, *where, offset=asked.cursor, limit=asked.limit + 1)
    return page_of(list(map(summary, found)), asked)


@campaign_query(Who.MEMBER)
def get_conversation(seat: Seat, conversation_id: str) -> Conversation:
    return find_conversation(seat, conversation_id)


@campaign_query(Who.MEMBER)
def count_unread_letters(seat: Seat) -> int:
    return _count(seat)


def _count(seat: Seat) -> int:
    """An archived campaign takes no marks, so nothing in it is counted."""
    return 0 if seat.campaign.archived else seat.read_once(stored.count_unread)


def unread_letters(seat: Seat) -> list[ConversationSummary]:
    """The latest of the conversations that are counted."""
    if not _count(seat):
        return []
    found = stored.load_conversations(seat.db, seat.sight, stored.calls_for(seat.sight), limit=MOST_ANNOUNCED)
    return list(map(summary, found))


list_unread_letters = campaign_query(Who.MEMBER)(unread_letters)


@campaign_query(Who.MEMBER)
def writes_in_secret(seat: Seat) -> bool:
    """Whether any domain in whose name the member writes is hidden."""
    return bool(ids_of(seat.db, of_campaign(seat.campaign.id), HIDDEN, stored.senders(seat.sight), limit=1))


@campaign_command(Who.MEMBER, only_words=True)
def mark_conversation(seat: Seat, conversation_id: str, reading: Reading) -> None:
    talk = find_conversation(seat, conversation_id)
    place = reading.up_to(talk.length)
    stored.mark_read(seat.db, seat.sight, {talk.id: max(place, talk.length - talk.unread)})
    if place == talk.length:
        stored.receive(seat.db, seat.sight, [talk.id])


@campaign_command(Who.MEMBER, only_words=True)
def mark_all_letters(seat: Seat) -> None:
    lengths = stored.unread_lengths(seat.db, seat.sight)
    stored.mark_read(seat.db, seat.sight, lengths)
    stored.receive(seat.db, seat.sight, lengths)


@campaign_query(Who.MEMBER)
def export_letters(seat: Seat) -> Download:
    columns, read = stored.letters_export(seat.server.database, seat.sight)
    chunks = csv_chunks(columns, ("from", "to", "subject", "text", "author"), read(LONG_ROWS))
    return Download(f"{seat.campaign.name} letters.csv", chunks)


def desk_items(seat: Seat) -> list[DeskItem]:
    return [
        DeskItem(
            kind="letter",
            subject_id=each.id,
            text=each.headline,
            since=each.at,
            path=f"/letters/{each.id}",
            domain_id=each.reader.id,
        )
        for each in map(summary, stored.load_conversations(seat.db, seat.sight, stored.WAITS))
    ]
