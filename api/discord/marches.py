"""A domain's marches: calling one off, and answering aid or an ally who would join."""

from dataclasses import replace

from api.discord.toolkit import (
    At,
    Button,
    Choice,
    Menu,
    Reply,
    Style,
    action,
    bold,
    command,
    done,
    escaped,
    lines,
    paged,
    plain,
    small,
    warning,
    window,
)
from api.discord.toolkit.confirming import confirmed
from domains.rules.realm.marches.state import MarchStage
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Paging
from domains.services.discord import wording as bot_words
from domains.services.marches import orders, wording
from domains.services.marches.requests import MarchAnswer
from domains.services.marches.views import MarchView, list_marches

MOST_LISTED = 5


def known(at: At) -> list[MarchView]:
    return list_marches(at.caller, at.domain_id, Paging(limit=1000)).items


def asks_you(march: MarchView) -> bool:
    return not march.yours and march.awaits in ("ruler", "leader")


@command("marches", "See your marches, call one off, or answer an offer of aid", domain=True)
def marches(at: At, page: int = 0) -> Reply:
    listed, turns = window(known(at), page, Button("", marches))
    choices = [Choice(it.id, wording.errand(it), wording.standing(it)) for it in listed]
    told = (f"- {plain(it.label)} {plain(it.description)}." for it in choices[:MOST_LISTED])
    text = lines(
        bold("Marches"), not choices and bot_words.NONE_LISTED, *told, small(bot_words.TO_ORDER_A_MARCH)
    )
    return Reply(text, [Menu("Open a march", pick, choices), *turns])


@action
def pick(at: At) -> Reply:
    return read(at, at.chosen[0], 0)


@action
def read(at: At, march_id: str, page: int | None = None) -> Reply:
    for march in known(at):
        if march.id == march_id:
            return card(at, march, page)
    raise NotFound(wording.NO_SUCH_MARCH)


def card(at: At, it: MarchView, page: int | None = 0) -> Reply:
    text = lines(
        bold(wording.errand(it)),
        plain(f"{wording.standing(it)}. {wording.journey(it)}"),
        escaped(wording.column(it)),
        it.hex and f"In hex {it.hex}.",
        plain(wording.siege_order(it)),
        it.allied and lines(escaped(wording.together(it.allied)), small(it.allied.text)),
        *map(warning, it.remarks),
    )
    buttons = _buttons(it) if at.campaign.takes_orders and not it.battle_id else []
    return paged(
        text, page, Button("", read, {"march_id": it.id}), [*buttons, Button("All marches", marches)]
    )


def _buttons(it: MarchView) -> list[Button]:
    args, shown = {"march_id": it.id}, {"awaits_answer": it.awaits is not None}
    if it.stage is MarchStage.RETURNING:
        return []
    if it.yours:
        parting = Button(wording.parting(it), call_off, args)
        return [confirmed(wording.parting_question(it), parting, read, **args, page=0)]
    no = Button("Decline", answer, {**args, "agree": False}, shown)
    if asks_you(it):
        label = "Accept the aid" if it.awaits == "ruler" else "Let them join"
        return [Button(label, answer, {**args, "agree": True}, shown, Style.GOOD), no]
    if (it.allied and it.allied.yours_to_answer) or (it.stage is MarchStage.ORDERED and not it.allied):
        return [confirmed(wording.SEND_AWAY, replace(no, label="Send away"), read, **args, page=0)]
    return []


@action
def call_off(at: At, march_id: str) -> Reply:
    orders.call_off_march(at.caller, at.domain_id, march_id)
    return marches(at).after(done(wording.CALLED_OFF))


@action
def answer(at: At, march_id: str, agree: bool) -> Reply:
    orders.answer_march(at.caller, at.domain_id, march_id, MarchAnswer(agree=agree))
    return marches(at).after(done(wording.answered(agree)))
