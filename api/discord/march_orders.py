"""Ordering a march. Its route and days follow what is chosen, and only the last button orders it."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, JsonValue

from api.discord import marches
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
    lines,
    plain,
    small,
    ticked,
    ticks,
    warning,
    window,
)
from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised, excerpt
from domains.rules.realm.marches.state import Aim
from domains.rules.realm.sieges.terms import SurrenderTerms
from domains.services.allies.orders import allies_to_choose
from domains.services.battles.choices import Garrison, get_garrison, war_choices
from domains.services.core.problems import NotFound
from domains.services.discord import wording as bot_words
from domains.services.discord.finding import sites_to_march_on
from domains.services.domains.search import Search, search_domains
from domains.services.domains.views import get_domain, own_books
from domains.services.marches import wording
from domains.services.marches.orders import order_march
from domains.services.marches.requests import MarchOrder
from domains.services.marches.ways import preview_march

LONGEST_ROUTE = 400


class MarchDraft(BaseModel):
    order: MarchOrder
    target: str
    site: bool

    def changed(self, **changes: object) -> "MarchDraft":
        return self.model_copy(update={"order": MarchOrder.model_validate(dict(self.order) | changes)})


def _targets(at: At, typed: str = "") -> list[Choice]:
    found = search_domains(at.caller, at.campaign.id, Search(among="targets", find=typed, but=at.domain_id))
    sites = (
        it for it in sites_to_march_on(at.caller, at.campaign.id) if typed.casefold() in it.name.casefold()
    )
    return [Choice(*each) for each in found.names.items()] + [
        Choice(it.id, f"{it.name} ({it.kind}, {it.hex})") for it in sites
    ]


@command("march", "Order a march, after seeing its route and days", domain=True)
def march(
    at: At,
    target: Annotated[str | None, Option("A domain, or a site that you know of", _targets)] = None,
    aim: Annotated[Aim | None, Option("What the army is to do there")] = None,
    page: int = 0,
) -> Reply:
    home = own_books(at.caller, at.domain_id)
    if not get_garrison(at.caller, at.campaign.id, home.id).can_march:
        return Reply(plain(f"{wording.NO_TROOPS}. {wording.TO_GET_TROOPS}"))
    if target is None:
        targets, turns = window(_targets(at), page, Button("", march, {"aim": aim}))
        text = lines(bold(f"A march from {home.name}"), small(bot_words.TO_NAME_A_TARGET))
        return Reply(text, [Menu("Target", pick, targets, {"aim": aim}), *turns])
    key, name, site = _find(at, target)
    order = MarchOrder(target_id=key, aim=aim or _aims(at, site)[0], unit_ids=())
    return show(at, _aimed(at, MarchDraft(order=order, target=name, site=site), order.aim))


@action
def pick(at: At, aim: Aim | None) -> Reply:
    return march(at, at.chosen[0], aim)


def _find(at: At, typed: str) -> tuple[str, str, bool]:
    with suppress(NotFound):
        found = get_domain(at.caller, at.domain_called(typed))
        return found.id, found.name, False
    for site in sites_to_march_on(at.caller, at.campaign.id):
        if typed == site.id or typed.casefold() == site.name.casefold():
            return site.id, site.name, True
    raise NotFound(wording.NO_SUCH_TARGET)


def _aims(at: At, site: bool) -> list[Aim]:
    peace = war_choices(at.caller, at.campaign.id).wars == "off" and not at.gm
    return wording.aims(site, peace, bool(allies_to_choose(at.caller, at.domain_id)))


def _aimed(at: At, draft: MarchDraft, aim: Aim) -> MarchDraft:
    """With the usual terms of that aim, and none of another's."""
    allies = allies_to_choose(at.caller, at.domain_id) if aim is Aim.JOIN else {}
    leader = next((key for key in allies if key != draft.order.target_id), None)
    return draft.changed(
        aim=aim, supplied=aim is Aim.BESIEGE, terms=None, tribute=None, stay=False, join=leader
    )


