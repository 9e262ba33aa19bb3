"""A conversation as one member may know it."""

from datetime import datetime

from domains.rules.base.wording import excerpt
from domains.rules.realm import letters
from domains.services.core.problems import NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.storage.queries.letters import load_conversations, load_letters, with_id
from domains.storage.queries.lines import Found


class Correspondent(View):
    id: str | None
    """Null if you cannot see the domain."""
    name: str
    """It is "an unknown domain" if the domain is hidden from you."""
    yours: bool
    """You write in its name."""
    fallen: bool
    """It has changed hands since the conversation began."""


class ConversationSummary(View):
    id: str
    subject: str
    sender: Correspondent
    """The domain that wrote the first letter."""
    addressee: Correspondent
    length: int
    """How many letters it has."""
    unread: int
    waits: bool
    """For a GM: it is on the desk."""
    by_sender: bool
    """Whether the latest letter is the sender's. The next four fields tell of that letter too."""
    headline: str
    excerpt: str
    month: int
    at: datetime

    @property
    def writer(self) -> Correspondent:
        """Of the latest letter."""
        return self.sender if self.by_sender else self.addressee

    @property
    def reader(self) -> Correspondent:
        return self.addressee if self.by_sender else self.sender


class LetterView(View):
    place: int
    """Counts the conversation's letters, from 1."""
    by_sender: bool
    author: str
    """The member who wrote it. Blank unless it is from your own side, or you are a GM."""
    text: str
    month: int
    month_name: str
    at: datetime
    unread: bool


class Conversation(ConversationSummary):
    letters: list[LetterView]
    closed: str
    """Why you cannot reply. Blank if you can."""


def summary(found: Found) -> ConversationSummary:
    sender, addressee = (_correspondent(found, role) for role in ("sender", "addressee"))
    writer, reader = (sender, addressee) if found.by_sender else (addressee, sender)
    return ConversationSummary.copied_from(
        found,
        sender=sender,
        addressee=addressee,
        waits=bool(found.waits),
        headline=letters.headline(writer.name, reader.name, found.subject, found.text),
        excerpt=excerpt(found.text),
    )


def _correspondent(found: Found, role: str) -> Correspondent:
    key, name, held, reigns, speaks = (
        getattr(found, f"{role}_{cell}") for cell in ("id", "name", "held", "reigns", "speaks")
    )
    # What befalls a hidden domain is as secret as its name.
    fallen = not reigns and bool(key or held)
    return Correspondent(id=key, name=name, yours=bool(speaks and reigns), fallen=fallen)


def find_conversation(seat: Seat, conversation_id: str) -> Conversation:
    found = load_conversations(seat.db, seat.sight, with_id(conversation_id))
    if not found:
        raise NotFound("There is no such conversation.")
    head, calendar = summary(found[0]), seat.rules.calendar
    read = head.length - head.unread
    written = [
        LetterView.copied_from(each, month_name=calendar.name_of(each.month), unread=each.place > read)
        for each in load_letters(seat.db, seat.sight, conversation_id)
    ]
    return Conversation(**dict(head), letters=written, closed=_why_closed(head))


def _why_closed(head: ConversationSummary) -> str:
    sides = head.sender, head.addressee
    if fallen := next((side for side in sides if side.fallen), None):
        return f"{fallen.name} is no longer in the same hands, so this conversation has ended."
    if not any(side.yours for side in sides):
        return "Players rule both of these domains, and only they write in their names."
    return ""
