"""Reading and answering a dilemma."""

from api.discord.toolkit import (
    At,
    Button,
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
    warning,
)
from domains.rules.base.wording import excerpt, money
from domains.services.dilemmas import answering, wording
from domains.services.dilemmas.views import DilemmaView, OptionView, dilemmas_of
from domains.services.discord.shortcuts import Screen


@command("dilemma", "Read and answer your dilemmas", domain=True)
@opens(Screen.DILEMMA, "dilemma_id")
def dilemma(at: At, dilemma_id: str | None = None, page: int | None = None) -> Reply:
    found = sorted(dilemmas_of(at.caller, at.domain_id).items, key=lambda it: it.answer is not None)
    it = next((each for each in found if dilemma_id in (None, each.id)), None)
    if it is None:
        return Reply(plain(wording.SETTLED if dilemma_id else wording.NONE), apart=True)
    changeable = at.campaign.takes_orders
    standing = wording.standing(it, changeable)
    text = lines(
        f"{bold(it.title)} · {plain(it.domain)}",
        done(standing) if it.answer else "",
        it.answer and warning(it.warning),
        escaped(it.text),
        *(_option(it, option) for option in it.options),
        not it.answer and f"\n{plain(standing)}",
    )
    others = [
        Button(f"Also: {each.title}", dilemma, {"dilemma_id": each.id, "page": 0}, new_row=True)
        for each in found
        if each is not it
    ]
    turn = Button("", dilemma, {"dilemma_id": it.id})
    return paged(text, page, turn, [*(_answers(it) if changeable else ()), *others])


def _option(it: DilemmaView, option: OptionView) -> str:
    results = (f"{'  ' * line.depth}- {escaped(line.text)}" for line in option.result)
    return lines(
        f"\n{bold(option.label)} · {wording.price(option)}{' · Default' * option.default}",
        lines(*results) or wording.no_result(option),
        not option.affordable and warning(wording.shortfall(it, option)),
    )


def _answers(it: DilemmaView) -> list[Button]:
    buttons = [
        Button(
            excerpt(option.label, 50) + f" · {money(option.price)}" * bool(option.price),
            answer,
            {"dilemma_id": it.id, "option": option.number},
            {"label": option.label, "price": option.price, "answer": it.answer},
            Style.GOOD if option.number == it.answer else Style.PLAIN if it.answer else Style.MAIN,
            disabled=option.number == it.answer,
            new_row=option.number == 1,
        )
        for option in it.options
    ]
    back = Button("Withdraw the answer", withdraw, {"dilemma_id": it.id}, {"answer": it.answer}, new_row=True)
    return buttons + [back] * bool(it.answer)


@action
def answer(at: At, dilemma_id: str, option: int) -> Reply:
    answering.answer_dilemma(at.caller, at.domain_id, dilemma_id, answering.Choice(option=option))
    return dilemma(at, dilemma_id, 0)


@action
def withdraw(at: At, dilemma_id: str) -> Reply:
    answering.withdraw_answer(at.caller, at.domain_id, dilemma_id)
    return dilemma(at, dilemma_id, 0).after(done(wording.WITHDRAWN))
