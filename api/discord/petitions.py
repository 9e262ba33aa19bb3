"""Writing a petition, also for a hold, and following its thread."""

from typing import Annotated

from api.discord.letters import Long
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
from domains.rules.base.wording import excerpt
from domains.services.core.read_marks import Reading
from domains.services.discord import wording as bot_words
from domains.services.discord.shortcuts import Screen
from domains.services.petitions import asking, reading, wording
from domains.services.petitions.views import Message, Petition
from domains.services.sites.holds import HoldPetition, petition_for_hold


@command("petition", "Ask the GMs for anything that is on no form", domain=True)
def petition(
    at: At,
    personal: Annotated[bool, Option("For no domain, so that only you and the GMs read it")] = False,
    long: Long = False,
) -> Form:
    alone = personal or not (at.named_domain or at.campaign.you.domain_ids)
    args = {"domain_id": None if alone else at.domain_id}
    fields = boxes("What do you ask?", long, wording.WHAT_FOR)
    return Form("A petition to the GMs", send, fields, args, lasting=True)


@action
def send(at: At, domain_id: str | None, **parts: str) -> Reply:
    new = asking.NewPetition(domain_id=domain_id, text=joined(parts))
    told = f"{wording.SENT} {wording.readers(domain_id is not None)}"
    return _written(at, asking.write_petition(at.caller, at.campaign.id, new), told)


@command("hold", "Petition to found a hold in a hex that you have explored")
def hold(
    at: At,
    name: Annotated[str, Option("What it is to be called", most=NAME_LENGTH)],
    hex: Annotated[str, Option("Such as 0305")],
    text: Annotated[str, Option("Anything that the GMs should know")] = "",
) -> Reply:
    asked = HoldPetition(name=name, hex=hex, text=text)
    return _written(at, petition_for_hold(at.caller, at.campaign.id, asked), wording.HOLD_SENT)


@command("petitions", "Read your petitions and their answers")
def petitions(at: At, page: int | None = None) -> Reply:
    asked = reading.PetitionFilter(limit=MOST_CHOICES, cursor=(page or 0) * MOST_CHOICES)
    found = reading.list_petitions(at.caller, at.campaign.id, asked)
    choices = [
        Choice(it.id, "New: " * it.unread + excerpt(it.text), wording.stage(it, at.gm)) for it in found.items
    ]
    turns = through_list(Button("", petitions, lasting=True), page or 0, found.next_cursor is not None)
    text = lines(
        bold("Petitions"), not choices and bot_words.NONE_LISTED, small(bot_words.TO_WRITE_A_PETITION)
    )
    return Reply(text, [Menu("Read a petition", pick, choices, lasting=True), *turns], apart=page is None)


@action
def pick(at: At) -> Reply:
    return read(at, at.chosen[0])


@opens(Screen.PETITION, "petition_id")
def read(at: At, petition_id: str, page: int | None = None) -> Reply:
    it = reading.get_petition(at.caller, at.campaign.id, petition_id)
    if it.unread and page is None and not at.campaign.archived:
        reading.mark_petition(at.caller, at.campaign.id, it.id, Reading(place=it.length))
    return _thread(at, it, page)


def _thread(at: At, it: Petition, page: int | None) -> Reply:
    args, buttons, own = {"petition_id": it.id}, [], it.writer_id == at.campaign.you.id
    if it.status == "open" and (own or not at.gm):
        buttons += [
            Button(label, Form(label, reply, boxes("Your words", long), args), style=style, lasting=True)
            for label, long, style in (("Reply", False, Style.MAIN), ("Long reply", True, Style.PLAIN))
        ]
        buttons += [Button("Withdraw the petition", withdraw, args, lasting=True)] * own
    head = f"{bold(f'Petition for {it.domain}' if it.domain else 'Petition')} · {wording.stage(it, at.gm)}"
    first = next((place for place, each in enumerate(it.messages) if each.unread), len(it.messages) - 1)
    turn = Button("", read, args, lasting=True)
    return threaded(head, list(map(_message, it.messages)), first, page, turn, buttons)


def _message(it: Message) -> str:
    notes = filter(None, [it.month_name, wording.void(it)])
    head = f"{bold(it.author)}{wording.deed(it)} · {plain(' · '.join(notes))}"
    return lines(head, escaped(it.text), *(f"- {escaped(line)}" for line in it.lines))


@action
def reply(at: At, petition_id: str, **parts: str) -> Reply:
    plea = asking.Plea(text=joined(parts))
    return _written(
        at, asking.reply_in_petition(at.caller, at.campaign.id, petition_id, plea), wording.REPLIED
    )


@action
def withdraw(at: At, petition_id: str) -> Reply:
    return _written(at, asking.withdraw_petition(at.caller, at.campaign.id, petition_id), wording.WITHDRAWN)


def _written(at: At, it: Petition, notice: str) -> Reply:
    return _thread(at, it, None).after(done(notice))
