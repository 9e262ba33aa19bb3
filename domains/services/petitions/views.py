"""A petition as one member may know it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from pydantic_core import from_json

from domains.rules.realm import petitions
from domains.rules.realm.outcomes.vocabulary import OUTCOMES, Outcomes
from domains.rules.realm.petitions import MessageKind, PetitionStage, PetitionStatus
from domains.services.core.problems import NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.storage.queries import petitions as stored
from domains.storage.queries.lines import Found, Where


class Message(View):
    place: int
    """It rises along the thread, from 1."""
    kind: MessageKind
    author: str
    text: str
    month: int
    month_name: str
    at: datetime
    unread: bool
    arrives: int | None
    """For an answer, the month in whose report it stands."""
    dated: bool
    """The answer was for that month's close, and not for at once."""
    outcomes: Outcomes
    """Only GMs are shown them."""
    lines: list[str]
    """What the outcomes did."""
    foreseen: bool
    """The answer has never arrived, so its lines are a forecast. Only GMs are shown them."""
    undone: bool
    taken_back: bool


class Hold(View):
    name: str
    hex: str


class Petition(View):
    id: str
    status: PetitionStatus
    """A withdrawn petition is `answered` too, and so is one whose answer is on its way."""
    stage: PetitionStage
    headline: str
    text: str
    """That of the first message."""
    writer_id: str
    writer: str
    writer_left: bool
    """They are no longer in the campaign."""
    domain_id: str | None
    """Null if it is for no domain, or for one that you can no longer see."""
    domain: str | None
    fallen: bool
    """The domain has changed hands since, so no outcome of an answer can befall it."""
    hold: Hold | None
    """The hold that it asks to found, if it does."""
    claimer_id: str | None
    """The GM who has claimed it."""
    claimer: str | None
    arrives: int | None
    """The month of the answer, even while that is on its way."""
    answer: Message | None
    """The one that stands, once you may read it."""
    length: int
    """The place of the latest message."""
    at: datetime
    """When that was written."""
    unread: bool
    messages: list[Message]

    @property
    def befalls(self) -> str | None:
        """The domain for an answer's outcomes."""
        return None if self.fallen else self.domain_id

    def recent(self, month: int) -> bool:
        """That it has no answer from before last month."""
        return self.arrives is None or self.arrives >= month - 1


class Answered(View):
    petition_id: str
    heading: str
    text: str


def read_petitions(
    seat: Seat, *where: Where, offset: int = 0, limit: int | None = None, brief: bool = False
) -> list[Petition]:
    """The latest first. With ``brief``, each text is only its beginning."""
    heads = stored.load_petitions(seat.db, seat.sight, *where, offset=offset, limit=limit)
    threads = defaultdict[str, list[Found]](list)
    if heads:
        for each in stored.load_messages(seat.db, seat.sight, {head.id for head in heads}, brief=brief):
            threads[each.petition_id].append(each)
    # An archive that was edited by hand may lack a petition's first message.
    whole = (head for head in heads if any(each.place == 1 for each in threads[head.id]))
    return [_petition(seat, head, threads[head.id]) for head in whole]


def find_petition(seat: Seat, petition_id: str) -> Petition:
    if found := read_petitions(seat, stored.with_cells(id=petition_id)):
        return found[0]
    raise NotFound("There is no such petition.")


def answers_of_month(seat: Seat, domain_id: str, month: int) -> list[Answered]:
    """For a report, the oldest first."""
    which = stored.with_cells(domain_id=domain_id), stored.answered_for(seat.campaign.id, month, month)
    return [
        Answered(
            petition_id=each.id,
            heading=petitions.heading_of_answer(each.answer.author, each.writer, each.text),
            text=each.answer.text,
        )
        for each in reversed(read_petitions(seat, *which))
        if each.answer and each.stage is PetitionStage.ANSWERED
    ]


def _petition(seat: Seat, head: Found, thread: Sequence[Found]) -> Petition:
    messages = [_message(seat, head, each) for each in thread if each.readable]
    standing = next((each for each in thread if each.stands), None)
    stage, arrives = _stage(seat, head, standing, messages[-1]), standing.arrives if standing else None
    writer = None if head.writer_id == seat.member.id and not seat.member.gm else head.writer
    return Petition.copied_from(
        head,
        stage=stage,
        headline=petitions.headline(stage, writer, head.domain, messages[0].text, arrives),
        text=messages[0].text,
        fallen=bool(head.domain and not head.reigns),
        hold=Hold(name=head.hold, hex=head.hold_hex) if head.hold else None,
        arrives=arrives,
        answer=next((each for each in messages if standing and each.place == standing.place), None),
        length=messages[-1].place,
        at=messages[-1].at,
        messages=messages,
    )


def _stage(seat: Seat, head: Found, standing: Found | None, latest: Message) -> PetitionStage:
    if standing:
        return (
            PetitionStage.ON_ITS_WAY
            if standing.dated and standing.arrives >= seat.campaign.month
            else PetitionStage.ANSWERED
        )
    if head.status != PetitionStatus.OPEN:
        return PetitionStage.WITHDRAWN
    return PetitionStage.ASKED_BACK if latest.kind is MessageKind.QUESTION else PetitionStage.WITH_THE_GMS


def _message(seat: Seat, head: Found, found: Found) -> Message:
    return Message.copied_from(
        found,
        month_name=seat.rules.calendar.name_of(found.month),
        unread=bool(head.unread) and found.place > head.read,
        outcomes=OUTCOMES.validate_json(found.body) if seat.member.gm else (),
        lines=from_json(found.lines),
    )
