"""Making the open month's draws, with the GMs' dice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from domains.rules.realm.domain import Domain
from domains.rules.realm.events.drawing import draw_events, without_follow_ups, without_this_months_dice
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.rulebook import Rulebook
from domains.rules.realm.stances.drawing import draw_marches, without_drawn_marches
from domains.rules.realm.world import World
from domains.services.core.seat import Seat
from domains.services.draws.wilds import wilds_of
from domains.services.event_table.own_copy import table_to_draw_from
from domains.services.months.gm_dice import gm_dice
from domains.services.stances.drawn_marches import tell_of_waiting
from domains.storage.queries.domains import store_changes
from domains.storage.queries.rulers import load_players
from domains.storage.queries.things import store_shared
from domains.storage.queries.world import load_world


def draw_at_opening(seat: Seat, world: World, closed_under: Rulebook) -> None:
    """``world`` is as the close left it."""
    turned_off = closed_under.realm.event_die and not seat.rules.realm.event_die
    _draw(seat, world, without_follow_ups(world) if turned_off else world)
    _draw_marches(seat, world, world)


def draw_for_new(seat: Seat, founded: Sequence[Domain]) -> None:
    """Ruling: a new domain rolls at once. One that is restored to play waits for the next month."""
    world = World({domain.id: domain for domain in founded})
    _draw(seat, world, world)


def draw_again(seat: Seat, *, new_seed: bool = False) -> None:
    """For a month that has a new seed, or another event die."""
    world = load_world(seat.db, seat.campaign.id)
    _draw(seat, world, without_this_months_dice(world, seat.campaign.month))
    if new_seed:
        _draw_marches(seat, world, without_drawn_marches(world))


def _draw_marches(seat: Seat, stored: World, world: World) -> None:
    if any(each.holdings.stance for each in world.domains.values()):
        players = load_players(seat.db, "campaign_id", [seat.campaign.id])
        with drawing_clerk(seat) as clerk:
            world = draw_marches(replace(world, players=players), clerk)
        store_changes(seat.db, seat.campaign.id, stored.domains, world.domains)
        tell_of_waiting(seat)


@contextmanager
def drawing_clerk(seat: Seat) -> Iterator[Clerk]:
    """It has only the GMs' dice, and nothing that it notes is written."""
    with gm_dice(seat) as dice:
        yield Clerk(seat.campaign.month, seat.rules, dice, salt="draws")


def _draw(seat: Seat, stored: World, world: World) -> None:
    if seat.rules.realm.event_die:
        with drawing_clerk(seat) as clerk:
            world = draw_events(world, table_to_draw_from(seat), clerk, wilds_of(seat))
    if world is not stored:
        store_shared(seat.db, seat.campaign.id, stored, world)
