"""A member at work in one campaign, for the length of one transaction."""

import secrets
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property
from typing import TypeVar, cast

from domains.rules.dice.sources import SEED_BYTES, SeededDice
from domains.rules.realm.allies.partings import may_part_allies, tell_of_partings, turn_back_the_parted
from domains.rules.realm.domain import Domain
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.news import announce
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.sieges.between_closes import lift_abandoned, may_end_a_siege
from domains.rules.realm.treaties.state import Treaty
from domains.rules.realm.world import World
from domains.services.core.problems import Conflict, Forbidden, NotFound
from domains.services.core.server import Server
from domains.services.core.shown import Shown
from domains.storage.database import Session
from domains.storage.queries.allies import bound_by_allied_marches
from domains.storage.queries.domains import domains_by_id, store_changes
from domains.storage.queries.fog import store_discoveries
from domains.storage.queries.journal import write_lines
from domains.storage.queries.members import Member
from domains.storage.queries.rulebooks import load_rulebook
from domains.storage.queries.sight import Sight
from domains.storage.queries.treaties import shelve
from domains.storage.queries.world import load_world_around, store_world
from domains.storage.tables.campaigns import CampaignRow, MonthRow

NO_SUCH_DOMAIN = "There is no such domain."

Read = TypeVar("Read")


def fresh_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


