"""A GM's strokes of terrain, road, river or fog, and taking one back."""

from collections.abc import Mapping

from domains.rules.realm.map import patches
from domains.rules.realm.map.patches import BLANK, NOBODY, Key, Patch, Plane
from domains.services.core.problems import NotFound
from domains.services.core.schemas import View
from domains.services.core.seat import Seat
from domains.services.core.transactions import Who, campaign_command
from domains.services.map.known import map_row
from domains.storage.queries.map import load_patches, store_patches
from domains.storage.queries.strokes import add_stroke, latest_stroke, read_change, written_change
from domains.storage.tables.base import new_id
from domains.storage.tables.map import StrokeRow

#: Of all the GMs' together.
STROKES_KEPT = 200


class Stroke(View):
    id: str | None
    """By which it can be taken back. Null if it changed nothing, or has just been taken back."""
    changed: int
    """How many hexes."""


def make_stroke(seat: Seat, before: Mapping[Key, Patch], after: Mapping[Key, Patch]) -> Stroke:
    """``before`` must be as it is stored."""
    if not (changed := patches.differing(before, after)):
        return Stroke(id=None, changed=0)
    _store(seat, changed)
    body = written_change(before, changed)
    fog = any(key.knower_id != NOBODY for key in changed)
    row = StrokeRow(
        id=new_id("stroke"),
        number=0,
        fog=fog,
        body=body,
        campaign_id=seat.campaign.id,
        member_id=seat.member.id,
    )
    add_stroke(seat.db, row, STROKES_KEPT)
    return Stroke(id=row.id, changed=patches.hexes_changed(before, changed))


def _store(seat: Seat, changed: Mapping[Key, Patch]) -> None:
    if any(key.plane == Plane.TERRAIN for key in changed):
        patches.require_size_of(load_patches(seat.db, seat.campaign.id, [NOBODY]) | dict(changed))
    store_patches(seat.db, map_row(seat), changed)


def own_latest_stroke(seat: Seat) -> str | None:
    """The id of the latest that this GM can take back."""
    return latest_stroke(seat.db, seat.campaign.id, seat.member.id)


@campaign_command(Who.GM)
def take_back(seat: Seat, stroke_id: str) -> Stroke:
    row = seat.db.get(StrokeRow, stroke_id)
    if not row or row.campaign_id != seat.campaign.id:
        raise NotFound("That stroke is already taken back, or can no longer be. Paint over it instead.")
    seat.db.delete(row)
    return Stroke(id=None, changed=take_back_change(seat, row.body))


def take_back_change(seat: Seat, written: str, *, again: bool = False) -> int:
    """Returns how many hexes it changed. With ``again``, it makes a change that was taken back."""
    made = {key: (new, old) if again else (old, new) for key, (old, new) in read_change(written).items()}
    now = load_patches(seat.db, seat.campaign.id, {key.knower_id for key in made})
    back = {key: patches.taken_back(now.get(key, BLANK), *both) for key, both in made.items()}
    if changed := patches.differing(now, back):
        _store(seat, changed)
    return patches.hexes_changed(now, changed)
