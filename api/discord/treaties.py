"""Proposing, reading and answering treaties."""

from typing import Annotated, Literal

from api.discord.letters import known_domains
from api.discord.toolkit import (
    At,
    Button,
    Choice,
    Field,
    Form,
    Menu,
    Option,
    Reply,
    Style,
    action,
    bold,
    command,
    done,
    escaped,
    lines,
    opens,
    paged,
    plain,
    small,
    through_list,
    warning,
)
from api.discord.toolkit.layout import MOST_CHOICES
from domains.services.discord import wording as bot_words
from domains.services.discord.shortcuts import Screen
from domains.services.treaties import dealing, reading, wording
from domains.services.treaties.form import Bond, TermsForm
from domains.services.treaties.views import TreatyView


@command("treaties", "Read your treaties, and answer a proposal")
def treaties(at: At, page: int | None = None) -> Reply:
    asked = reading.TreatyFilter(limit=MOST_CHOICES, cursor=(page or 0) * MOST_CHOICES)
    found = reading.list_treaties(at.caller, at.campaign.id, asked)
    choices = [Choice(it.id, it.text, it.standing) for it in found.items]
    turns = through_list(Button("", treaties, lasting=True), page or 0, found.next_cursor is not None)
    text = lines(
        bold("Treaties"), not choices and bot_words.NONE_LISTED, small(bot_words.TO_PROPOSE_A_TREATY)
    )
    return Reply(text, [Menu("Read a treaty", pick, choices, lasting=True), *turns], apart=page is None)


@command("treaty", "Propose a treaty to another domain", domain=True)
def propose(
    at: At,
    to: Annotated[str, Option("The other domain", known_domains)],
    bond: Annotated[Bond, Option("What you are to be: at peace, their ally, their liege or their vassal")],
    payer: Annotated[Literal["nobody", "we", "they"], Option("Who pays a tribute")] = "nobody",
    amount: Annotated[int | None, Option("The tribute in shillings, at each close", least=1)] = None,
    percent: Annotated[int | None, Option("Or the tribute in % of a month's tax", least=1, most=100)] = None,
    months: Annotated[
        int | None, Option("Leave it out for one that lasts until it is broken", least=1)
    ] = None,
    secret: Annotated[bool, Option("Only the rulers of the two and the GMs know of it")] = False,
    promise: Annotated[str, Option("Whatever else is promised. No rule enforces it")] = "",
) -> Reply:
    form = TermsForm(
        bond=bond, payer=payer, amount=amount, percent=percent, months=months, secret=secret, wording=promise
    )
    form.require_payer()
    proposal = dealing.Proposal(**{"with": at.domain_called(to)}, **dict(form.draft()))
    sent = dealing.propose_treaty(at.caller, at.domain_id, proposal)
    return _shown(sent, 0).after(done(wording.sent(sent)))


@action
def pick(at: At) -> Reply:
    return read(at, at.chosen[0])


@opens(Screen.TREATY, "treaty_id")
def read(at: At, treaty_id: str, page: int | None = None) -> Reply:
    return _shown(reading.get_treaty(at.caller, at.campaign.id, treaty_id), page)


def _shown(it: TreatyView, page: int | None) -> Reply:
    text = lines(
        bold(it.text),
        plain(it.standing),
        *(f"- {plain(term)}" for term in wording.terms(it)),
        warning(wording.replacing(it)),
        it.wording and f"\n{escaped(it.wording)}",
    )
    args, buttons = {"treaty_id": it.id}, []
    if it.status == "proposed" and it.addressee.yours:
        reason = Field("reason", "A reason, which the other side reads", long=True, required=False)
        decline = Form("Decline the proposal", answer, [reason], {**args, "agree": False})
        buttons += [
            Button("Accept", answer, {**args, "agree": True}, style=Style.GOOD, domain_id=it.addressee.id),
            Button("Decline", decline, domain_id=it.addressee.id),
        ]
    if it.status == "proposed" and it.proposer.yours:
        buttons.append(Button("Withdraw the proposal", withdraw, args, domain_id=it.proposer.id))
    return paged(text, page, Button("", read, args, lasting=True), buttons)


@action
def answer(at: At, treaty_id: str, agree: bool, reason: str = "") -> Reply:
    said = dealing.TreatyAnswer(agree=agree, reason=reason)
    after = dealing.answer_treaty(at.caller, at.domain_id, treaty_id, said)
    return _shown(after, 0).after(done(wording.answered(after, agree)))


@action
def withdraw(at: At, treaty_id: str) -> Reply:
    return _shown(dealing.withdraw_treaty(at.caller, at.domain_id, treaty_id), 0).after(
        done(wording.WITHDRAWN)
    )
