"""Making outcomes happen between closes."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import Annotated

from pydantic import Field

from domains.rules.base.fields import Note
from domains.rules.dice.sources import SeededDice
from domains.rules.realm.battles.war_log import WarLog
from domains.rules.realm.domain import Domain
from domains.rules.realm.events.clocks import Clock
from domains.rules.realm.journal.clerk import Event
from domains.rules.realm.journal.events import Audience
from domains.rules.realm.outcomes.foresight import (
    clocks_named,
    domains_named,
    openly,
    require_sound,
    sites_named,
    touch_the_map,
)
from domains.rules.realm.outcomes.scene import Scene
from domains.rules.realm.outcomes.state import Fate
from domains.rules.realm.outcomes.striking import OtherDice, conclude, strike
from domains.rules.realm.outcomes.vocabulary import Outcome, Outcomes
from domains.rules.realm.world import World
from domains.services.battles.results import store_results_of_close
from domains.services.core.problems import NotFound
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.shown import AGAIN
from domains.services.core.transactions import Who, domain_command
from domains.services.domains.selection import named_domains
from domains.storage.queries.allies import with_allies_at
from domains.storage.queries.outcomes import load_clocks
from domains.storage.queries.rulers import load_players
from domains.storage.queries.world import with_sites

SUMMARY_LENGTH = 280
#: As many ids as one statement can safely name.
FEW = 1_000


class Happening(Request):
    outcomes: Annotated[Outcomes, Field(min_length=1)]
    price: bool = False
    """Refuse it all unless the treasury covers the money. Otherwise a loss takes what there is."""
    reason: Note = ""
    """Whoever reads the domain's books can read it."""


class Happened(View):
    lines: list[str]
    """What the domain's rulers can read of it."""
    for_gms: list[str]
    """All of it, with the names of hidden domains."""
    battle_ids: list[str]

    @property
    def summary(self) -> str:
        """The same in a line or two."""
        return shorten(" ".join(self.for_gms), SUMMARY_LENGTH, placeholder=" …")


@domain_command(Who.GM)
def make_happen(seat: Seat, domain: Domain, it: Happening) -> Happened:
    seat.require_month_shown()
    return apply_now(seat, domain.id, it.outcomes, price=it.price, reason=it.reason)


def apply_now(
    seat: Seat, domain_id: str | None, outcomes: Outcomes, *, price: bool = False, reason: str = ""
) -> Happened:
    """It refuses what does not fit the domain, and a ``price`` that its treasury cannot cover."""
    fate = Fate(domain_id, outcomes, reason, price)
    before = world_of(seat, [fate])
    if domain := before.domains.get(domain_id or ""):
        told = (
            f"{domain.name} is now at SIZ {domain.siz}, so the figures that you were shown are old. {AGAIN}"
        )
        seat.shown.require("siz", domain.siz, told)
    return _apply(seat, before, [fate])[1]


def apply_fates(seat: Seat, fates: Sequence[Fate]) -> World:
    """The same for any number of domains, in as many queries as for one. Returns them as they then stand."""
    return _apply(seat, world_of(seat, fates), fates)[0]


def world_of(seat: Seat, fates: Sequence[Fate]) -> World:
    """The domains that these touch. Outcomes that could never fit, or name an unknown domain, are refused."""
    for fate in fates:
        require_sound(fate, seat.rules)
    ids = [fate.domain_id for fate in fates if fate.domain_id]
    return world_named(seat, ids, [outcome for fate in fates for outcome in fate.outcomes])


def world_named(seat: Seat, domain_ids: Sequence[str], outcomes: Sequence[Outcome]) -> World:
    """These domains, and the domains, sites and clocks that the outcomes name. Any gone is refused."""
    domains = {domain.id: domain for domain in named_domains(seat, [*domain_ids, *domains_named(outcomes)])}
    scope = ("domain_id", list(domains)) if len(domains) <= FEW else ("campaign_id", [seat.campaign.id])
    clocks = named_clocks(seat, clocks_named(outcomes))
    world = with_the_map(seat, World(domains, players=load_players(seat.db, *scope), clocks=clocks), outcomes)
    if missing := next((key for key in sites_named(outcomes) if key not in world.sites), None):
        raise NotFound(f"This campaign has no site with the id {missing}. Nothing was changed.")
    return world


def with_the_map(seat: Seat, world: World, outcomes: Sequence[Outcome]) -> World:
    """If they reveal anything on it."""
    if not touch_the_map(outcomes):
        return world
    return with_sites(seat.db, seat.campaign.id, world, sites_named(outcomes))


def named_clocks(seat: Seat, ids: Sequence[str]) -> Mapping[str, Clock]:
    found = load_clocks(seat.db, seat.campaign.id, ids)
    if missing := next((key for key in ids if key not in found), None):
        raise NotFound(f"This campaign has no clock with the id {missing}. Nothing was changed.")
    return found


def _apply(seat: Seat, before: World, fates: Sequence[Fate]) -> tuple[World, Happened]:
    def strike_all(scene: Scene, dice: OtherDice) -> None:
        for fate in fates:
            strike(scene, fate, dice)

    return play_out(seat, before, strike_all, {None, *(fate.domain_id for fate in fates)})


def play_out(
    seat: Seat, before: World, deed: Callable[[Scene, OtherDice], None], ours: Collection[str | None]
) -> tuple[World, Happened]:
    """The deed strikes with fresh dice, and all is stored. The reply's ``lines`` are those of ``ours``."""
    clerk, log, seed = seat.clerk, WarLog(), fresh_seed()
    named, before = before.domains, _with_guests(seat, before)
    scene, first = Scene(before, clerk, closing=False), len(clerk.events)
    deed(scene, OtherDice(SeededDice(seed), seed.hex()))
    after = conclude(scene, log)
    events = clerk.events[first:]
    read = [each for each in events if each.domain_id in ours or each.audience is Audience.PUBLIC]
    seat.save_world(before, after)
    happened = Happened(
        lines=for_rulers(read),
        for_gms=[openly(each) for each in events],
        battle_ids=_store_battles(seat, before, log),
    )
    return replace(after, domains={key: after.domains[key] for key in named}), happened


def _with_guests(seat: Seat, world: World) -> World:
    """They fight any raiders."""
    homes = with_allies_at(seat.db, seat.campaign.id, world.domains)
    if not (others := homes.keys() - world.domains.keys()):
        return world
    players = load_players(seat.db, "domain_id", others)
    return replace(world, domains={**homes, **world.domains}, players={**world.players, **players})


def for_rulers(events: Iterable[Event]) -> list[str]:
    """A line for them alone names a hidden domain only in revealing it."""
    read = (each for each in events if each.audience is not Audience.GM)
    return [openly(each) if each.audience is Audience.RULERS else each.text for each in read]


def _store_battles(seat: Seat, before: World, log: WarLog) -> list[str]:
    if not log.battles:
        return []
    clerk = seat.clerk
    # Their seeds do not come from the month's, so they have no label under it.
    log.battles, log.lines = [replace(each, label=None) for each in log.battles], len(clerk.events)
    seat.write_journal()
    return store_results_of_close(seat, before, log, clerk)
