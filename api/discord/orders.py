"""The month's order, with each focus's chances on its button."""

from dataclasses import replace
from typing import Annotated, Literal

from api.discord import levy
from api.discord.ready import declare, ready_button
from api.discord.toolkit import (
    At,
    Button,
    Option,
    Reply,
    Style,
    action,
    command,
    done,
    escaped,
    lines,
    opens,
    plain,
    small,
    warning,
    when,
)
from api.discord.toolkit.confirming import confirmed
from domains.rules.base.wording import money, percent
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.forecast.order_cards import Card
from domains.services.discord.shortcuts import Screen
from domains.services.domains.views import DomainBooks, own_books
from domains.services.orders import given, wording
from domains.services.orders.form import OrderForm, order_form, standing_order
from domains.services.orders.intake import place_order

Extra = Literal["taxation", "growth", "conscription", "prosperity"]
#: A phone may clip a button with more characters.
LONGEST_LABEL = 38


@command("order", "Give this month's order, or compare the focuses", domain=True)
def order(
    at: At,
    focus: Annotated[Focus | None, Option("Leave it out to see each one's chances")] = None,
    extra_focus: Annotated[Extra | None, Option("The focus that Funding pays for")] = None,
) -> Reply:
    if focus is None and extra_focus is None:
        return focuses(at)
    if focus is Focus.FUNDING and extra_focus is None:
        return funding(at)
    return give(at, Order(focus or Focus.FUNDING, Focus(extra_focus) if extra_focus else None))


@opens(Screen.ORDER)
def open_order(at: At) -> Reply:
    return replace(focuses(at), apart=True)


@action
def focuses(at: At, notice: str = "") -> Reply:
    books = own_books(at.caller, at.domain_id)
    if books.status != "active":
        return Reply(plain(wording.out_of_play(books)))
    form = order_form(at.caller, at.campaign, books.id)
    offered = [card for card in form.funded if card.legal]
    funded = wording.about_funding(offered[0].cost, books) if offered else form.funded[0].reason
    text = lines(
        done(notice),
        summary(at, form, books),
        due(at, form),
        *(warning(line.text) for line in form.changes),
        form.raises_levy and levy.summary(form),
        "\n" + lines(*(_line(card, books) for card in form.plain)),
        f"**Funding**: {plain(funded or '')}",
        f"-# {plain(wording.about_losing(books))}",
    )
    return Reply(text, _controls(at, form, books) if form.open else ())


def summary(at: At, form: OrderForm, books: DomainBooks) -> str:
    """The domain's figures, and what will be done this month."""
    figures = f"SIZ {books.siz} · Treasury {money(books.treasury)} · Troops {books.troops:,}"
    standing = form.order
    return lines(
        f"**{plain(books.name)}** · {figures}",
        f"**{plain(wording.heading(form, books, at.month))}**",
        f"-# Given by {plain(standing.given_by)}"
        if standing
        else escaped(wording.without_an_order(form, books, at.campaign)),
        standing and warning(standing.warning),
    )


def due(at: At, form: OrderForm | None = None) -> str:
    campaign = at.campaign
    halted = wording.no_deadline(campaign, form.time_left if form else None, bool(form and form.undo))
    return f"Due {when(campaign.deadline)}" if campaign.deadline and not halted else plain(halted)


def _line(card: Card, books: DomainBooks) -> str:
    if not card.legal:
        return f"**{card.focus.title()}**: {plain(card.reason or '')}"
    return f"**{card.focus.title()}**: {wording.about(card.focus, books)}\n{_chances(card)}"


def _chances(card: Card) -> str:
    figures = [*_gains(card), f"Unrest {percent(card.unrest_chance)}", f"Domain lost {_lost(card)}"]
    return small(" · ".join(figures))


def _gains(card: Card) -> list[str]:
    return [
        *[money(card.income - card.cost, True)] * (card.income > card.cost),
        *[f"+{card.troops:,} troops"] * bool(card.troops),
        *[f"{percent(card.growth_chance)} to grow"] * (Focus.GROWTH in (card.focus, card.extra_focus)),
    ]


