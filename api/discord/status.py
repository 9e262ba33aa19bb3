"""The deadline, and all that waits for the person, each thing with its buttons."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from api.discord import (
    army,
    dilemmas,
    letters,
    marches,
    orders,
    petitions,
    reports,
    revolts,
    sieges,
    stewards,
    treaties,
)
from api.discord.desk.listing import desk
from api.discord.ready import declare, ready_button
from api.discord.toolkit import (
    At,
    Button,
    Reply,
    Style,
    action,
    bold,
    command,
    done,
    lines,
    plain,
    small,
)
from api.discord.toolkit.lengthy import turning
from domains.rules.base.wording import excerpt
from domains.services.allies.exiles import list_exiles
from domains.services.army import wording as army_words
from domains.services.army.views import get_army
from domains.services.chronicle.news import with_reason
from domains.services.core.schemas import Paging
from domains.services.deadlines.readiness import own_readiness
from domains.services.desk import wording as desk_words
from domains.services.desk.reading import DeskFilter, get_desk
from domains.services.dilemmas import wording as dilemma_words
from domains.services.dilemmas.views import dilemmas_of
from domains.services.discord import wording as bot_words
from domains.services.domains.views import DomainBooks, own_books
from domains.services.encounters.views import waiting_for_you
from domains.services.letters.reading import list_unread_letters
from domains.services.map.sightings import sighted_from
from domains.services.marches import wording as march_words
from domains.services.marches.orders import recent_refusals
from domains.services.orders import wording as order_words
from domains.services.orders.form import order_form
from domains.services.petitions.reading import current_petitions
from domains.services.revolts import wording as revolt_words
from domains.services.sieges import wording as siege_words
from domains.services.sieges.reading import open_sieges_of
from domains.services.treaties.reading import awaited_treaties

ON_A_PAGE = 8


class Matter(NamedTuple):
    text: str
    buttons: list[Button]


def _matter(text: str, button: Button | None = None, *, waits: bool = True) -> Matter:
    buttons = [replace(button, style=Style.MAIN if waits else Style.PLAIN)] if button else []
    return Matter(f"{'❗' if waits else '•'} {plain(text)}", buttons)


@command("status", "See the deadline, and all that waits for you")
def status(at: At, page: int = 0) -> Reply:
    campaign, matters = at.campaign, list[Matter]()
    with at.server.database.one_view():
        ready = own_readiness(at.caller, campaign.id)
        matters += _desk(at) if at.gm else []
        for domain_id in campaign.you.domain_ids:
            own = replace(at, known_domain=domain_id)
            matters += [
                Matter(text, [replace(it, domain_id=domain_id) for it in buttons])
                for text, buttons in _of_a_domain(own, own_books(at.caller, domain_id))
            ]
        matters += [*_post(at), *_elsewhere(at)]
    page = min(page, max(len(matters) - 1, 0) // ON_A_PAGE)
    rest = matters[page * ON_A_PAGE :]
    text = lines(
        bold(f"{campaign.name}, month {campaign.month}: {campaign.month_name}"),
        orders.due(at),
        ready and small(order_words.readiness(ready)),
        *(each.text for each in rest[:ON_A_PAGE]),
    )
    again = Button("Refresh", status, {"page": page}, lasting=True)
    last = turning(again, page, len(rest) > ON_A_PAGE, ("Previous page", "More"))
    last += [ready_button(ready, False, ready_here)] * (campaign.takes_orders and not at.gm) + [again]
    last[0] = replace(last[0], new_row=True)
    return Reply(text, [*(it for each in rest[:ON_A_PAGE] for it in each.buttons), *last])


@action
def ready_here(at: At, ready: bool) -> Reply:
    notice = declare(at, ready)
    return status(at).after(done(notice))


def _desk(at: At) -> list[Matter]:
    needed = get_desk(at.caller, at.campaign.id, DeskFilter(limit=1)).needed
    return [_matter(desk_words.on_the_desk(needed), Button("The desk", desk, lasting=True), waits=needed > 0)]


def _of_a_domain(at: At, books: DomainBooks) -> Iterator[Matter]:
    """With several domains, each button names its own."""
    whose = f": {books.name}" * (len(at.campaign.you.domain_ids) > 1)
    report = [Button(f"Report{whose}", reports.report, lasting=True)] * (at.campaign.month > 1)
    if books.status != "active":
        yield Matter(f"\n{plain(order_words.out_of_play(books))}", report)
        return
    form = order_form(at.caller, at.campaign, books.id)
    owed = form.open and not (form.order or form.standing.plan or books.besieged)
    buttons = [Button(f"Order{whose}", orders.open_order, style=Style.MAIN if owed else Style.PLAIN), *report]
    if form.standing.steward_offered or form.standing.plan:
        buttons.append(Button(f"Steward{whose}", stewards.open_steward))
    yield Matter(f"\n{'❗ ' * owed}{orders.summary(at, form, books)}", buttons)
    yield from _dangers(at, books)
    yield from _marches(at)
    for it in dilemmas_of(at.caller, books.id).items:
        told = f"{it.title}: {it.warning or dilemma_words.standing(it, form.open)}"
        button = Button(f"Dilemma: {it.title}", dilemmas.dilemma, {"dilemma_id": it.id})
        yield _matter(told, button, waits=not it.answer or bool(it.warning))
    for offer in get_army(at.caller, books.id).offers:
        if offer.incoming:
            button = Button(f"Offer from {offer.domain}", army.open_offer, {"offer_id": offer.id})
            yield _matter(army_words.offer(offer), button)


def _dangers(at: At, books: DomainBooks) -> Iterator[Matter]:
    for revolt in books.revolts:
        button = Button(f"Revolt in {books.name}", revolts.revolt, {"revolt_id": revolt.id})
        yield _matter(revolt_words.risen(revolt, books.name), button)
    for siege in open_sieges_of(at.caller, books.id):
        if side := sieges.side_of(siege, books.id):
            chosen = (
                siege_words.chosen(side.domain, side.choice, at.month) if side.choice else side.by_default
            )
            button = Button(f"Siege of {siege.target}", sieges.siege, {"siege_id": siege.id})
            yield _matter(f"{siege_words.heading(siege, side)}. {chosen}", button, waits=not side.choice)
    for sighting in sighted_from(at.caller, books.id):
        yield _matter(sighting.text, waits=False)


def _marches(at: At) -> Iterator[Matter]:
    # An army before a wall is told of with its siege.
    for it in (each for each in marches.known(at) if not (each.siege and each.stage == "camped")):
        label = f"March to {it.target}" if it.yours else f"March from {it.domain}"
        told = f"{march_words.errand(it)} {march_words.standing(it)}."
        yield _matter(told, Button(label, marches.read, {"march_id": it.id}), waits=marches.asks_you(it))
    for line in recent_refusals(at.caller, at.domain_id):
        yield _matter(with_reason(line.text, line.reason), waits=False)


def _elsewhere(at: At) -> Iterator[Matter]:
    """What belongs to no domain of theirs, and cannot be settled in Discord."""
    for fight in waiting_for_you(at.caller, at.campaign.id):
        yield _matter(f"{fight.text} {bot_words.PLAYED_ELSEWHERE}")
    for exiles in () if at.gm else list_exiles(at.caller, at.campaign.id, Paging()).items:
        yield _matter(exiles.text, waits=False)


def _post(at: At) -> Iterator[Matter]:
    asked = at.caller, at.campaign.id
    for treaty in awaited_treaties(*asked):
        label = f"Treaty with {treaty.proposer.name}"
        yield _matter(treaty.text, Button(label, treaties.read, {"treaty_id": treaty.id}, lasting=True))
    for talk in list_unread_letters(*asked):
        label = f"Letter from {talk.writer.name}"
        yield _matter(talk.headline, Button(label, letters.read, {"conversation_id": talk.id}, lasting=True))
    for it in current_petitions(*asked):
        waits = it.unread or it.stage == "asked_back"
        if (waits or it.status == "open") and (not at.gm or it.writer_id == at.campaign.you.id):
            button = Button(
                f"Petition: {excerpt(it.text, 30)}", petitions.read, {"petition_id": it.id}, lasting=True
            )
            yield _matter(it.headline, button, waits=waits)
