"""What play reveals. An undo takes it back."""

from collections.abc import Collection, Sequence

from domains.rules.realm.domain import Domain
from domains.rules.realm.map.fog import Discovery
from domains.rules.realm.map.lands import watches
from domains.rules.realm.world import World
from domains.services.core.seat import Seat
from domains.storage.queries.domains import PLACED, load_domains, of_campaign
from domains.storage.queries.fog import store_discoveries
from domains.storage.queries.map import load_grid
from domains.storage.queries.rulers import load_players
from domains.storage.queries.strokes import written_change


def reveal_by_play(seat: Seat, discoveries: Sequence[Discovery]) -> None:
    """Hexes that the map does not have are passed over, and so is everything if there is no map."""
    store_discoveries(seat.db, seat.campaign, discoveries)


def reveal_with_receipt(seat: Seat, discoveries: Sequence[Discovery]) -> str:
    """Returns JSON, by which ``take_back_change`` hides what was new."""
    return written_change(*store_discoveries(seat.db, seat.campaign, discoveries))


def reveal_at_close(seat: Seat, after: World) -> None:
    """Call it once the next month has opened."""
    watched = _watched(seat, after.domains.values()) if after.grid else []
    reveal_by_play(seat, [*after.discoveries, *watched])


def keep_watch(seat: Seat, only: Collection[str] | None = None) -> None:
    """Between closes, for domains as they are now stored: for all, or for these and those who watch them."""
    players = load_players(seat.db, "campaign_id", [seat.campaign.id])
    whole = None if only is None else {*players, *only}
    placed = load_domains(seat.db, of_campaign(seat.campaign.id), PLACED, whole=whole)
    reveal_by_play(seat, _watched(seat, placed.values(), only))


def _watched(seat: Seat, domains: Collection[Domain], only: Collection[str] | None = None) -> list[Discovery]:
    grid = load_grid(seat.db, seat.campaign.id)
    players = load_players(seat.db, "campaign_id", [seat.campaign.id])
    return list(watches(grid, domains, players, only)) if grid else []