def _lost(card: Card, *, margin: bool = True) -> str:
    if not card.chance_lost_margin:
        return percent(card.chance_lost)
    return f"{card.chance_lost:.1%}" + f" ±{100 * card.chance_lost_margin:.1f}" * margin


def _label(name: str, card: Card) -> str:
    """The text above has every figure. A risk is never left out to make room for a gain."""
    risks = [f"unrest {percent(card.unrest_chance)}"] * bool(card.unrest_chance)
    risks += [f"lost {_lost(card, margin=False)}"] * bool(card.chance_lost)
    wordings = [*_gains(card), *risks], risks, risks[-1:]
    labels = [" · ".join([name, *figures]) for figures in wordings]
    return next((each for each in labels if len(each) <= LONGEST_LABEL), name)


def _button(card: Card, form: OrderForm) -> Button:
    """It has a row to itself, so that a phone shows its chances."""
    wanted = Order(card.focus, card.extra_focus)
    chosen = str(wanted) == str(form.shown)
    return Button(
        _label(wanted.work.title(), card),
        give,
        {"wanted": wanted},
        {"order": form.shown} | ({"funding_price": card.cost} if card.extra_focus else {}),
        Style.GOOD if chosen else Style.PLAIN,
        disabled=chosen or not card.legal,
        new_row=True,
    )


def _controls(at: At, form: OrderForm, books: DomainBooks) -> list[Button]:
    buttons = []
    if not books.besieged:
        style = Style.GOOD if form.order and form.order.extra_focus else Style.PLAIN
        barred = not any(card.legal for card in form.funded)
        buttons += [_button(card, form) for card in form.plain]
        buttons.append(Button("Funding…", funding, style=style, disabled=barred, new_row=True))
    buttons += [Button("Name and arm the levy", levy.show, style=Style.MAIN)] * form.raises_levy
    if not at.gm:
        buttons.append(ready_button(form.ready, bool(form.order), ready_here))
    if form.order:
        question = wording.withdrawal_question(form.order) if form.order.levy else ""
        button = Button("Withdraw the order", withdraw, shown={"order": form.shown})
        buttons.append(confirmed(question, button, focuses))
    return buttons


def _funded_line(card: Card) -> str:
    told = f"**{Order(card.focus, card.extra_focus)}**: {plain(wording.funded(card))}"
    return lines(told, card.legal and _chances(card))


@action
def funding(at: At) -> Reply:
    books, form = own_books(at.caller, at.domain_id), order_form(at.caller, at.campaign, at.domain_id)
    price = max(card.cost for card in form.funded)
    cards = sorted(form.funded, key=lambda card: card.gains_nothing)
    text = lines(
        f"**{plain(books.name)}** · Treasury {money(books.treasury)}",
        any(card.legal for card in cards) and plain(wording.about_funding(price, books)),
        *map(_funded_line, cards),
    )
    buttons = [_button(card, form) for card in cards if form.open]
    return Reply(text, [*buttons, Button("Back", focuses, new_row=True)])


@action
def give(at: At, wanted: Order, sure: bool = False) -> Reply:
    standing = standing_order(at.caller, at.domain_id, at.month)
    if standing and not sure and (question := wording.levy_question(standing)):
        shown = {"order": standing.order, **at.shown}
        yes = Button(f"Order {wanted}", give, {"wanted": wanted, "sure": True}, shown, Style.DANGER)
        return Reply(plain(question), [yes, Button("Back", focuses)])
    place_order(at.caller, at.domain_id, at.month, wanted)
    return focuses(at, wording.given(at.month, wanted))


@action
def withdraw(at: At) -> Reply:
    given.withdraw_order(at.caller, at.domain_id, at.month)
    return focuses(at, wording.WITHDRAWN)


@action
def ready_here(at: At, ready: bool) -> Reply:
    return focuses(at, declare(at, ready))
