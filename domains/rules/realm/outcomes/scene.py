"""The world while outcomes strike it. It is copied once, at the end, however many domains they befall."""

from collections import ChainMap
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from domains.rules.base.refusal import Illegal
from domains.rules.battle.muster import Marshal
from domains.rules.realm.allies.armies import Armies
from domains.rules.realm.battles.clash import Contingent
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.clocks import Clock
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Told
from domains.rules.realm.map.fog import Discovery
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.vocabulary import Crowd, Hearers, Raiders
from domains.rules.realm.rulebook import portion
from domains.rules.realm.sites.state import Site
from domains.rules.realm.world import World

_NOTHING = Fate(None, ())


class Attack(NamedTuple):
    raiders: Raiders
    heads: int
    reason: str


@dataclass
class Scene:
    world: World
    clerk: Clerk
    #: Whether this is step 7 of a close, and not a deed between closes.
    closing: bool
    #: The one that is striking.
    fate: Fate = _NOTHING
    #: The shillings that it would have taken, had there been enough.
    unpaid: int = 0
    changed: dict[str, Domain] = field(default_factory=dict)
    moved: dict[str, Clock] = field(default_factory=dict)
    sites: dict[str, Site] = field(default_factory=dict)
    discoveries: list[Discovery] = field(default_factory=list)
    #: What everybody has been told of the map by the event or clock that is striking.
    told_to_all: frozenset[str] = frozenset()
    #: By domain. They are fought once all else has struck.
    attacks: dict[str, tuple[Attack, ...]] = field(default_factory=dict)
    #: Of ``world``. Its branches share it.
    armies: Armies | None = None

    def __post_init__(self) -> None:
        self.armies = self.armies or Armies(self.world.domains)
        self.marshal = Marshal(self.clerk.rules.war)

    def branch(self) -> "Scene":
        """A copy whose changes are its own."""
        copies = {name: copy(getattr(self, name)) for name in ("changed", "moved", "attacks", "sites")}
        return replace(self, **copies, discoveries=[])

    def site(self, site_id: str) -> Site:
        if site := self.sites.get(site_id) or self.world.sites.get(site_id):
            return site
        raise Illegal("The site that it would reveal is gone.")

    def find(self, domain_id: str) -> Domain:
        if domain := self.changed.get(domain_id) or self.world.domains.get(domain_id):
            return domain
        raise Illegal(f"This campaign has no domain with the id {domain_id}.")

    def guests(self, host_id: str) -> list[Contingent]:
        domains = ChainMap(self.changed, cast(dict[str, Domain], self.world.domains))
        return Armies(domains, like=self.armies).guests(host_id)

    def clock(self, clock_id: str) -> Clock:
        if clock := self.moved.get(clock_id) or self.world.clocks.get(clock_id):
            return clock
        raise Illegal("The clock that it would move is gone.")

    def put_clock(self, clock: Clock) -> None:
        self.moved[clock.id] = clock

    @property
    def subject(self) -> Domain | None:
        """Whom the fate befalls, as it stands."""
        return self.find(self.fate.domain_id) if self.fate.domain_id else None

    @property
    def domain(self) -> Domain:
        if domain := self.subject:
            return domain
        raise Illegal("It has no domain to befall.")

    @property
    def players(self) -> Mapping[str, str]:
        return self.world.players_of(self.domain.id)

    def put(self, domain: Domain) -> None:
        self.changed[domain.id] = domain

    def tell(self, told: Told) -> None:
        self.clerk.note(self.domain, told, reason=self.fate.reason)

    def heads(self, crowd: Crowd) -> int:
        """Ruling: a share of the populace is rounded down, but never to nobody while anybody lives there."""
        domain = self.domain
        if crowd.share and not domain.siz:
            raise Illegal(f"{domain.name} is at SIZ 0, so a share of its populace is nobody.")
        return crowd.count or max(portion(self.clerk.populace(domain), crowd.share), 1)

    def is_public(self, to: Hearers | None) -> bool:
        return to == "everybody" or not self.fate.domain_id
