"""The world: a campaign's domains, and all that lies between them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from pydantic import InstanceOf

from domains.rules.realm.army.state import Offer
from domains.rules.realm.characters.state import Character, Throne
from domains.rules.realm.domain import Domain
from domains.rules.realm.economy.orders import Order
from domains.rules.realm.events.clocks import Clock
from domains.rules.realm.events.state import Dilemma, Draw, Hook, Recent
from domains.rules.realm.map.fog import Discovery
from domains.rules.realm.map.grid import Grid
from domains.rules.realm.map.known import KnownHexes
from domains.rules.realm.outcomes.state import Scheduled
from domains.rules.realm.sieges.state import EndedSiege, Siege
from domains.rules.realm.sites.state import Site
from domains.rules.realm.treaties.state import NO_TREATIES, Treaties, Treaty


@dataclass(frozen=True, slots=True)
class World:
    """A close takes the whole of it. A deed between closes takes a few domains, and their ties."""

    #: By id, in order of name.
    domains: Mapping[str, Domain]
    #: Those for the open month, by domain.
    orders: Mapping[str, Order] = field(default_factory=dict)
    #: Oldest first.
    offers: tuple[Offer, ...] = ()
    #: By id. Only those that the close or the deed can touch, and all who hold the thrones below.
    characters: Mapping[str, Character] = field(default_factory=dict)
    #: By domain, in the order of the domains.
    thrones: Mapping[str, Throne] = field(default_factory=dict)
    #: By domain, the names of its players by their ids. The GMs play the others.
    #: A close also has, by the id of any exiles, those for whom they fight.
    #: Only wars and outcomes ask, so a close with no march, revolt or outcome in it is given none.
    players: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: The soonest first, and then the oldest.
    scheduled: tuple[Scheduled, ...] = ()
    #: By id, oldest first. A deed between closes is given only those that it can move.
    clocks: Mapping[str, Clock] = field(default_factory=dict)
    #: These three are in no order.
    draws: tuple[Draw, ...] = ()
    dilemmas: tuple[Dilemma, ...] = ()
    hooks: tuple[Hook, ...] = ()
    #: The open ones, by target, and those that have ended since the world was read.
    sieges: Mapping[str, Siege] = field(default_factory=dict)
    ended_sieges: tuple[EndedSiege, ...] = ()
    #: By domain.
    recent_events: Mapping[str, Recent] = field(default_factory=dict)
    #: With the proposals. A deed between closes has all those of its own domains, and no others.
    treaties: InstanceOf[Treaties] = NO_TREATIES
    #: Those that have ended since the world was read.
    ended_treaties: tuple[Treaty, ...] = ()
    #: The map, with no fog. A world in which no domain has a hex is given none. The rules never change it.
    grid: InstanceOf[Grid] | None = field(default=None, compare=False)
    #: In a close, the map as they know it, for each player whose march has a way and has not left.
    known_maps: Mapping[str, InstanceOf[KnownHexes]] = field(default_factory=dict, compare=False)
    #: What the close or the deed has revealed so far.
    discoveries: tuple[Discovery, ...] = ()
    #: By id. Only those for which a march, an outcome or an event may ask.
    sites: Mapping[str, Site] = field(default_factory=dict)
    #: The members who are GMs. It comes with the sites.
    gms: frozenset[str] = frozenset()

    def active(self) -> list[Domain]:
        return [domain for domain in self.domains.values() if domain.active]

    def with_domains(self, changed: Iterable[Domain]) -> "World":
        return replace(self, domains={**self.domains, **{domain.id: domain for domain in changed}})

    def with_character(self, changed: Character) -> "World":
        return replace(self, characters={**self.characters, changed.id: changed})

    def with_throne(self, domain_id: str, throne: Throne | None) -> "World":
        thrones = {**self.thrones, domain_id: throne}
        return replace(self, thrones={key: each for key, each in thrones.items() if each})

    def players_of(self, domain_id: str) -> Mapping[str, str]:
        return self.players.get(domain_id, {})

    def share_a_ruler(self, one_id: str, other_id: str) -> bool:
        return not self.players_of(one_id).keys().isdisjoint(self.players_of(other_id))

    def are_friends(self, one_id: str, other_id: str) -> bool:
        """Ruling: no army attacks that of its own ruler, or of a domain that it is at peace with."""
        return self.share_a_ruler(one_id, other_id) or self.treaties.at_peace(one_id, other_id)

    def offers_of(self, domain_id: str) -> list[Offer]:
        return [offer for offer in self.offers if domain_id in (offer.giver_id, offer.receiver_id)]
