"""How an effect comes to a domain, and how it goes."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.effects.terms import MOST_EFFECTS, Effect
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.wording.effects import begun, begun_for_receiver, ended
from domains.rules.realm.world import World


def with_effect(domain: Domain, effect: Effect) -> Domain:
    effects = domain.holdings.effects
    if len(effects) >= MOST_EFFECTS:
        raise Illegal(f"A domain has at most {MOST_EFFECTS} effects at once. End one of {domain.name}'s.")
    if effect.payment and effect.payment.to == domain.id:
        raise Illegal(f"{domain.name} cannot pay itself.")
    return domain.with_holdings(effects=(*effects, effect))


def begin_effect(
    domain: Domain, effect: Effect, receiver: Domain | None, clerk: Clerk, reason: str
) -> Domain:
    domain = with_effect(domain, effect)
    clerk.note(domain, begun(effect, receiver.mention if receiver else None), other=receiver, reason=reason)
    if receiver:
        told = begun_for_receiver(effect.name, effect.amount, effect.last_month, domain.mention)
        clerk.note(receiver, told, other=domain, reason=reason)
    return domain


def end_effect(
    domain: Domain,
    effect: Effect,
    others: Mapping[str, Domain],
    clerk: Clerk,
    by_gm: bool = False,
    reason: str = "",
) -> Domain:
    """Whoever it pays is among the ``others``."""
    receiver = others.get(effect.payment.to) if effect.payment else None
    for party in filter(None, (domain, receiver)):
        clerk.note(party, ended(effect.name, by_gm), reason=reason)
    left = tuple(each for each in domain.holdings.effects if each.id != effect.id)
    return domain.with_holdings(effects=left)


def expire_effects(world: World, clerk: Clerk) -> World:
    """Ruling: an effect's months pass whatever the domain's status."""
    domains = dict(world.domains)
    for key in sorted(key for key, domain in domains.items() if domain.holdings.effects):
        for effect in domains[key].holdings.effects:
            if effect.last_month <= clerk.month:
                domains[key] = end_effect(domains[key], effect, world.domains, clerk)
    return replace(world, domains=domains)
