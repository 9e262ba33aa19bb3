from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.calls import Calling, PathId
from api.downloads import CSV, exported
from domains.services.core.read_marks import Reading
from domains.services.core.schemas import Page
from domains.services.letters import reading, writing
from domains.services.letters.reading import LetterFilter
from domains.services.letters.views import Conversation, ConversationSummary
from domains.services.letters.writing import LetterReply, NewLetter

router = APIRouter(tags=["Letters"])
ALL = "/campaigns/{campaign_id}/letters"
ONE = ALL + "/{conversation_id}"


@router.post("/domains/{domain_id}/letters", status_code=201)
def write_letter(caller: Calling, domain_id: PathId, new: NewLetter) -> Conversation:
    """Ruler or GM. Begin a conversation with another domain. A GM writes for domains that no player rules."""
    return writing.write_letter(caller, domain_id, new)


@router.get(ALL)
def list_conversations(
    caller: Calling, campaign_id: PathId, asked: Annotated[LetterFilter, Query()]
) -> Page[ConversationSummary]:
    """Member. The conversations that you may read. The one with the latest letter comes first."""
    return reading.list_conversations(caller, campaign_id, asked)


@router.get(ALL + ".csv", **CSV)
def export_letters(caller: Calling, campaign_id: PathId) -> Response:
    """Member. A row for each letter that you may read, the oldest first."""
    return exported(reading.export_letters, caller, campaign_id)


@router.post(ALL + "/read", status_code=204)
def mark_all_letters(caller: Calling, campaign_id: PathId) -> None:
    """Member. Mark every letter as read by you."""
    reading.mark_all_letters(caller, campaign_id)


@router.get(ONE)
def get_conversation(caller: Calling, campaign_id: PathId, conversation_id: PathId) -> Conversation:
    """Ruler or GM. A conversation with its letters. This does not mark them as read."""
    return reading.get_conversation(caller, campaign_id, conversation_id)


@router.post(ONE + "/reply")
def reply_to_letter(
    caller: Calling, campaign_id: PathId, conversation_id: PathId, reply: LetterReply
) -> Conversation:
    """Ruler or GM. Reply, even to a domain that is hidden from you. `Margrave-Shown` takes `length`."""
    return writing.reply_to_letter(caller, campaign_id, conversation_id, reply)


@router.post(ONE + "/read", status_code=204)
def mark_conversation(
    caller: Calling, campaign_id: PathId, conversation_id: PathId, read: Reading | None = None
) -> None:
    """Ruler or GM. Mark its letters as read by you. Nobody else is told."""
    reading.mark_conversation(caller, campaign_id, conversation_id, read or Reading())


@router.post(ONE + "/set-aside")
def set_letter_aside(caller: Calling, campaign_id: PathId, conversation_id: PathId) -> Conversation:
    """GM. Take a letter off the desk without a reply. `Margrave-Shown` takes `length`."""
    return writing.set_letter_aside(caller, campaign_id, conversation_id)
