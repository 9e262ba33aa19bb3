"""The conversations that a member may read, and their letters."""

from sqlalchemy import ColumnElement, and_

from domains.storage.queries.sight import Sight
from domains.storage.tables.base import table_of
from domains.storage.tables.letters import ConversationRow, LetterRow

CONVERSATIONS = table_of(ConversationRow)
LETTERS = table_of(LetterRow)
_SENDER = CONVERSATIONS.c["sender_id", "sender_reign"]
_ADDRESSEE = CONVERSATIONS.c["addressee_id", "addressee_reign"]


def readable_conversations(sight: Sight) -> ColumnElement[bool]:
    """A condition on the table of conversations. Its reader may read the subject and each letter's text."""
    theirs = sight.reads_papers(*_SENDER) | sight.reads_papers(*_ADDRESSEE)
    return and_(CONVERSATIONS.c.campaign_id == sight.campaign_id, theirs)
