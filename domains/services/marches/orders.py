"""Ordering marches, answering them and calling them off."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated

from pydantic import Field
from sqlalchemy import func, or_, select

from domains.rules.base import limits
from domains.rules.base.fields import Id, Note
from domains.rules.base.refusal import Illegal
from domains.rules.realm.army.unit_list import headcount, labelled
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.marches import orders
from domains.rules.realm.marches.availability import battle_of
from domains.rules.realm.marches.state import Aim, Engines, March, Stage
from domains.rules.realm.marches.troops_and_engines import march_of, with_march, without_march
from domains.services.army.shown import AGAIN
from domains.services.core.problems import Conflict, Forbidden, NotFound
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.shown import Stale
from domains.services.core.transactions import Who, domain_command, domain_query
from domains.services.journal.reading import Line, lines_query, read_lines
from domains.services.marches.coming_battles import find_march
from domains.services.marches.views import MarchView, bound_for, knows_of, march_views
from domains.storage.queries.domains import load_domains, with_ids
from domains.storage.queries.journal import JOURNAL, about

LONGEST_TRAVEL = 120
REFUSED = "is refused"

Travel = Annotated[int, Field(ge=0, le=LONGEST_TRAVEL, strict=True)]


class MarchOrder(Request):
    target_id: Id
    aim: Aim
    unit_ids: Annotated[tuple[Id, ...], Field(max_length=limits.UNITS_A_SIDE)]
    """Units, and characters who go with them."""
    engines: tuple[Engines, ...] = ()
    travel: Travel = 0
    """Months each way. Only a GM sets it."""


class MarchAnswer(Request):
    agree: bool
    travel: Travel | None = None
    """Months each way. Only a GM sets it."""
    reason: Note = ""


@domain_command(Who.RULER)
def order_march(seat: Seat, domain: Domain, order: MarchOrder) -> MarchView:
    seat.require_month_shown()
    seat.require_unlocked()
    _require_heads_shown(seat, domain, order.unit_ids)
    if order.travel:
        seat.require_gm()
    target, member, clerk = seat.domain(order.target_id), seat.member, seat.clerk
    rules_both = target.id in member.ruled
    if order.aim is not Aim.AID and rules_both and not member.gm and not orders.retakes(order.aim, target):
        raise Illegal(f"You rule {target.name}, so you cannot attack it.")
    march = March(
        clerk.new_id(domain, "march"),
        target.id,
        order.aim,
        order.unit_ids,
        order.engines,
        ordered_by=None if member.gm else member.id,
        agreed=member.gm or (rules_both and order.aim is Aim.AID),
        travel=order.travel,
    )
    domain = seat.save(domain, orders.order_march(domain, target, march, seat.rules))
    (view,), errand = march_views(seat, [(domain, march)]), orders.errand(march, target)
    clerk.note(domain, "march", f"A {errand} is ordered.", Audience.RULERS, other=target)
    if view.awaits == "gm":
        clerk.note(domain, "decision", f"{domain.name} asks to {errand}.", Audience.GM, other=target)
    if not march.hostile:
        deed = "offered, to accept or decline" if view.awaits else "on its way"
        clerk.note(target, "march", f"Aid from {domain.known_as} is {deed}.", Audience.RULERS, other=domain)
    return view


@domain_command(Who.RULER)
def answer_march(seat: Seat, end: Domain, march_id: str, answer: MarchAnswer) -> None:
    """The GM answers an attack, and the target's ruler an offer of aid.

    ``end`` is the march's target or its home, since a ruler cannot name the hidden domain that offers aid.
    """
    seat.require_month_shown()
    seat.require_unlocked()
    own = march_of(end, march_id)
    found = [(end, own)] if own else [each for each in bound_for(seat, end) if each[1].id == march_id]
    if not found or not knows_of(seat, *found[0]):
        raise NotFound("There is no such march for you to answer. It may be over, refused or called off.")
    domain, march = found[0]
    if not seat.member.gm and (march.hostile or march.target_id not in seat.member.ruled):
        raise Forbidden("A GM answers an attack, and the target's ruler an offer of aid.")
    if answer.travel is not None:
        seat.require_gm()
    if march.away:
        raise Conflict("This march has already set out.")
    _require_no_battle(domain, march)
    waits = orders.awaits_an_answer(march, seat.rules)
    state = "now waits for an answer" if waits else "has been agreed to meanwhile"
    seat.shown.require("awaits_answer", waits, f"This march {state}. {AGAIN}")
    typed = {} if answer.travel is None or not answer.agree else {"travel": answer.travel}
    travel = seat.shown.edits(typed, {"travel": march.travel}).get("travel", march.travel)
    agreed = with_march(domain, replace(march, agreed=True, travel=travel))
    seat.save(domain, agreed if answer.agree else without_march(domain, march.id))
    _tell(seat, domain, march, "is agreed to" if answer.agree else REFUSED, answer.reason)


@domain_command(Who.RULER)
def call_off_march(seat: Seat, domain: Domain, march_id: str) -> None:
    seat.require_month_shown()
    seat.require_unlocked()
    march = find_march(domain, march_id)
    if march.stage is Stage.RETURNING:
        raise Conflict("This march is already on its way home.")
    _require_no_battle(domain, march)
    seat.save(domain, orders.turn_back(domain, march, seat.campaign.month))
    _tell(seat, domain, march, "turns back" if march.away else "is called off")


@domain_query(Who.RULER)
def recent_refusals(seat: Seat, domain: Domain) -> list[Line]:
    """Of this month and the last: the latest for each target, unless a march on it has been ordered since."""
    line, month = JOURNAL.c, seat.campaign.month
    recent = or_(about(domain.id, month), about(domain.id, month - 1)), line.kind == "march", ~line.undone
    # What is said of aid for this domain begins otherwise.
    told = or_(line.text.startswith("A march "), line.text.like(f"The march % {REFUSED}."))
    latest = select(func.max(line.seq)).where(line.campaign_id == seat.campaign.id, *recent, told)
    query = lines_query(seat, line.seq.in_(latest.group_by(line.other_id).correlate(None)))
    return read_lines(seat, query.where(line.text.startswith("The ")).order_by(line.seq))


def _require_heads_shown(seat: Seat, domain: Domain, unit_ids: Collection[str]) -> None:
    """`heads` has the size of each unit that there was to choose from."""
    shown = seat.shown.get("heads")
    changed = [
        f"{headcount(labelled(domain, unit))} now."
        for unit in domain.holdings.units
        if isinstance(shown, dict) and unit.id in unit_ids and shown.get(unit.id) != unit.count
    ]
    if changed:
        raise Stale(f"{' '.join(changed)} {AGAIN}", ["heads"])


def _require_no_battle(domain: Domain, march: March) -> None:
    if battle_of(domain, march):
        raise Conflict("This march is in a battle that is not finished. The GM must end that first.")


def _tell(seat: Seat, domain: Domain, march: March, news: str, reason: str = "") -> None:
    target = load_domains(seat.db, with_ids(march.target_id)).get(march.target_id)
    text = f"The {orders.errand(march, target)} {news}."
    seat.clerk.note(domain, "march", text, Audience.RULERS, other=target, reason=reason)
    if target and not march.hostile:
        text = f"The aid from {domain.known_as} {news}."
        seat.clerk.note(target, "march", text, Audience.RULERS, other=domain)
