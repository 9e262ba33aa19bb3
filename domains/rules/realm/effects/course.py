"""How an effect comes to a domain, and how it goes."""

from collections.abc import Mapping
from dataclasses import replace

from domains.rules.base.refusal import Illegal
from domains.rules.realm.domain import Domain
from domains.rules.realm.effects.terms import MOST_EFFECTS, Effect
from domains.rules.realm.journal.clerk import Clerk


def with_effect(domain: Domain, effect: Effect) -> Domain:
    effects = domain.holdings.effects
    if len(effects) >= MOST_EFFECTS:
        raise Illegal(f"A domain has at most {MOST_EFFECTS} effects at once. End one of {domain.name}'s.")
    if effect.payment and effect.payment.to == domain.id:
        raise Illegal(f"{domain.name} cannot pay itself.")
    return replace(domain, holdings=replace(domain.holdings, effects=(*effects, effect)))


def without_effect(domain: Domain, effect: Effect) -> Domain:
    left = tuple(each for each in domain.holdings.effects if each.id != effect.id)
    return replace(domain, holdings=replace(domain.holdings, effects=left))


def expire_effects(domains: Mapping[str, Domain], clerk: Clerk) -> dict[str, Domain]:
    """The domains that lose an effect at this close. Ruling: its months pass whatever the domain's status."""
    changed: dict[str, Domain] = {}
    for key in sorted(key for key, domain in domains.items() if domain.holdings.effects):
        for effect in domains[key].holdings.effects:
            if effect.last_month > clerk.month:
                continue
            changed[key] = without_effect(changed.get(key, domains[key]), effect)
            for party in (key, effect.payment.to) if effect.payment else (key,):
                if party in domains:
                    clerk.note(domains[party], "effect", f"{effect.name} has run its course.")
    return changed
