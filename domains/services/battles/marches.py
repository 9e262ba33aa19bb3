"""Ordering marches, answering them and calling them off."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from domains.rules import limits
from domains.rules.fields import Id, Note
from domains.rules.realm.campaigning import march_orders
from domains.rules.realm.campaigning.baggage import march_of, with_march, without_march
from domains.rules.realm.campaigning.state import Aim, Engines, March, Stage
from domains.rules.realm.clerk import Audience
from domains.rules.realm.domain import Domain
from domains.rules.refusal import Illegal
from domains.services.battles.march_views import MarchView, bound_for, knows_of, march_views
from domains.services.problems import Conflict, Forbidden, NotFound
from domains.services.seat import Seat
from domains.services.shapes import Request
from domains.services.transactions import Who, domain_command
from domains.storage.domains import DOMAINS, load_domains

LONGEST_TRAVEL = 120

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
    seat.require_unlocked()
    if order.travel:
        seat.require_gm()
    target, member, clerk = seat.domain(order.target_id), seat.member, seat.clerk
    rules_both = target.id in member.ruled
    if (
        order.aim is not Aim.AID
        and rules_both
        and not member.gm
        and not march_orders.retakes(order.aim, target)
    ):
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
    domain = seat.save(domain, march_orders.order_march(domain, target, march, seat.rules))
    (view,), errand = march_views(seat, [(domain, march)]), march_orders.errand(march, target)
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
    seat.require_unlocked()
    own = march_of(end, march_id)
    found = [(end, own)] if own else [each for each in bound_for(seat, end) if each[1].id == march_id]
    if not found or not knows_of(seat, *found[0]):
        raise NotFound("There is no such march for you to answer.")
    domain, march = found[0]
    if not seat.member.gm and (march.hostile or march.target_id not in seat.member.ruled):
        raise Forbidden("A GM answers an attack, and the target's ruler an offer of aid.")
    if answer.travel is not None:
        seat.require_gm()
    if march.away:
        raise Conflict("This march has already set out.")
    travel = march.travel if answer.travel is None else answer.travel
    agreed = with_march(domain, replace(march, agreed=True, travel=travel))
    seat.save(domain, agreed if answer.agree else without_march(domain, march.id))
    _tell(seat, domain, march, "is agreed to" if answer.agree else "is refused", answer.reason)


@domain_command(Who.RULER)
def call_off_march(seat: Seat, domain: Domain, march_id: str) -> None:
    seat.require_unlocked()
    march = march_of(domain, march_id)
    if march is None:
        raise NotFound(f"{domain.name} has no such march.")
    if march.stage is Stage.RETURNING:
        raise Conflict("This march is already on its way home.")
    seat.save(domain, march_orders.turn_back(domain, march, seat.campaign.month))
    _tell(seat, domain, march, "turns back" if march.away else "is called off")


def _tell(seat: Seat, domain: Domain, march: March, news: str, reason: str = "") -> None:
    target = load_domains(seat.db, DOMAINS.c.id == march.target_id).get(march.target_id)
    text = f"The {march_orders.errand(march, target)} {news}."
    seat.clerk.note(domain, "march", text, Audience.RULERS, other=target, reason=reason)
    if target and not march.hostile:
        text = f"The aid from {domain.known_as} {news}."
        seat.clerk.note(target, "march", text, Audience.RULERS, other=domain)