class Seat:
    def __init__(
        self, server: Server, db: Session, campaign: CampaignRow, member: Member, shown: Shown | None = None
    ) -> None:
        self.server = server
        self.db = db
        self.campaign = campaign
        self.member = member
        self.shown = shown or Shown()
        self.month_at_start = campaign.month
        self.seq_at_start = campaign.last_seq
        self.kinds_written: set[str] = set()
        #: Nothing changes under such a seat, so it reads each thing only once.
        self.read_only = False
        self._domains: dict[str, Domain] = {}
        self._read: dict[object, object] = {}
        self._clerk: Clerk | None = None

    @cached_property
    def now(self) -> datetime:
        return self.server.clock()

    @property
    def sight(self) -> Sight:
        return Sight(self.campaign.id, self.campaign.open_books, self.member)

    @property
    def rules(self) -> Rulebook:
        return load_rulebook(self.db, self.campaign.rulebook_id)

    @property
    def month_row(self) -> MonthRow:
        """The open month's. It holds the secret seed."""
        return self.db.get_one(MonthRow, (self.campaign.id, self.campaign.month))

    @property
    def clerk(self) -> Clerk:
        """Writes in the member's name, when the transaction ends. It never holds the month's secret dice."""
        if self._clerk is None:
            dice = SeededDice(fresh_seed())
            self._clerk = Clerk(self.campaign.month, self.rules, dice, salt=secrets.token_hex(8))
        return self._clerk

    @property
    def latest_seq(self) -> int:
        """The number of the journal's latest line, counting what the clerk has yet to write."""
        return self.campaign.last_seq + len(self.clerk.events)

    def write_journal(self, clerk: Clerk | None = None) -> None:
        """Write what the seat's clerk has noted so far, and then what ``clerk`` has."""
        for each in (self._clerk, clerk):
            if each:
                events = ((self.member.name, event) for event in each.events)
                write_lines(self.db, self.campaign, each.month, self.now, events)
                self.kinds_written.update(event.kind for event in each.events)
        self._clerk = None

    def read_once(self, query: Callable[[Session, Sight], Read]) -> Read:
        """A page's menu, body and watch all ask the same things, so a reader reads each once."""
        if not (self.read_only and query in self._read):
            self._read[query] = query(self.db, self.sight)
        return cast(Read, self._read[query])

    def domain(self, domain_id: str) -> Domain:
        """A domain of this campaign that the member can see."""
        if not (self.read_only and domain_id in self._domains):
            campaign_id, domain = domains_by_id(self.db, [domain_id]).get(domain_id, ("", None))
            if not (domain and campaign_id == self.campaign.id and self.sight.sees(domain)):
                raise NotFound(NO_SUCH_DOMAIN)
            self._domains[domain_id] = domain
        return self._domains[domain_id]

    def save(self, before: Domain, after: Domain) -> Domain:
        """Store a change, and tell the neighbours what they would notice. ``before`` must be as stored."""
        announce(before, after, self.clerk)
        store_changes(self.db, self.campaign.id, {before.id: before}, {after.id: after})
        if may_part_allies(before, after):
            self.part_allies([before])
        if may_end_a_siege(before, after):
            world = self.world([after.id])
            return self.save_world(world, world).domains[after.id]
        return after

    def world(self, domain_ids: Sequence[str], character_ids: Sequence[str] = ()) -> World:
        """These, what ties them to others, and those others, even if the member cannot see them."""
        return load_world_around(self.db, domain_ids, character_ids)

    def save_world(self, before: World, after: World) -> World:
        """``before`` must be as it is stored. A siege that the change has left hollow is lifted."""
        after = lift_abandoned(after, self.clerk) if after.sieges else after
        for domain in after.domains.values():
            announce(before.domains[domain.id], domain, self.clerk)
        store_world(self.db, self.campaign.id, before, after)
        store_discoveries(self.db, self.campaign, after.discoveries)
        self.shelve_treaties(after.ended_treaties[len(before.ended_treaties) :])
        if changed := [it for it in before.domains.values() if may_part_allies(it, after.domains[it.id])]:
            self.part_allies(changed)
        return after

    def part_allies(self, changed: Sequence[Domain] = ()) -> None:
        """Guests and joiners whom a stored deed has left alone turn back. ``changed`` are as they were."""
        ids = bound_by_allied_marches(self.db, self.campaign.id)
        for home in changed:
            for march in (each for each in home.holdings.marches if each.allied):
                ids.update(filter(None, (home.id, march.ally_id, march.target_id)))
        if ids:
            world = self.world(sorted(ids))
            tell_of_partings(changed, world.domains, self.clerk)
            self.save_world(world, turn_back_the_parted(world, self.clerk))

    def shelve_treaties(self, ended: Sequence[Treaty]) -> None:
        """They take the number of a line of this deed or close, by which an undo finds them."""
        seq = max(self.seq_at_start + 1, self.campaign.last_seq)
        shelve(self.db, self.campaign.id, ended, self.campaign.month, seq)

    def require_gm(self) -> None:
        if not self.member.gm:
            raise Forbidden("Only a GM can do this.")

    def require_ruler(self, domain: Domain) -> None:
        if not self.sight.sees(domain):
            raise NotFound(NO_SUCH_DOMAIN)
        if not self.sight.rules_over(domain):
            raise Forbidden(f"Only the rulers of {domain.name} and the GMs can do this.")

    def require_books(self, domain: Domain) -> None:
        if not self.sight.reads_books(domain):
            raise Forbidden(f"The books of {domain.name} are for its rulers and the GMs.")

    def require_in_play(self, *, only_words: bool = False) -> None:
        """Every change needs this. Words change nothing in the game, so a frozen month takes them."""
        if self.campaign.archived:
            raise Conflict("This campaign is archived, and can only be read. A GM can reopen it.")
        if self.campaign.frozen and not (self.member.gm or only_words):
            raise Conflict(
                f"Month {self.campaign.month} was undone and its dice are public, "
                "so players can change nothing until it closes again."
            )

    def require_begun(self, month: int) -> None:
        if not 1 <= month <= self.campaign.month:
            raise NotFound(self._not_open(month))

    def require_open(self, month: int) -> None:
        if month != self.campaign.month:
            raise Conflict(self._not_open(month))

    def require_month_shown(self) -> None:
        """For what is meant for one month, though its address does not name it. Every form says its month."""
        if isinstance(month := self.shown.get("month"), int):
            self.require_open(month)

    def _not_open(self, month: int) -> str:
        now = self.campaign.month
        state = "does not exist" if month < 1 else "has closed" if month < now else "has not begun"
        return f"Month {month} {state}. The open month is {now}."

    def require_orders(self, domain: Domain) -> None:
        """Whatever a ruler does with a domain's troops or builders needs this."""
        self.require_unlocked()
        domain.require_active()

    def require_unlocked(self) -> None:
        """Whatever a player decides for the coming close needs this."""
        if self.campaign.locked and not self.member.gm:
            raise Conflict(f"The orders for month {self.campaign.month} are locked, and wait for the GM.")
