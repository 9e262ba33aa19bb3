"""Lasting effects, and the domains that they pay."""

from collections.abc import Iterable

from sqlmodel import Session

from domains.rules.realm.domain import Domain
from domains.rules.realm.effects.terms import Effect
from domains.storage.queries.domains import having, load_domains, of_campaign, with_ids
from domains.storage.tables.effects import EffectRow


def load_effects(db: Session, campaign_id: str, paying: str | None = None) -> list[tuple[Domain, Effect]]:
    """All of them, or those that pay one domain. Each comes with the domain that it lies on."""
    which = having(EffectRow, payee_id=paying) if paying else having(EffectRow)
    return [
        (domain, each)
        for domain in load_domains(db, of_campaign(campaign_id), which).values()
        for each in domain.holdings.effects
        if not paying or (each.payment and each.payment.to == paying)
    ]


def load_receivers(db: Session, campaign_id: str, effects: Iterable[Effect]) -> dict[str, Domain]:
    """The domains that these effects pay, hidden ones included."""
    ids = {each.payment.to for each in effects if each.payment}
    return load_domains(db, of_campaign(campaign_id), with_ids(*ids)) if ids else {}
