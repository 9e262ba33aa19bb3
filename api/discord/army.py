"""Buying kit and engines, and answering an offer of troops."""

from collections.abc import Collection
from typing import Annotated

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
    figures,
    lines,
    plain,
    small,
    ticked,
    ticks,
    warning,
    window,
)
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised, money, plural
from domains.services.army import changes, offers, requests, wording
from domains.services.army.armoury import get_armoury, quote_refit
from domains.services.army.views import Army, OfferView, UnitView, get_army
from domains.services.core.problems import NotFound
from domains.services.domains.views import own_books
from domains.services.orders.given import month_terms


def kit_choices(at: At, carried: Collection[str]) -> list[Choice]:
    return [
        Choice(name, capitalised(name), f"{kind} · {money(price)} a head", name in carried)
        for kind, prices in month_terms(at.caller, at.campaign.id).kit.items()
        for name, price in prices.items()
    ]


def _units(at: At, typed: str) -> list[Choice]:
    units = get_army(at.caller, at.domain_id).units
    return [Choice(it.id, it.label) for it in units if typed.casefold() in it.label.casefold()]


@command("kit", "See your army, and buy kit or engines", domain=True)
def kit(at: At, unit: Annotated[str | None, Option("The unit to equip", _units)] = None) -> Reply:
    return refit(at, unit) if unit else show(at)


@action
def show(at: At, page: int = 0, notice: str = "") -> Reply:
    books, army = own_books(at.caller, at.domain_id), get_army(at.caller, at.domain_id)
    units, turns = window(army.units, page, Button("", show))
    prices = {name: it.price for name, it in get_armoury(at.caller, at.campaign.id).engines.items()}
    totals = (
        ("Treasury", money(books.treasury)),
        ("Troops", f"{army.troops:,}"),
        ("Upkeep", money(army.upkeep)),
    )
    text = lines(
        done(notice),
        f"{bold(books.name)} · {figures(totals)}",
        plain(", ".join(plural(it.count, it.engine) for it in army.batteries)),
    )
    engines = [Choice(name, capitalised(name), money(price)) for name, price in prices.items()]
    menus = [
        Menu("Equip a unit", pick, [Choice(it.id, it.label, wording.unit(it)) for it in units]),
        Menu("Buy engines", count_engines, engines, {"prices": prices}),
    ]
    return Reply(text, [*menus, *turns])


@action
def pick(at: At) -> Reply:
    return refit(at, at.chosen[0])


@action
def tick(at: At, unit_id: str, wanted: list[str], among: list[str]) -> Reply:
    return refit(at, unit_id, ticked(wanted, among, at.chosen))


def refit(at: At, named: str, wanted: tuple[str, ...] | None = None) -> Reply:
    """Nothing is bought until the button that names the price is pressed."""
    books, unit = own_books(at.caller, at.domain_id), _find(get_army(at.caller, at.domain_id), named)
    wanted = tuple(unit.kit) if wanted is None else wanted
    args, told, buy = {"unit_id": unit.id, "wanted": wanted}, "", []
    if set(wanted) != set(unit.kit):
        try:
            quote = quote_refit(at.caller, books.id, unit.id, requests.Refit(kit=wanted))
        except Illegal as obstacle:
            told = warning(str(obstacle))
        else:
            told = lines(plain(wording.refit(quote)), *map(warning, quote.remarks))
            shown = {"price": quote.price, "kit": unit.kit, "count": unit.count}
            buy = [Button(f"Equip for {money(quote.price)}", equip, args, shown, Style.MAIN)]
    text = lines(
        f"{bold(unit.label)}: {plain(wording.unit(unit))}",
        small(unit.duty or ""),
        figures([("Treasury", money(books.treasury))]),
        told,
    )
    return Reply(text, [*ticks("Its kit", tick, kit_choices(at, wanted), args), *buy, Button("Back", show)])


def _find(army: Army, named: str) -> UnitView:
    for unit in army.units:
        if named == unit.id or named.casefold() == unit.label.casefold():
            return unit
    raise NotFound(wording.NO_SUCH_UNIT)


@action
def equip(at: At, unit_id: str, wanted: tuple[str, ...]) -> Reply:
    return _changed(at, changes.equip_unit(at.caller, at.domain_id, unit_id, requests.Refit(kit=wanted)))


@action
def count_engines(at: At, prices: dict[str, int]) -> Form:
    engine = at.chosen[0]
    count = Field("count", f"How many, at {money(prices[engine])} each?", value="1")
    return Form(f"Buy: {engine}", buy_engines, [count], {"engine": engine}, {"prices": prices})


@action
def buy_engines(at: At, engine: str, count: int = 0) -> Reply:
    lot = requests.EngineLot(engine=engine, count=count)
    return _changed(at, changes.buy_engines(at.caller, at.domain_id, lot))


def _changed(at: At, army: Army) -> Reply:
    return show(at, notice=wording.changed(army))


@action
def open_offer(at: At, offer_id: str) -> Reply:
    for offer in get_army(at.caller, at.domain_id).offers:
        if offer.id == offer_id:
            return Reply(plain(wording.offer(offer)), _answers(offer), apart=True)
    raise NotFound(wording.NO_SUCH_OFFER)


def _answers(offer: OfferView) -> list[Button]:
    accept = Button("Accept", answer_offer, {"offer_id": offer.id, "accept": True}, style=Style.GOOD)
    return [accept, Button("Decline", answer_offer, {"offer_id": offer.id, "accept": False})]


@action
def answer_offer(at: At, offer_id: str, accept: bool) -> Reply:
    return _changed(at, offers.answer_offer(at.caller, at.domain_id, offer_id, accept))