@action
def show(at: At, draft: MarchDraft, page: int = 0) -> Reply:
    order, args = draft.order, {"draft": draft, "page": page}
    garrison = get_garrison(at.caller, at.campaign.id, at.domain_id)
    heads = {it.id: it.count for it in garrison.free_units if it.id in order.unit_ids}
    siege, journey = order.siege_order(order.aim), None
    try:
        journey = preview_march(at.caller, at.domain_id, order)
        way = lines(plain(journey.text), small(excerpt(" ".join(journey.route), LONGEST_ROUTE)))
    except (Illegal, NotFound) as obstacle:
        way = warning(str(obstacle))
    text = lines(
        bold(f"From {garrison.name}, to {order.aim.deed} {draft.target}"),
        small(wording.ABOUT[order.aim]),
        siege and plain(wording.siege_terms(siege)),
        f"Troops {bold(f'{sum(heads.values()):,}')}",
        way,
        *map(warning, garrison.remarks if order.engines else ()),
    )
    units, turns = window(garrison.free_units, page, Button("", show, {"draft": draft}))
    troops = [Choice(it.id, it.name, f"{it.count:,} · {', '.join(it.kit)}", it.id in heads) for it in units]
    aims = [Choice(it, it.title(), wording.ABOUT[it], it is order.aim) for it in _aims(at, draft.site)]
    everyone = {"unit_ids": [it.id for it in garrison.free_units]}
    shown = {"heads": heads, "travel": journey and journey.travel}
    return Reply(
        text,
        [
            Menu("Aim", set_aim, aims, args),
            *ticks("Troops", set_troops, troops, args),
            Menu("The ally who leads", set_leader, _leaders(at, order), args),
            *turns,
            *[Button("All troops", change, {**args, "changes": everyone})]
            * (len(heads) < len(garrison.free_units)),
            *_engines(garrison, order, args),
            *_terms(at, order, args),
            Button(
                "Order the march",
                give,
                {"order": order},
                shown,
                Style.MAIN,
                not (journey and heads),
                new_row=True,
            ),
        ],
    )


def _leaders(at: At, order: MarchOrder) -> list[Choice]:
    allies = allies_to_choose(at.caller, at.domain_id) if order.aim is Aim.JOIN else {}
    return [Choice(key, name, selected=key == order.join) for key, name in allies.items()]


def _engines(garrison: Garrison, order: MarchOrder, args: dict[str, Any]) -> list[Button]:
    taken, buttons = {it.engine: it.count for it in order.engines}, []
    for lot in garrison.free_engines:
        name, count = (
            capitalised(lot.engine),
            Field("count", f"How many, of {lot.count:,}?", value=str(lot.count)),
        )
        form = Form(name, set_engines, [count], {**args, "engine": lot.engine})
        buttons.append(Button(f"{name}: {taken.get(lot.engine, 0):,} of {lot.count:,}", form))
    return buttons


def _terms(at: At, order: MarchOrder, args: dict[str, Any]) -> list[Button]:
    def switch(label: str, **changes: object) -> Button:
        return Button(label, change, {**args, "changes": changes})

    if order.aim is Aim.AID and order.target_id in allies_to_choose(at.caller, at.domain_id):
        return [switch(f"Stay as a garrison: {'yes' if order.stay else 'no'}", stay=not order.stay)]
    if order.aim is not Aim.BESIEGE:
        return []
    supply = switch("Do not supply it" if order.supplied else "Supply it", supplied=not order.supplied)
    if order.terms is not SurrenderTerms.FEALTY:
        return [supply, switch("Demand fealty", terms=SurrenderTerms.FEALTY)]
    fields = [
        Field("amount", "Shillings a month", required=False),
        Field("percent", "Or a percentage of its tax", required=False),
    ]
    tribute = Button("Tribute", Form("Tribute", set_tribute, fields, args))
    return [supply, switch("Demand conquest", terms=None, tribute=None), tribute]


@action
def change(at: At, draft: MarchDraft, page: int, changes: dict[str, JsonValue]) -> Reply:
    return show(at, draft.changed(**changes), page)


@action
def set_aim(at: At, draft: MarchDraft, page: int) -> Reply:
    return show(at, _aimed(at, draft, Aim(at.chosen[0])), page)


@action
def set_troops(at: At, draft: MarchDraft, page: int, among: list[str]) -> Reply:
    return show(at, draft.changed(unit_ids=ticked(draft.order.unit_ids, among, at.chosen)), page)


@action
def set_leader(at: At, draft: MarchDraft, page: int) -> Reply:
    return show(at, draft.changed(join=at.chosen[0]), page)


@action
def set_engines(at: At, draft: MarchDraft, page: int, engine: str, count: int = 0) -> Reply:
    others = [it for it in draft.order.engines if it.engine != engine]
    return show(at, draft.changed(engines=others + [{"engine": engine, "count": count}] * bool(count)), page)


@action
def set_tribute(at: At, draft: MarchDraft, page: int, amount: int = 0, percent: int = 0) -> Reply:
    return show(at, draft.changed(tribute={"amount": amount, "percent": percent}), page)


@action
def give(at: At, order: MarchOrder) -> Reply:
    ordered = order_march(at.caller, at.domain_id, order)
    return marches.card(at, ordered).after(done(wording.ordered(ordered)))
