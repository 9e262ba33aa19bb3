"""Answering a petition, asking back, and founding the hold that one asks for."""

from collections.abc import Iterator

from api.discord.desk.cards import (
    SIMPLE_OUTCOMES,
    Card,
    bullets,
    card,
    figure,
    quoted,
    simple_outcomes,
    told,
    words,
)
from api.discord.desk.listing import open_item, settled
from api.discord.toolkit import At, Button, Field, Form, Reply, Style, action, done, plain
from domains.rules.base import limits
from domains.rules.base.wording import plural
from domains.rules.realm.petitions import MessageKind
from domains.rules.realm.rulebook import MAX_SIZ
from domains.services.desk import wording
from domains.services.desk.items import DeskItem
from domains.services.discord import wording as bot_words
from domains.services.petitions import answering
from domains.services.petitions import wording as petition_words
from domains.services.petitions.reading import get_petition
from domains.services.petitions.views import Hold, Petition
from domains.services.sites import holds
from domains.services.spreadsheets.numbers import shillings, whole_number

LATEST = 3


@card("petition")
def _petition(at: At, item: DeskItem) -> Card:
    petition = get_petition(at.caller, at.campaign.id, item.subject_id)
    anothers = petition.claimer_id not in (None, at.seat.member_id)
    which = {"petition_id": petition.id, "take_over": anothers}
    shown = {"length": petition.length, "claimer_id": petition.claimer_id}
    last = petition.messages[-1]
    text = words("text", "Your words", value=last.text if last.kind is MessageKind.ANSWER else "")
    month = figure("month", "At the close of month", bot_words.month_of_an_answer(at.month))
    outcomes = SIMPLE_OUTCOMES if petition.befalls else ()
    lines = [
        *_thread(petition),
        plain(wording.claimed_by_another(petition)) * anothers,
        plain(wording.petitioner_fallen(petition)) * petition.fallen,
    ]
    in_full = Form(f"Answer {petition.writer}", answer, [text, *outcomes, month], which, shown)
    asking = Form(f"Ask {petition.writer}", ask_back, [words("text", "Your question")], which, shown)
    controls = [Button("Answer", in_full, style=Style.MAIN), Button("Ask back", asking)]
    if petition.hold and not petition.writer_left:
        prospect = holds.hold_prospect(at.caller, at.campaign.id, petition.id)
        lines += told(*prospect.remarks, prospect.obstacle)
        founding = Form("Found the hold", found, _hold_fields(petition.hold, prospect.siz), which, shown)
        controls.insert(0, Button("Found it", founding, style=Style.GOOD))
    if petition.claimer_id == at.seat.member_id:
        controls.append(Button("Release", release, {"petition_id": petition.id}))
    elif answering.claims_matter(at.caller, at.campaign.id):
        controls.append(Button("Take over" if anothers else "Claim", claim, which, shown))
    return Card(lines, controls)


def _thread(petition: Petition) -> Iterator[str]:
    first, *rest = petition.messages
    for each in (first, *rest[-LATEST:]):
        void = petition_words.void(each)
        yield f"**{plain(each.author)}**{petition_words.deed(each)}{void and f' ({void})'}"
        yield quoted(each.text)
        yield from bullets(each.lines)
        if each is first and (skipped := rest[:-LATEST]):
            yield f"-# {plural(len(skipped), 'more message')}"


def _hold_fields(hold: Hold, siz: int) -> list[Field]:
    return [
        Field("name", "Name", value=hold.name, most=limits.NAME_LENGTH),
        figure("hex", "Hex", value=hold.hex),
        figure("siz", "SIZ", value=siz),
        figure("treasury", "Treasury", value=0),
        words("text", "Your words", required=False),
    ]


@action
def answer(
    at: At, petition_id: str, take_over: bool, text: str = "", month: int | None = None, **figures: str
) -> Reply:
    asked = answering.Answer(text=text, outcomes=simple_outcomes(**figures), month=month, take_over=take_over)
    petition = answering.answer_petition(at.caller, at.campaign.id, petition_id, asked)
    return settled(at, wording.petition_answered(petition))


@action
def ask_back(at: At, petition_id: str, take_over: bool, text: str = "") -> Reply:
    question = answering.Question(text=text, take_over=take_over)
    return settled(
        at, wording.asked_back(answering.ask_back(at.caller, at.campaign.id, petition_id, question))
    )


@action
def found(
    at: At, petition_id: str, take_over: bool, siz: str = "", treasury: str = "0", **typed: str
) -> Reply:
    figures = {
        "siz": whole_number(siz, 1, MAX_SIZ) if siz else holds.HOLD_SIZ,
        "treasury": shillings(treasury),
    }
    yes = holds.Founding.model_validate({"take_over": take_over, **figures, **typed})
    return settled(
        at, wording.hold_founded(holds.found_hold(at.caller, at.campaign.id, petition_id, yes).petition)
    )


@action
def claim(at: At, petition_id: str, take_over: bool) -> Reply:
    answering.claim_petition(at.caller, at.campaign.id, petition_id, answering.Claim(take_over=take_over))
    return open_item(at, f"petition-{petition_id}").after(done(wording.PETITION_CLAIMED))


@action
def release(at: At, petition_id: str) -> Reply:
    answering.release_petition(at.caller, at.campaign.id, petition_id)
    return settled(at, wording.PETITION_RELEASED)
