"""What each month brings: a missing order, an unanswered dilemma, a held gazette, and a close that waits."""

from api.discord.desk.cards import Card, Control, card, name_of, quoted, told
from api.discord.desk.listing import gravely, require_waiting, settled
from api.discord.months import review
from api.discord.toolkit import At, Button, Choice, Menu, Reply, Style, action, plain
from domains.rules.base.wording import money
from domains.rules.realm.economy.orders import Focus, Order
from domains.rules.realm.plans import Plan, Steward
from domains.services.desk import wording
from domains.services.desk.items import DeskItem
from domains.services.dilemmas import answering
from domains.services.dilemmas import wording as dilemma_words
from domains.services.dilemmas.views import dilemmas_of
from domains.services.gazette import holding
from domains.services.gazette.reading import get_gazette
from domains.services.orders.desk import funding_prices
from domains.services.orders.intake import place_order
from domains.services.plans import standing_plans
from domains.services.plans import wording as plan_words

PLAIN_FOCUSES = [each for each in Focus if each is not Focus.FUNDING]


@card("order")
def _order(at: At, item: DeskItem) -> Card:
    which, standing = {"domain_id": item.subject_id}, standing_plans.get_plan(at.caller, item.subject_id)
    price = funding_prices(at.caller, at.campaign.id, [item.subject_id])[item.subject_id]
    shown = {"order": None, "funding_price": price}
    controls: list[Control] = [
        *(Button(it.capitalize(), order, which | {"focus": it}, shown) for it in PLAIN_FOCUSES),
        Menu(
            f"Funding, for {money(price)}",
            order,
            [Choice(it, it.capitalize()) for it in PLAIN_FOCUSES],
            which | {"focus": Focus.FUNDING},
            shown,
        ),
    ]
    if not standing.intent:
        controls += [
            gravely(
                plan_words.steward_question(standing.plan),
                Button(f"Steward for {it}", appoint, which | {"steward": it}, {"plan": standing.plan}),
            )
            for it in Steward
        ]
    return Card(told(standing.intent or wording.STEWARD_OFFERED * standing.steward_offered), controls)


@action
def order(at: At, domain_id: str, focus: Focus) -> Reply:
    require_waiting(at, "order", domain_id)
    asked = Order(focus, Focus(at.chosen[0]) if at.chosen else None)
    place_order(at.caller, domain_id, at.month, asked)
    return settled(at, wording.ordered_for(name_of(at, domain_id), at.month, asked))


@action
def appoint(at: At, domain_id: str, steward: Steward) -> Reply:
    standing_plans.set_plan(at.caller, domain_id, plan := Plan(steward=steward))
    return settled(at, plan_words.appointed(name_of(at, domain_id), plan))


@card("dilemma")
def _dilemma(at: At, item: DeskItem) -> Card:
    lines: list[str] = []
    controls: list[Control] = []
    for dilemma in dilemmas_of(at.caller, item.domain_id or "").items:
        if dilemma.id != item.subject_id:
            continue
        lines.append(quoted(dilemma.text))
        for it in dilemma.options:
            result = " ".join(line.text for line in it.result) or dilemma_words.no_result(it)
            lines.append(f"- **{plain(it.label)}**. {dilemma_words.price(it)}. {plain(result)}")
            args = {"domain_id": dilemma.domain_id, "dilemma_id": dilemma.id, "option": it.number}
            controls.append(
                Button(it.label, answer, args, {"label": it.label, "price": it.price, "answer": None})
            )
    return Card(lines, controls)


@action
def answer(at: At, domain_id: str, dilemma_id: str, option: int) -> Reply:
    require_waiting(at, "dilemma", dilemma_id)
    dilemma = answering.answer_dilemma(at.caller, domain_id, dilemma_id, answering.Choice(option=option))
    return settled(at, dilemma_words.standing(dilemma, changeable=True))


@card("gazette")
def _gazette(at: At, _: DeskItem) -> Card:
    held = holding.held_gazettes(at.caller, at.campaign.id)
    if not held.months:
        return Card()
    first, *later = held.months
    gazette = get_gazette(at.caller, at.campaign.id, first)
    label = f"Publish all {len(held.months)}" if later else "Publish"
    months = {"first": first, "last": held.months[-1]}
    return Card(
        [f"> **{plain(gazette.headline)}**", quoted("\n".join(gazette.paragraphs))],
        [Button(label, publish, months, {"close": held.close}, Style.GOOD)],
    )


@action
def publish(at: At, first: int, last: int) -> Reply:
    asked = holding.Publication(from_month=first, to_month=last)
    return settled(at, wording.published(holding.publish_gazettes(at.caller, at.campaign.id, asked)))


@card("close")
def _close(*_: object) -> Card:
    return Card(controls=[Button("Review and close", review, style=Style.MAIN)])
