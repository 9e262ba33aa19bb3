"""Writing, reading and answering letters."""

from typing import Annotated

from api.discord.toolkit import (
    At,
    Button,
    Choice,
    Form,
    Menu,
    Option,
    Reply,
    Style,
    action,
    bold,
    boxes,
    command,
    done,
    escaped,
    joined,
    lines,
    opens,
    plain,
    small,
    threaded,
    through_list,
)
from api.discord.toolkit.layout import MOST_CHOICES
from domains.rules.base.limits import NAME_LENGTH
from domains.rules.base.wording import capitalised
from domains.services.core.read_marks import Reading
from domains.services.discord import wording as bot_words
from domains.services.discord.shortcuts import Screen
from domains.services.domains.search import Search, search_domains
from domains.services.domains.views import get_domain
from domains.services.letters import reading, wording, writing
from domains.services.letters.views import Conversation, LetterView

Long = Annotated[bool, Option("More boxes, for up to 20,000 characters")]


def known_domains(at: At, typed: str) -> list[Choice]:
    """Without the one that the person must be writing from."""
    own = at.campaign.you.domain_ids
    sender = own[0] if len(own) == 1 and not at.gm else None
    found = search_domains(at.caller, at.campaign.id, Search(among="all", find=typed, but=sender))
    return [Choice(*each) for each in found.names.items()]


@command("letter", "Write a letter to another domain", domain=True)
def letter(
    at: At,
    to: Annotated[str, Option("The domain to write to", known_domains)],
    subject: Annotated[str, Option("What it is about", most=NAME_LENGTH)] = "",
    long: Long = False,
) -> Form:
    sender, addressee = (get_domain(at.caller, key) for key in (at.domain_id, at.domain_called(to)))
    args = {"to": addressee.id, "subject": subject}
    return Form(f"To {addressee.name}", send, boxes(f"From {sender.name}", long), args, lasting=True)


@action
def send(at: At, to: str, subject: str, **parts: str) -> Reply:
    new = writing.NewLetter(to=to, subject=subject, text=joined(parts))
    return _sent(writing.write_letter(at.caller, at.domain_id, new))


@command("letters", "Read your letters, and reply")
def letters(at: At, page: int | None = None) -> Reply:
    asked = reading.LetterFilter(limit=MOST_CHOICES, cursor=(page or 0) * MOST_CHOICES)
    found = reading.list_conversations(at.caller, at.campaign.id, asked)
    choices = [
        Choice(
            it.id,
            f"{'New: ' * bool(it.unread)}{it.writer.name} to {it.reader.name}",
            it.subject or it.excerpt,
        )
        for it in found.items
    ]
    turns = through_list(Button("", letters, lasting=True), page or 0, found.next_cursor is not None)
    text = lines(bold("Letters"), not choices and bot_words.NONE_LISTED, small(bot_words.TO_WRITE_A_LETTER))
    return Reply(text, [Menu("Read a conversation", pick, choices, lasting=True), *turns], apart=page is None)


@action
def pick(at: At) -> Reply:
    return read(at, at.chosen[0])


@opens(Screen.LETTER, "conversation_id")
def read(at: At, conversation_id: str, page: int | None = None) -> Reply:
    talk = reading.get_conversation(at.caller, at.campaign.id, conversation_id)
    if talk.unread and page is None and not at.campaign.archived:
        reading.mark_conversation(at.caller, at.campaign.id, talk.id, Reading(place=talk.length))
    return _thread(talk, page)


def _thread(talk: Conversation, page: int | None) -> Reply:
    head = lines(bold(talk.subject or f"{talk.sender.name} and {talk.addressee.name}"), small(talk.closed))
    args, shown = {"conversation_id": talk.id}, {"length": talk.length}
    buttons = [
        Button(label, Form(label, reply, boxes("Your letter", long), args, shown), style=style, lasting=True)
        for label, long, style in (("Reply", False, Style.MAIN), ("Long reply", True, Style.PLAIN))
        if not talk.closed
    ]
    written, first = [_letter(talk, each) for each in talk.letters], talk.length - max(talk.unread, 1)
    return threaded(head, written, first, page, Button("", read, args, lasting=True), buttons)


def _letter(talk: Conversation, it: LetterView) -> str:
    writer = capitalised((talk.sender if it.by_sender else talk.addressee).name)
    notes = [f"by {it.author}"] * bool(it.author) + [it.month_name]
    return f"{bold(writer)} · {plain(' · '.join(notes))}\n{escaped(it.text)}"


@action
def reply(at: At, conversation_id: str, **parts: str) -> Reply:
    words = writing.LetterReply(text=joined(parts))
    return _sent(writing.reply_to_letter(at.caller, at.campaign.id, conversation_id, words))


def _sent(talk: Conversation) -> Reply:
    return _thread(talk, None).after(done(wording.sent(talk)))
