"""One interaction: who asks, and which campaign, domain and month they mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import JsonValue

from domains.services.campaigns.settings import CampaignView, get_campaign
from domains.services.core.problems import NotFound
from domains.services.core.server import Caller, Server
from domains.services.core.shown import Shown
from domains.services.discord import finding
from domains.services.discord import wording as bot_words
from domains.services.discord.links import LinkedSeat, NotLinked, Place, User, meant_at, seats_of


@dataclass(frozen=True, slots=True)
class Meaning:
    label: str
    campaign_id: str
    domain_id: str | None = None


class Ambiguous(Exception):
    """The person is asked which they mean, and the command is then run again from its start."""

    def __init__(self, question: str, meanings: Sequence[Meaning]) -> None:
        self.question, self.meanings = question, meanings


@dataclass
class At:
    server: Server
    user: User
    place: Place
    interaction_id: str
    #: The values picked from a list.
    chosen: Sequence[str] = ()
    #: What the control carried.
    shown: Mapping[str, JsonValue] = field(default_factory=dict)
    #: What was typed in the option ``domain``.
    named_domain: str | None = None
    #: These two are None until a control or the command's own questions have settled them.
    known_seat: LinkedSeat | None = None
    known_domain: str | None = None

    @cached_property
    def seats(self) -> list[LinkedSeat]:
        return seats_of(self.server, self.user.id)

    @property
    def seat(self) -> LinkedSeat:
        if self.known_seat is None:
            meant = meant_at(self.seats, self.place)
            if len(meant) > 1 and self.named_domain:
                meant = [each for each in meant if self._has_domain(each, self.named_domain)] or meant[:1]
            if len(meant) > 1:
                raise Ambiguous(
                    bot_words.WHICH_CAMPAIGN, [Meaning(it.campaign, it.campaign_id) for it in meant]
                )
            self.known_seat = meant[0]
        return self.known_seat

    def enter(self, campaign_id: str) -> None:
        self.known_seat = next((each for each in self.seats if each.campaign_id == campaign_id), None)
        if self.known_seat is None:
            raise NotLinked

    @property
    def caller(self) -> Caller:
        """Its idempotency key is the interaction's id, so it serves for one change."""
        return Caller(self.server, self.seat.digest, request_key=self.interaction_id, shown=Shown(self.shown))

    @cached_property
    def campaign(self) -> CampaignView:
        """As it was when first asked for."""
        return get_campaign(self.caller, self.seat.campaign_id)

    @property
    def gm(self) -> bool:
        return self.seat.gm

    @property
    def month(self) -> int:
        """That of the control, or else the open one. The reply's controls belong to it."""
        month = self.shown.get("month")
        return month if isinstance(month, int) else self.seat.month

    @property
    def domain_id(self) -> str:
        """The one that the person named, or their own. Ask for it before anything is changed."""
        if self.known_domain is None and self.named_domain:
            self.known_domain = self.domain_called(self.named_domain)
        if self.known_domain is None:
            campaign_id = self.seat.campaign_id
            own = finding.own_domains(self.caller, campaign_id)
            if len(own) > 1:
                raise Ambiguous(
                    bot_words.WHICH_DOMAIN, [Meaning(name, campaign_id, key) for key, name in own.items()]
                )
            (self.known_domain,) = own
        return self.known_domain

    def move_on(self) -> None:
        """After a close, so that the reply and its controls are of the month that is open now."""
        self.shown, self.seats = {}, seats_of(self.server, self.user.id)
        self.enter(self.seat.campaign_id)
        self.campaign = get_campaign(self.caller, self.seat.campaign_id)

    def page_link(self, words: str, path: str) -> str:
        """Markup for a GM, who is often the host. So it is given even if only the host can open it."""
        origin = self.server.public_url or self.server.address
        return f"[{words}](<{origin}/campaigns/{self.seat.campaign_id}{path}>)"

    def domain_called(self, typed: str) -> str:
        """The id of a domain that the person can see, from its id or its name."""
        return finding.domain_called(self.caller, self.seat.campaign_id, typed)

    def _has_domain(self, seat: LinkedSeat, typed: str) -> bool:
        try:
            return bool(finding.domain_called(Caller(self.server, seat.digest), seat.campaign_id, typed))
        except NotFound:
            return False
