"""What an expedition reveals, and taking that back when it is corrected."""

from dataclasses import replace

from pydantic_core import from_json, to_json

from domains.rules.realm.journal.events import Audience
from domains.rules.realm.sites.expeditions import Account
from domains.services.core.seat import Seat
from domains.services.map.known import has_map
from domains.services.map.strokes import take_back_change
from domains.services.map.watches import keep_watch, reveal_by_play, reveal_with_receipt
from domains.storage.queries import expeditions as stored
from domains.storage.queries.map import load_grid


def explore(seat: Seat, expedition_id: str, old: Account, new: Account) -> Account:
    """The new account, with what it has taught the players. What others have seen of the old way stays."""
    grid = load_grid(seat.db, seat.campaign.id)
    if grid is None or (new.way, new.players) == (old.way, old.players):
        return replace(new, learnt=old.learnt)
    if old.learnt and take_back_change(seat, to_json(old.learnt).decode()):
        forgotten = {place for it in old.discoveries(grid) for place in it.hexes}
        others = stored.load_expeditions(seat.db, seat.sight, stored.STANDS, ~stored.with_id(expedition_id))
        theirs = (it for other in others for it in other.account.discoveries(grid))
        reveal_by_play(seat, [replace(it, hexes=tuple(forgotten.intersection(it.hexes))) for it in theirs])
        keep_watch(seat)
    return replace(new, learnt=from_json(reveal_with_receipt(seat, new.discoveries(grid))))


def undo_corrections(seat: Seat, seq: int) -> None:
    """Once an undo has gone back to this line, the account from before a correction stands again, whole."""
    for each in stored.load_expeditions(seat.db, seat.sight, stored.correction_undone(seq)):
        stored.set_audience(seat.db, seat.campaign.id, each.account.line, Audience.PUBLIC)
        if each.account.learnt and has_map(seat):
            take_back_change(seat, to_json(each.account.learnt).decode(), again=True)
