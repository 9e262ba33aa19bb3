"""A conversation in words."""

from domains.services.letters.views import ConversationSummary


def sent(talk: ConversationSummary) -> str:
    return f"The {'letter' if talk.length == 1 else 'reply'} is sent to {talk.reader.name}."
