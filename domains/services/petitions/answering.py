"""A GM claims a petition, asks back, answers it, or takes back an answer that has not arrived."""

from pydantic_core import to_json

from domains.rules.base.fields import Reason
from domains.rules.base.refusal import Illegal
from domains.rules.realm import petitions
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording import petitions as words
from domains.rules.realm.outcomes.vocabulary import OUTCOMES, Outcomes
from domains.rules.realm.petitions import MessageKind, PetitionStage
from domains.services.core.problems import Conflict
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.journal.reading import MonthNumber
from domains.services.notices.waiting import tell_rulers
from domains.services.outcomes.applying import apply_now, for_rulers
from domains.services.outcomes.dating import cancel_dated, date_outcomes, require_to_come
from domains.services.outcomes.preview import foresee
from domains.services.petitions.threads import add_message, find_open
from domains.services.petitions.views import Petition, find_petition
from domains.storage.queries.matching import count_matching
from domains.storage.queries.petitions import deliver_answers, settle_status, with_cells
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.petitions import PetitionMessageRow, PetitionRow


class Claim(Request):
    take_over: bool = False
    """Go ahead though another GM has claimed the petition."""


class Question(Claim):
    text: Reason


class Answer(Question):
    outcomes: Outcomes = ()
    """At once, money is a price that the treasury must cover. At a close, it takes what there is."""
    month: MonthNumber | None = None
    """The words and the outcomes reach the player at the close of this month, and not now."""


@campaign_query(Who.GM)
def claims_matter(seat: Seat) -> bool:
    """A GM who is alone has nobody to tell."""
    return count_matching(seat.db, MemberRow, campaign_id=seat.campaign.id, gm=True, removed=False) > 1


@campaign_command(Who.GM)
def claim_petition(seat: Seat, petition_id: str, claim: Claim) -> Petition:
    _claim(seat, find_open(seat, petition_id), claim)
    return find_petition(seat, petition_id)


@campaign_command(Who.GM)
def release_petition(seat: Seat, petition_id: str) -> Petition:
    petition = find_open(seat, petition_id)
    if petition.claimer_id not in (None, seat.member.id):
        raise Conflict(
            f"{petition.claimer} has claimed this petition. You can take it over, but not release it."
        )
    _hand_to(seat, petition, None)
    return find_petition(seat, petition_id)


@campaign_command(Who.GM)
def ask_back(seat: Seat, petition_id: str, question: Question) -> Petition:
    petition = find_open(seat, petition_id)
    _require_as_shown(seat, petition)
    _claim(seat, petition, question)
    petitions.require_room(petition.length)
    tell_rulers(seat, petition.domain_id, petition.writer_id)
    return add_message(seat, petition.id, MessageKind.QUESTION, question.text)


def answer_as_gm(seat: Seat, petition_id: str, answer: Answer) -> Petition:
    petition = find_open(seat, petition_id)
    _require_as_shown(seat, petition)
    _claim(seat, petition, answer)
    if answer.month:
        require_to_come(seat, answer.month)
    else:
        tell_rulers(seat, petition.domain_id, petition.writer_id)
    dated_id, lines = _set_going(seat, petition, answer) if answer.outcomes else (None, [])
    return add_message(
        seat,
        petition.id,
        MessageKind.ANSWER,
        answer.text,
        seq=_record(seat, petition, words.answered(petition.writer, answer.month)),
        arrives=answer.month or seat.campaign.month,
        dated=answer.month is not None,
        dated_id=dated_id,
        body=OUTCOMES.dump_json(answer.outcomes).decode(),
        lines=to_json(lines).decode(),
    )


answer_petition = campaign_command(Who.GM)(answer_as_gm)


def _set_going(seat: Seat, petition: Petition, answer: Answer) -> tuple[str | None, list[str]]:
    """The id of the outcomes if they are dated, and what they did or are foreseen to do."""
    domain_id, outcomes = petition.befalls, answer.outcomes
    try:
        if answer.month is None:
            return None, apply_now(seat, domain_id, outcomes, price=True).lines
        dated_id = date_outcomes(seat, domain_id, answer.month, outcomes)
    except Illegal as refusal:
        if not petition.fallen:
            raise
        raise Illegal(f"{petition.domain} is no longer in the hands that petitioned. {refusal}") from None
    return dated_id, [each.text for each in foresee(seat, domain_id, outcomes, month=answer.month).lines]


def deliver(seat: Seat, clerk: Clerk) -> None:
    """At a close, what its answers did takes the place of what was foreseen."""
    lines = {key: to_json(for_rulers(events)).decode() for key, events in clerk.answered.items()}
    deliver_answers(seat.db, seat.campaign, lines)


@campaign_command(Who.GM)
def take_back_answer(seat: Seat, petition_id: str) -> Petition:
    """The petition is open again. The player never reads the words, and the GMs keep them."""
    petition = find_petition(seat, petition_id)
    if petition.answer is None:
        raise Conflict("This petition has no answer to take back.")
    if petition.stage is not PetitionStage.ON_ITS_WAY:
        raise Conflict("This answer has reached the player, so only an undo can take it back.")
    _require_as_shown(seat, petition)
    answer = seat.db.get_one(PetitionMessageRow, (petition.id, petition.answer.place))
    if answer.dated_id:
        cancel_dated(seat, answer.dated_id)
    answer.taken_back = _record(seat, petition, words.answer_taken_back(petition.writer))
    settle_status(seat.db, with_cells(id=petition.id))
    _hand_to(seat, petition, seat.member.id)
    return find_petition(seat, petition_id)


def _record(seat: Seat, petition: Petition, told: Told) -> int:
    """The number of its line in the journal."""
    seat.clerk.note(seat.domain(petition.domain_id) if petition.domain_id else None, told)
    seat.write_journal()
    return seat.campaign.last_seq


def _require_as_shown(seat: Seat, petition: Petition) -> None:
    told = f"{petition.messages[-1].author} has written in this petition since you read it. {AGAIN}"
    seat.shown.require("length", petition.length, told)


def _claim(seat: Seat, petition: Petition, claim: Claim) -> None:
    another = petition.claimer_id not in (None, seat.member.id)
    knowingly = not seat.shown.differs("claimer_id", petition.claimer_id) and claim.take_over
    if another and not knowingly:
        raise Conflict(f"{petition.claimer} has claimed this petition. To go ahead, take it over.")
    _hand_to(seat, petition, seat.member.id)


def _hand_to(seat: Seat, petition: Petition, gm_id: str | None) -> None:
    seat.db.get_one(PetitionRow, petition.id).claimer_id = gm_id
    seat.db.flush()
