"""The month's order in words."""

from collections.abc import Mapping
from datetime import timedelta

from domains.rules.base.wording import listed, money, percent, plural
from domains.rules.battle.troops import Tier
from domains.rules.realm.economy.orders import Focus, Muster, Order
from domains.rules.realm.forecast.order_cards import Card
from domains.services.campaigns.settings import CampaignView
from domains.services.domains.views import DomainBooks, DomainFace
from domains.services.orders.form import OrderForm
from domains.services.orders.given import OrderView
from domains.services.orders.levy import Levy

WITHDRAWN = "The order is withdrawn."
LEVY = (
    "Split the levy into named units, and choose what each carries. The kit is paid for at the close, "
    "and a unit whose kit the treasury cannot cover musters unarmed."
)


def given(month: int, order: Order) -> str:
    return f"The order for month {month} is {order}."


def readiness(ready: bool) -> str:
    return "You are ready for the month to close." if ready else "You are no longer ready."


def early(campaign: CampaignView) -> str:
    return (
        f"{'The orders lock' if campaign.lock_only else 'The month closes'} early once every player is ready."
    )


def out_of_play(domain: DomainFace) -> str:
    return f"{domain.name} is {domain.status}, and takes no orders."


def heading(form: OrderForm, books: DomainBooks, month: int) -> str:
    if form.order or books.besieged:
        return f"Month {month}: {form.shown or 'Prosperity, under siege'}"
    if not form.open:
        return f"Month {month} has no order"
    if form.standing.by_stance:
        return f"Month {month} follows its stance"
    return f"Month {month} {'is with the steward' if form.standing.intent else 'awaits your order'}"


def no_deadline(campaign: CampaignView, time_left: timedelta | None = None, undone: bool = False) -> str:
    """Why none is running. Blank if one is."""
    if campaign.archived:
        return "The campaign is archived, and no month closes."
    if campaign.locked:
        passed = time_left is not None and time_left <= timedelta()
        return "The deadline has passed. " * passed + "The orders are locked, and wait for the GM."
    if campaign.frozen:
        return "This month was undone and its dice are known, so only a GM can change an order."
    if campaign.paused:
        anew = "This month was undone and has new dice, so orders can be changed. " * undone
        return f"{anew}The campaign is paused, and no deadline is running."
    return "" if campaign.deadline else "There is no deadline: the GM closes the month."


def without_an_order(form: OrderForm, books: DomainBooks, campaign: CampaignView) -> str:
    plan = form.standing
    if campaign.archived:
        return "Orders can be given again once a GM reopens it."
    if books.besieged:
        return "It needs no order. Nothing is bought, built or trained, and no money comes in."
    if plan.by_stance:
        return f"With no order, its stance decides. {plan.by_stance}"
    if plan.intent:
        return f"{plan.intent} An order overrides the steward."
    if plan.chooses:
        barred = f" That turns into Prosperity. {plan.refusal}" if plan.refusal else ""
        return f"With no order, the standing plan chooses {plan.chooses.order}.{barred}"
    return f"With no order, the focus is {form.terms.default_focus.title()}."


def about(focus: Focus, books: DomainBooks) -> str:
    return {
        Focus.TAXATION: "Fill the treasury.",
        Focus.GROWTH: f"Roll to raise SIZ by 1{', with Disadvantage' * books.growth_disadvantage}.",
        Focus.CONSCRIPTION: "Raise troops, at the cost of 1 SIZ.",
        Focus.PROSPERITY: "Rest the land. No unrest is rolled.",
    }[focus]


def about_funding(price: int, books: DomainBooks) -> str:
    safe = "" if books.revolts else ", and so no chance of losing the domain"
    return f"Pay {money(price)} to carry out one more focus, with no unrest rolled{safe}."


def funded(card: Card) -> str:
    """What comes of the focus that Funding pays for."""
    if not card.legal:
        return card.reason or ""
    if card.gains_nothing and card.income and card.income == card.cost:
        return f"Gains nothing: its tax of {money(card.income)} only pays for it"
    if card.gains_nothing and card.cost:
        return f"Gains nothing: Prosperity alone is as calm, and {money(card.cost - card.income)} cheaper"
    if card.gains_nothing:
        return "Gains nothing: the same as Prosperity alone"
    if card.extra_focus is Focus.TAXATION:
        return f"{money(card.income, True)} of tax, {money(card.income - card.cost, True)} in all"
    if card.extra_focus is Focus.GROWTH:
        return f"{percent(card.growth_chance)} to grow"
    return f"+{card.troops:,} troops, −1\N{NO-BREAK SPACE}SIZ"


def about_losing(books: DomainBooks) -> str:
    revolt = "the order stirs up a revolt that"
    if books.revolts:
        revolt = "the open revolt, or one that the order stirs up,"
    return (
        f"“Domain lost” is the chance that {revolt} beats the troops at home, with any that the order raises."
        + " It does not count the siege." * books.besieged
    )


def heads(by_tier: Mapping[Tier, int]) -> str:
    return listed([plural(count, tier) for tier, count in by_tier.items()])


def whole_levy(limits: Mapping[Tier, int]) -> str:
    return f"The whole levy musters unarmed: {heads(limits)}."


def levy_figures(levy: Levy) -> str:
    kit = f"The kit costs {money(levy.kit_price)}, and the treasury holds {money(levy.treasury)}."
    return f"At most {heads(levy.limits)} can be raised. {kit}"


def muster(unit: Muster) -> str:
    return f"{plural(unit.count, unit.tier)}, {'with ' + ', '.join(unit.kit) if unit.kit else 'unarmed'}"


def levy_question(order: OrderView | None) -> str:
    """To ask before another order takes this one's place. Blank if nothing would be lost."""
    if not (order and order.levy):
        return ""
    units, kit = plural(len(order.levy), "unit"), ", and their kit" * any(each.kit for each in order.levy)
    return f"A new order drops the {units} that {order.given_by} named for the levy{kit}. Go on?"


def withdrawal_question(order: OrderView) -> str:
    levy = ", with the units named for its levy" * bool(order.levy)
    return f"Withdraw the order for month {order.month}{levy}?"
