"""Letters: the list, a conversation, a new letter, and their places on the overviews and the desk."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from api.calls import PathId
from api.downloads import exported
from api.pages.toolkit import CAMPAIGN, AtCampaign, AtDomain, DeskForm, File, Group, Panel, Slot, Tab
from api.pages.toolkit.forms import Mistakes
from domains.rules.realm.domain import UNKNOWN_DOMAIN
from domains.services.core.read_marks import Reading
from domains.services.desk import wording as desk_words
from domains.services.desk.items import DeskItem
from domains.services.letters import reading, writing
from domains.services.letters.wording import sent

router = APIRouter()
ONE = CAMPAIGN + "/letters/{conversation_id}"
A_PAGE = 30


def _writes(at: AtCampaign) -> bool:
    return (at.gm or bool(at.campaign.you.domain_ids)) and not at.campaign.archived


def _unread(at: AtCampaign) -> Mapping[str, object] | None:
    """A GM's are on the desk."""
    unread = [] if at.gm else reading.list_unread_letters(at.caller, at.campaign.id)
    return {"unread": unread} if unread else None


def _links(at: AtDomain) -> Mapping[str, object] | None:
    if not _writes(at):
        return None
    from_it = at.at_home or (at.gm and not (at.books and at.books.players))
    return {"to_it": not at.at_home, "from_it": from_it}


def _on_the_desk(at: AtCampaign, item: DeskItem) -> Mapping[str, object]:
    return {"talk": reading.get_conversation(at.caller, at.campaign.id, item.subject_id)}


ADDS = [
    Tab(
        "campaign",
        "Letters",
        "/letters",
        order=11,
        group=Group.POST,
        unread=lambda at: reading.count_unread_letters(at.caller, at.campaign.id),
    ),
    Panel(Slot.ALERT, "letters/unread.html", lambda at: _unread(at) if at.at_home else None, order=60),
    Panel(Slot.CAMPAIGN, "letters/unread.html", _unread, order=10),
    Panel(Slot.DEALINGS, "letters/links.html", _links, order=20),
    DeskForm("letter", "letters/desk.html", _on_the_desk, link="Open the conversation"),
    File("campaign", "Letters", "/letters.csv", "Every letter that you may read.", order=26),
]


@router.get(CAMPAIGN + "/letters")
def show_letters(at: AtCampaign) -> Response:
    found = reading.list_conversations(
        at.caller, at.campaign.id, at.parse(reading.LetterFilter, limit=A_PAGE)
    )
    return at.render("letters/list.html", found=found, writes=_writes(at))


@router.get(CAMPAIGN + "/letters.csv")
def letters_file(at: AtCampaign) -> Response:
    return exported(reading.export_letters, at.caller, at.campaign.id)


@router.get(CAMPAIGN + "/letters/new")
def new_letter(at: AtCampaign) -> Response:
    return at.render("letters/new.html", hidden=reading.writes_in_secret(at.caller, at.campaign.id))


@router.post(CAMPAIGN + "/letters")
def write_letter(at: AtCampaign) -> Response:
    if lacking := [name for name in ("domain_id", "to") if not at.text(name).isalnum()]:
        raise Mistakes(dict.fromkeys(lacking, "Choose a domain."))
    new = at.parse(writing.NewLetter)
    talk = writing.write_letter_from(at.caller, at.campaign.id, at.text("domain_id"), new)
    return at.done(sent(talk), to=f"{at.campaign_url}/letters/{talk.id}")


@router.post(CAMPAIGN + "/letters-read")
def mark_all_letters(at: AtCampaign) -> Response:
    reading.mark_all_letters(at.caller, at.campaign.id)
    return at.done("Every letter is marked as read.")


@router.get(ONE)
def show_conversation(at: AtCampaign, conversation_id: PathId) -> Response:
    talk = reading.get_conversation(at.caller, at.campaign.id, conversation_id)
    return at.render("letters/conversation.html", talk=talk, unknown=UNKNOWN_DOMAIN)


@router.post(ONE + "/read")
def mark_conversation(at: AtCampaign, conversation_id: PathId) -> Response:
    reading.mark_conversation(at.caller, at.campaign.id, conversation_id, at.parse(Reading))
    return at.done()


@router.post(ONE + "/reply")
def reply_to_letter(at: AtCampaign, conversation_id: PathId) -> Response:
    talk = writing.reply_to_letter(at.caller, at.campaign.id, conversation_id, at.parse(writing.LetterReply))
    return at.done(sent(talk))


@router.post(ONE + "/set-aside")
def set_letter_aside(at: AtCampaign, conversation_id: PathId) -> Response:
    writing.set_letter_aside(at.caller, at.campaign.id, conversation_id)
    return at.done(desk_words.LETTER_SET_ASIDE)
