"""Writing a letter, replying to one, and a GM's setting one aside."""

from domains.rules.base.fields import Id, Label, Reason
from domains.rules.realm import letters
from domains.rules.realm.domain import Domain
from domains.services.core.problems import Conflict, Forbidden
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command, domain_command
from domains.services.letters.views import Conversation, find_conversation
from domains.services.notices.waiting import tell_gms, tell_rulers
from domains.storage.queries.domains import ids_of, with_ids
from domains.storage.queries.letters import WAITS, load_conversations, mark_read, senders, with_id
from domains.storage.queries.reigns import reign_of
from domains.storage.queries.serials import next_serial
from domains.storage.tables.base import new_id
from domains.storage.tables.letters import ConversationRow, LetterRow


class NewLetter(Request):
    to: Id
    """A domain that you can see."""
    text: Reason
    subject: Label = ""


class LetterReply(Request):
    text: Reason
    domain_id: Id | None = None
    """If you write for both domains, the one that it is from. By default, the one last written to."""


@domain_command(Who.RULER, only_words=True)
def write_letter(seat: Seat, sender: Domain, new: NewLetter) -> Conversation:
    return _begin(seat, sender, new)


@campaign_command(Who.MEMBER, only_words=True)
def write_letter_from(seat: Seat, domain_id: str, new: NewLetter) -> Conversation:
    """For a form that belongs to the campaign, and names its sender in a field."""
    sender = seat.domain(domain_id)
    seat.require_ruler(sender)
    return _begin(seat, sender, new)


def _begin(seat: Seat, sender: Domain, new: NewLetter) -> Conversation:
    if not ids_of(seat.db, with_ids(sender.id), senders(seat.sight)):
        raise Forbidden(f"Players rule {sender.name}, and only they write in its name.")
    addressee = seat.domain(new.to)
    letters.require_two(sender, addressee)
    row = ConversationRow(
        id=new_id("letters"),
        campaign_id=seat.campaign.id,
        subject=new.subject,
        sender_id=sender.id,
        sender=sender.name,
        sender_reign=reign_of(seat.db, sender.id),
        sender_hidden=sender.hidden,
        addressee_id=addressee.id,
        addressee=addressee.name,
        addressee_reign=reign_of(seat.db, addressee.id),
        addressee_hidden=addressee.hidden,
        length=0,
        turn=0,
    )
    seat.db.add(row)
    seat.db.flush()
    return _send(seat, row, sender.id, new.text)


@campaign_command(Who.MEMBER, only_words=True)
def reply_to_letter(seat: Seat, conversation_id: str, reply: LetterReply) -> Conversation:
    talk = find_conversation(seat, conversation_id)
    own = [side.id for side in (talk.reader, talk.writer) if side.yours and side.id]
    if talk.closed:
        raise (Conflict if talk.sender.fallen or talk.addressee.fallen else Forbidden)(talk.closed)
    if reply.domain_id not in (None, *own):
        raise Forbidden("You do not write for that domain in this conversation.")
    _require_as_shown(seat, talk, "Yours was not sent. Read it, and send yours again if it still fits.")
    letters.require_room(talk.length)
    return _send(seat, seat.db.get_one(ConversationRow, talk.id), reply.domain_id or own[0], reply.text)


@campaign_command(Who.GM)
def set_letter_aside(seat: Seat, conversation_id: str) -> Conversation:
    """It leaves the desk unanswered. Its writer is not told."""
    talk = find_conversation(seat, conversation_id)
    _require_as_shown(seat, talk, "Nothing was set aside.")
    if not talk.waits:
        raise Conflict("This letter is not on the desk. It may have been answered or set aside already.")
    seat.db.get_one(ConversationRow, talk.id).awaited_id = None
    seat.db.flush()
    mark_read(seat.db, seat.sight, {talk.id: talk.length})
    return find_conversation(seat, talk.id)


def _require_as_shown(seat: Seat, talk: Conversation, then: str) -> None:
    seat.shown.require("length", talk.length, f"Another letter has come from {talk.writer.name}. {then}")


def _send(seat: Seat, row: ConversationRow, domain_id: str, text: str) -> Conversation:
    campaign = seat.campaign
    row.turn = next_serial(seat.db, LetterRow, campaign.id)
    row.length += 1
    other = row.addressee_id if domain_id == row.sender_id else row.sender_id
    # A letter between two of the writer's own domains waits for nobody.
    row.awaited_id = None if ids_of(seat.db, with_ids(other), senders(seat.sight)) else other
    seat.db.add(
        LetterRow(
            conversation_id=row.id,
            place=row.length,
            campaign_id=campaign.id,
            serial=row.turn,
            domain_id=domain_id,
            author=seat.member.name,
            text=text,
            month=campaign.month,
            at=seat.now,
        )
    )
    seat.db.flush()
    mark_read(seat.db, seat.sight, {row.id: row.length})
    if load_conversations(seat.db, seat.sight, with_id(row.id), WAITS):
        tell_gms(seat)
    tell_rulers(seat, other)
    return find_conversation(seat, row.id)
