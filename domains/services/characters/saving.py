"""Storing what the rules have done to characters, so that their fights always follow."""

from collections.abc import Mapping

from domains.rules.characters.models import Sheet
from domains.rules.realm.characters.sheets import change_sheets, deaths
from domains.rules.realm.world import World
from domains.services.core.seat import Seat
from domains.services.encounters.moves import leave_fights
from domains.storage.queries.world import store_world


def save_characters(seat: Seat, before: World, after: World) -> None:
    """Unlike ``Seat.save_world`` it tells the neighbours nothing: the rules of thrones have done that."""
    store_world(seat.db, seat.campaign.id, before, after)
    leave_fights(seat, deaths(before, after))


def save_sheets(seat: Seat, sheets: Mapping[str, Sheet]) -> None:
    world = seat.world([], list(sheets))
    save_characters(seat, world, change_sheets(world, sheets, seat.clerk))
