"""Ordering marches, answering them and calling them off."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from domains.rules.realm.army.unit_list import headcount, labelled
from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording import allies, marches
from domains.rules.realm.journal.wording.marches import Obstacle
from domains.rules.realm.marches import orders
from domains.rules.realm.marches.availability import battle_of
from domains.rules.realm.marches.state import Aim, March, MarchStage
from domains.rules.realm.marches.travel import give_up, mention_of, tell
from domains.rules.realm.marches.troops_and_engines import (
    heads_of,
    march_of,
    units_of,
    with_march,
    without_march,
)
from domains.rules.realm.sites.state import Site
from domains.rules.realm.treaties.peace import require_no_peace
from domains.services.allies.orders import ally_asked_for, welcome
from domains.services.core.problems import Conflict, Forbidden, NotFound
from domains.services.core.seat import Seat
from domains.services.core.shown import AGAIN, Stale
from domains.services.core.transactions import Who, domain_command, domain_query
from domains.services.domains.views import players_of
from domains.services.journal.reading import Line, read_lines
from domains.services.marches.coming_battles import find_march
from domains.services.marches.requests import MarchAnswer, MarchOrder
from domains.services.marches.views import MarchView, coming_to, knows_of, march_views
from domains.services.marches.ways import plan_journey, require_travel_shown, target_of
from domains.services.treaties.standing import treaties_of
from domains.storage.queries.domains import load_domains, with_ids
from domains.storage.queries.marches import standing_refusals

_News = Callable[[Aim, Mention | None], Told]


@domain_command(Who.RULER)
def order_march(seat: Seat, domain: Domain, order: MarchOrder) -> MarchView:
    seat.require_month_shown()
    seat.require_unlocked()
    _require_heads_shown(seat, domain, order.unit_ids)
    if order.travel:
        seat.require_gm()
    target, member, clerk = target_of(seat, order), seat.member, seat.clerk
    rules_both, treaties = target.id in member.ruled, treaties_of(seat, domain.id)
    ally = ally_asked_for(seat, domain, order, treaties)
    leader = None if order.stay else ally
    accepted = order.aim is Aim.AID and (rules_both or treaties.allied(domain.id, target.id))
    march = March(
        clerk.new_id(domain, "march"),
        target.id,
        order.aim,
        order.unit_ids,
        order.engines,
        ordered_by=None if member.gm else member.id,
        agreed=member.gm or accepted,
        site=target.name if isinstance(target, Site) else None,
        siege=order.siege_order(order.aim),
        stay=order.stay,
        leader_id=leader.id if leader else None,
    )
    if isinstance(target, Site):
        ordered = orders.order_assault(domain, target, march)
    else:
        if march.hostile:
            require_no_peace(treaties, domain, target, member.gm)
        ordered = orders.order_march(domain, target, march, seat.rules, rules_both)
    way, travel = plan_journey(seat, domain, target, order)
    require_travel_shown(seat, march := replace(march, way=way, travel=travel))
    enemy = None if isinstance(target, Site) else target
    if leader and seat.sight.rules_over(leader):
        domain = welcome(seat, domain, ordered, march, leader, mention_of(march, enemy))
        return _ordered(seat, domain, find_march(domain, march.id), enemy)
    domain = seat.save(domain, with_march(ordered, march))
    if leader:
        heads = heads_of(units_of(domain, march))
        clerk.note(
            leader, allies.asked_to_join(domain.mention, mention_of(march, enemy), heads), other=domain
        )
    return _ordered(seat, domain, march, enemy)


def _ordered(seat: Seat, domain: Domain, march: March, target: Domain | None) -> MarchView:
    clerk = seat.clerk
    (view,) = march_views(seat, [(domain, march)])
    tell(clerk, domain, march, target, marches.ordered)
    if view.awaits == "gm":
        tell(clerk, domain, march, target, marches.approval_asked, domain.name)
    if target and not march.hostile:
        clerk.note(target, marches.aid_sent(domain.mention, bool(view.awaits)), other=domain)
    return view


@domain_command(Who.RULER)
def answer_march(seat: Seat, end: Domain, march_id: str, answer: MarchAnswer) -> None:
    """The GM answers an attack, the target's ruler an offer of aid, and a leader those who would join it.

    ``end`` is the march's target, leader or home, since a ruler cannot name a hidden domain that offers aid.
    """
    seat.require_month_shown()
    seat.require_unlocked()
    own = march_of(end, march_id)
    found = [(end, own)] if own else [each for each in coming_to(seat, end) if each[1].id == march_id]
    if not found or not knows_of(seat, *found[0]):
        raise NotFound("There is no such march for you to answer. It may be over, refused or called off.")
    domain, march = found[0]
    if not seat.member.gm and march.helped_id not in seat.member.ruled:
        who = "its leader an offer to join" if march.leader_id else "the target's ruler an offer of aid"
        raise Forbidden(f"A GM answers an attack, and {who}.")
    if answer.travel is not None:
        seat.require_gm()
    if march.away and (answer.agree or not march.ally_id or march.stage is MarchStage.RETURNING):
        raise Conflict("This march has already set out.")
    _require_no_battle(domain, march)
    waits = orders.awaits_an_answer(march, seat.rules)
    state = "now waits for an answer" if waits else "has been agreed to meanwhile"
    seat.shown.require("awaits_answer", waits, f"This march {state}. {AGAIN}")
    if march.away:
        _send_away(seat, domain, march)
        return
    typed = {} if answer.travel is None or not answer.agree else {"travel": answer.travel}
    travel = seat.shown.edits(typed, {"travel": march.travel}).get("travel", march.travel)
    way = march.way if travel == march.travel else None
    news = marches.agreed if answer.agree else marches.refused
    _tell(seat, domain, march, news, marches.aid_answered(domain.mention, answer.agree), answer.reason)
    march = replace(march, agreed=march.agreed or seat.member.gm or not march.hostile, travel=travel, way=way)
    if not answer.agree:
        seat.save(domain, without_march(domain, march.id))
    elif march.leader_id and _speaks_for(seat, march.leader_id, end):
        _take_along(seat, domain, march, march.leader_id)
    else:
        seat.save(domain, with_march(domain, march))


def _speaks_for(seat: Seat, leader_id: str, end: Domain) -> bool:
    """A GM's approval is not a player's consent, unless it is given in that player's domain."""
    return not seat.member.gm or end.id == leader_id or not players_of(seat, {leader_id})[leader_id]


