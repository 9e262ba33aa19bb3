"""Handing troops or engines to another domain. Ruling: nothing changes hands until the receiver agrees."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from domains.rules.base.refusal import Illegal
from domains.rules.base.wording import capitalised
from domains.rules.battle.troops import Battery, Unit
from domains.rules.realm.army import engines, unit_list
from domains.rules.realm.army.state import Offer
from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Told
from domains.rules.realm.journal.wording import army
from domains.rules.realm.marches.availability import require_free, strength_lost
from domains.rules.realm.world import World

MOST_OFFERS = 20

#: The giver, then the receiver.
Parties = tuple[Domain, Domain]


def hand_over(giver: Domain, receiver: Domain, goods: Unit | Battery, clerk: Clerk) -> Parties:
    _check_parties(giver, receiver)
    receiver.require_unbesieged("receive troops or engines")
    poorer, trainable = _part_with(giver, goods)
    if isinstance(goods, Unit):
        unit = replace(goods, id=clerk.new_id(receiver, "unit"))
        receiver = unit_list.add(receiver, unit, trainable, strength_lost(giver, [goods.id]))
    else:
        receiver = engines.gain(receiver, goods.engine, goods.count)
    _tell_both(giver, receiver, partial(army.handed_over, goods), clerk)
    return poorer, receiver


def _check_parties(giver: Domain, receiver: Domain) -> None:
    if giver.id == receiver.id:
        raise Illegal("A domain cannot hand anything over to itself.")
    for domain in (giver, receiver):
        if not domain.active:
            raise Illegal(f"Nothing can change hands while {domain.name} is {domain.status}.")


def _part_with(giver: Domain, goods: Unit | Battery) -> tuple[Domain, int]:
    """The giver without the goods, and how many veterans are among them."""
    giver.require_unbesieged("send troops or engines")
    if isinstance(goods, Battery):
        return engines.part_with(giver, goods.engine, goods.count), 0
    unit = unit_list.unit_of(giver, goods.id)
    require_free(giver, unit.id)
    if not unit_list.alike(unit, goods):
        raise Illegal(f"{capitalised(unit.called)} is no longer what was offered.")
    return unit_list.take(giver, unit, goods.count)


def make_offer(world: World, giver: Domain, receiver: Domain, goods: Unit | Battery, clerk: Clerk) -> World:
    """Nothing of the receiver's army is checked here, or a refusal would tell the giver about it."""
    _check_parties(giver, receiver)
    _part_with(giver, goods)
    if sum(offer.giver_id == giver.id for offer in world.offers) >= MOST_OFFERS:
        raise Illegal(f"A domain has at most {MOST_OFFERS} offers open. Withdraw one first.")
    number = max((offer.number for offer in world.offers), default=0) + 1
    offer = Offer(clerk.new_id(giver, "offer"), number, giver.id, receiver.id, goods)
    _tell_both(giver, receiver, partial(army.offer_made, goods), clerk)
    return replace(world, offers=(*world.offers, offer))


def answer(world: World, offer: Offer, domain_id: str, agreed: bool, clerk: Clerk) -> World:
    """The receiver accepts or declines. The giver can only withdraw."""
    incoming = offer.receiver_id == domain_id
    if agreed and not incoming:
        raise Illegal("Only the domain that an offer is made to can accept it.")
    return accept(world, offer, clerk) if agreed else call_off(world, offer, incoming, clerk)


def accept(world: World, offer: Offer, clerk: Clerk) -> World:
    giver, receiver = world.domains[offer.giver_id], world.domains[offer.receiver_id]
    receiver.require_active()
    try:
        _check_parties(giver, receiver)
        _part_with(giver, offer.goods)
    except Illegal:
        # The reason would tell the receiver what the giver's troops are doing, or how a hidden giver fares.
        raise Illegal(
            "What was offered cannot be handed over now. Try later, or decline the offer."
        ) from None
    return _without(world, offer).with_domains(hand_over(giver, receiver, offer.goods, clerk))


def call_off(world: World, offer: Offer, declined: bool, clerk: Clerk) -> World:
    giver, receiver = world.domains[offer.giver_id], world.domains[offer.receiver_id]
    _tell_both(giver, receiver, partial(army.offer_called_off, declined, offer.goods), clerk)
    return _without(world, offer)


def _tell_both(giver: Domain, receiver: Domain, told: Callable[[Mention, bool], Told], clerk: Clerk) -> None:
    clerk.note(giver, told(receiver.mention, False), other=receiver)
    clerk.note(receiver, told(giver.mention, True), other=giver)


def _without(world: World, offer: Offer) -> World:
    return replace(world, offers=tuple(other for other in world.offers if other.id != offer.id))
