"""Letters and proposals of treaties that have come to the GMs' domains."""

from api.discord.desk.cards import Card, bullets, card, quoted, words
from api.discord.desk.listing import settled
from api.discord.toolkit import At, Button, Form, Reply, Style, action, plain
from domains.services.desk import wording
from domains.services.desk.items import DeskItem
from domains.services.letters import wording as letter_words
from domains.services.letters import writing
from domains.services.letters.reading import get_conversation
from domains.services.treaties import wording as treaty_words
from domains.services.treaties.dealing import TreatyAnswer, answer_treaty
from domains.services.treaties.reading import get_treaty

LATEST = 2


@card("letter")
def _letter(at: At, item: DeskItem) -> Card:
    talk = get_conversation(at.caller, at.campaign.id, item.subject_id)
    which, shown = {"conversation_id": talk.id}, {"length": talk.length}
    lines = [
        f"**{plain((talk.sender if each.by_sender else talk.addressee).name)}**\n{quoted(each.text)}"
        for each in talk.letters[-LATEST:]
    ]
    form = Form(f"Reply as {talk.reader.name}", reply, [words("text", "Reply")], which, shown)
    return Card(
        [*lines, plain(talk.closed)],
        [
            Button("Reply", form, style=Style.MAIN, disabled=bool(talk.closed)),
            Button("Set aside unanswered", set_aside, which, shown),
        ],
    )


@action
def reply(at: At, conversation_id: str, text: str = "") -> Reply:
    talk = writing.reply_to_letter(at.caller, at.campaign.id, conversation_id, writing.LetterReply(text=text))
    return settled(at, letter_words.sent(talk))


@action
def set_aside(at: At, conversation_id: str) -> Reply:
    writing.set_letter_aside(at.caller, at.campaign.id, conversation_id)
    return settled(at, wording.LETTER_SET_ASIDE)


@card("treaty")
def _treaty(at: At, item: DeskItem) -> Card:
    treaty = get_treaty(at.caller, at.campaign.id, item.subject_id)
    which = {"domain_id": item.domain_id, "treaty_id": treaty.id}
    reason = words("reason", "Reason", required=False, hint=treaty_words.ON_DECLINING)
    declining = Form("Decline the treaty", answer, [reason], which | {"agree": False})
    return Card(
        [*bullets(treaty_words.terms(treaty)), plain(treaty_words.replacing(treaty)), quoted(treaty.wording)],
        [
            Button(f"Accept for {treaty.addressee.name}", answer, which | {"agree": True}, style=Style.GOOD),
            Button("Decline", declining, style=Style.DANGER),
        ],
    )


@action
def answer(at: At, domain_id: str, treaty_id: str, agree: bool, reason: str = "") -> Reply:
    treaty = answer_treaty(at.caller, domain_id, treaty_id, TreatyAnswer(agree=agree, reason=reason))
    return settled(at, treaty_words.answered(treaty, agree))