def _take_along(seat: Seat, home: Domain, march: March, leader_id: str) -> None:
    found = load_domains(seat.db, with_ids(leader_id, march.target_id))
    target = found.get(march.target_id)
    welcome(seat, home, home, march, found[leader_id], mention_of(march, target))
    if not march.welcomed and orders.awaits_an_answer(replace(march, welcomed=True), seat.rules):
        tell(seat.clerk, home, march, target, marches.approval_asked, home.name)


def _send_away(seat: Seat, home: Domain, march: March) -> None:
    target = _target(seat, march)
    seat.save(home, give_up(home, march, target, Obstacle.SENT_AWAY, seat.clerk))


@domain_command(Who.RULER)
def call_off_march(seat: Seat, domain: Domain, march_id: str) -> None:
    seat.require_month_shown()
    seat.require_unlocked()
    march = find_march(domain, march_id)
    if march.stage is MarchStage.RETURNING:
        raise Conflict("This march is already on its way home.")
    _require_no_battle(domain, march)
    seat.save(domain, orders.turn_back(domain, march, seat.campaign.month))
    news = partial(marches.recalled, away=march.away)
    _tell(seat, domain, march, news, marches.aid_recalled(domain.mention, march.away))


@domain_query(Who.RULER)
def recent_refusals(seat: Seat, domain: Domain) -> list[Line]:
    return read_lines(seat, standing_refusals(seat.campaign.id, domain.id, seat.campaign.month))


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


def _tell(seat: Seat, home: Domain, march: March, news: _News, aid: Told, reason: str = "") -> None:
    """``news`` is for its home, and ``aid`` for a target that it would help."""
    target = _target(seat, march)
    seat.clerk.note(home, news(march.aim, mention_of(march, target)), other=target, reason=reason)
    if target and not (march.hostile or march.staying):
        seat.clerk.note(target, aid, other=home)


def _target(seat: Seat, march: March) -> Domain | None:
    """Even a hidden one. None for a site."""
    return load_domains(seat.db, with_ids(march.target_id)).get(march.target_id)
