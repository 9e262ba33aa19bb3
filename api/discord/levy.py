"""Naming and arming a levy. Each change gives the order anew, so nothing is left unsaved."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from api.discord import orders
from api.discord.army import kit_choices
from api.discord.toolkit import (
    At,
    Button,
    Choice,
    Field,
    Form,
    Menu,
    Reply,
    Style,
    action,
    bold,
    lines,
    plain,
    small,
    ticked,
    ticks,
    warning,
    window,
)
from domains.rules.base.limits import NAME_LENGTH
from domains.rules.realm.economy.orders import Muster, Order
from domains.services.orders import wording
from domains.services.orders.form import OrderForm
from domains.services.orders.intake import place_order
from domains.services.orders.levy import Levy, get_levy

_ORDER = TypeAdapter(Order)
MOST_LISTED = 5


def summary(form: OrderForm) -> str:
    named = form.shown.levy if form.shown else ()
    if not named:
        return plain(wording.whole_levy(form.levy_limits))
    return lines(*map(_line, named[:MOST_LISTED]), "…" * (len(named) > MOST_LISTED))


def _line(unit: Muster) -> str:
    return f"• {bold(unit.name)}: {plain(wording.muster(unit))}"


def _figures(levy: Levy) -> str:
    return lines(plain(wording.levy_figures(levy)), warning(levy.warning))


@action
def show(at: At, page: int = 0) -> Reply:
    levy = get_levy(at.caller, at.domain_id)
    shown, args = _shown(levy), {"order": levy.order}
    units, turns = window(list(enumerate(levy.order.levy)), page, Button("", show))
    choices = [Choice(str(place), it.name, wording.muster(it)) for place, it in units]
    buttons = [
        Button(f"Add {it.tier}s", _form(it, args | {"place": len(levy.order.levy), "unit": it}, shown))
        for it in levy.left_over
    ]
    if levy.given.levy:
        unarmed = {"wanted": replace(levy.order, levy=())}
        buttons.append(Button("Raise the whole levy, unarmed", orders.give, unarmed, shown))
    listed = [_line(it) for _, it in units[:MOST_LISTED]] + ["…"] * (len(units) > MOST_LISTED)
    return Reply(
        lines(bold("The levy"), small(wording.LEVY), *listed, _figures(levy)),
        [
            Menu("Arm or change a unit", pick, choices, args, shown),
            *turns,
            *buttons,
            Button("Done", orders.focuses, style=Style.MAIN),
        ],
    )


@action
def pick(at: At, order: Order) -> Reply:
    levy = get_levy(at.caller, at.domain_id)
    return _unit(at, levy, int(at.chosen[0])) if levy.order == order else show(at)


def _unit(at: At, levy: Levy, place: int) -> Reply:
    unit, shown = levy.order.levy[place], _shown(levy)
    args = {"order": levy.order, "place": place, "unit": unit}
    buttons = [Button("Name and heads", _form(unit, args, shown))]
    if len(levy.order.levy) > 1:
        buttons.append(Button("Remove", remove, {"order": levy.order, "place": place}, shown))
    return Reply(
        lines(_line(unit), _figures(levy)),
        [
            *ticks("Its kit", arm, kit_choices(at, unit.kit), args, shown),
            *buttons,
            Button("Done", show, style=Style.MAIN),
        ],
    )


def _form(unit: Muster, args: dict[str, object], shown: dict[str, object]) -> Form:
    name = Field("name", "Name", value=unit.name, most=NAME_LENGTH)
    return Form(
        "A unit of the levy", rename, [name, Field("heads", "Heads", value=str(unit.count))], args, shown
    )


def _shown(levy: Levy) -> dict[str, object]:
    return {"order": levy.given, "funding_price": levy.funding_price}


@action
def arm(at: At, order: Order, place: int, unit: Muster, among: list[str]) -> Reply:
    return _put(at, order, place, replace(unit, kit=ticked(unit.kit, among, at.chosen)))


@action
def rename(at: At, order: Order, place: int, unit: Muster, heads: int, name: str = "") -> Reply:
    return _put(at, order, place, replace(unit, name=name, count=heads))


def _put(at: At, order: Order, place: int, unit: Muster) -> Reply:
    _give(at, order, (*order.levy[:place], unit, *order.levy[place + 1 :]))
    levy = get_levy(at.caller, at.domain_id)
    return _unit(at, levy, min(place, len(levy.order.levy) - 1))


@action
def remove(at: At, order: Order, place: int) -> Reply:
    _give(at, order, (*order.levy[:place], *order.levy[place + 1 :]))
    return show(at)


def _give(at: At, order: Order, units: Sequence[Muster]) -> None:
    checked = _ORDER.validate_python(to_jsonable_python(replace(order, levy=tuple(units))))
    place_order(at.caller, at.domain_id, at.month, checked)
