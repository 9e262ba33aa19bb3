"""Handing troops and engines to another domain."""

from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.battle.troops import Battery, Unit
from domains.rules.realm.army import offers, unit_list
from domains.rules.realm.domain import Domain
from domains.rules.realm.marches.troops_and_engines import engines_owned
from domains.services.army import requests, shown
from domains.services.army.views import Army, changed_army
from domains.services.core.problems import NotFound
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, domain_command


@domain_command(Who.RULER)
def make_offer(seat: Seat, giver: Domain, asked: requests.NewOffer) -> Army:
    seat.require_unlocked()
    receiver = seat.domain(asked.to)
    goods: Unit | Battery
    if asked.unit_id and not asked.engine:
        unit = unit_list.unit_of(giver, asked.unit_id)
        shown.require_unit(seat, unit)
        goods = replace(unit, count=asked.count or unit.count)
    elif asked.engine and not asked.unit_id:
        goods = Battery(asked.engine, asked.count or engines_owned(giver, asked.engine) or 1)
    else:
        raise Illegal("An offer names either a unit_id or an engine.")
    world = seat.world([giver.id, receiver.id])
    seat.save_world(world, offers.make_offer(world, giver, receiver, goods, seat.clerk))
    return changed_army(seat, giver, giver)


@domain_command(Who.RULER)
def answer_offer(seat: Seat, domain: Domain, offer_id: str, accept: bool) -> Army:
    seat.require_unlocked()
    world = seat.world([domain.id])
    offer = next((each for each in world.offers_of(domain.id) if each.id == offer_id), None)
    if offer is None:
        raise NotFound(f"{domain.name} has no such open offer.")
    after = offers.answer(world, offer, domain.id, accept, seat.clerk)
    ours = seat.save_world(world, after).domains[domain.id]
    return changed_army(seat, ours, ours)
