"""A GM reveals hexes, or hides them again. An undo leaves that alone."""

from collections.abc import Collection, Sequence
from typing import Annotated

from pydantic import Field

from domains.rules.base import limits
from domains.rules.base.fields import Id
from domains.rules.base.refusal import Illegal
from domains.rules.realm.map.fog import EVERYBODY, State, set_by_gm
from domains.rules.realm.map.hexes import Hex, HexName
from domains.rules.realm.map.patches import spread
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.map.known import map_row
from domains.services.map.strokes import Stroke, make_stroke
from domains.storage.queries.map import grid_of, load_patches
from domains.storage.queries.members import load_member

HexNames = Annotated[list[HexName], Field(max_length=limits.HEXES)]


class Reveal(Request):
    hexes: HexNames
    """Those that the map does not have are passed over."""
    state: State
    """What they become, even if more was known of them."""
    player_ids: Annotated[list[Id], Field(min_length=1, max_length=100)] | None = None
    """Only for these players. Hiding then leaves them what all players know."""


@campaign_command(Who.GM)
def reveal(seat: Seat, asked: Reveal) -> Stroke:
    return reveal_by_gm(seat, list(map(Hex.named, asked.hexes)), asked.state, asked.player_ids or ())


def on_the_map(seat: Seat, hexes: Sequence[Hex]) -> list[Hex]:
    """A brush may reach over the edge, but a stroke that misses the map is a mistake."""
    found = list(filter(grid_of(seat.db, map_row(seat)).__contains__, hexes))
    if hexes and not found:
        raise Illegal(f"The map has no hex {hexes[0]}{', nor any of the others' * (len(hexes) > 1)}.")
    return found


def reveal_by_gm(seat: Seat, hexes: Sequence[Hex], state: State, player_ids: Collection[str] = ()) -> Stroke:
    """To every player, or to these."""
    where, knowers = spread(on_the_map(seat, hexes)), set(player_ids)
    for key in player_ids:
        if not (member := load_member(seat.db, seat.campaign.id, key)):
            raise Illegal("One of those players is not in this campaign.")
        knowers |= member.ruled
    before = load_patches(seat.db, seat.campaign.id, knowers or None, where)
    return make_stroke(seat, before, set_by_gm(before, player_ids or [EVERYBODY], where, state))
