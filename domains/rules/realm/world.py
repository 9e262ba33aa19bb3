"""The world: a campaign's domains, and all that lies between them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from domains.rules.realm.army.state import Offer
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Order


@dataclass(frozen=True, slots=True)
class World:
    """A close takes the whole of it. A deed between closes takes a few domains, and their ties."""

    #: By id, in order of name.
    domains: Mapping[str, Domain]
    #: Those for the open month, by domain.
    orders: Mapping[str, Order] = field(default_factory=dict)
    #: Oldest first.
    offers: tuple[Offer, ...] = ()

    def active(self) -> list[Domain]:
        return [domain for domain in self.domains.values() if domain.active]

    def with_domains(self, changed: Iterable[Domain]) -> "World":
        return replace(self, domains={**self.domains, **{domain.id: domain for domain in changed}})

    def offers_of(self, domain_id: str) -> list[Offer]:
        return [offer for offer in self.offers if domain_id in (offer.giver_id, offer.receiver_id)]
