"""What a time skip can be told to stop at. Each cause is in words for the GM."""

from domains.services.core.seat import Seat
from domains.services.dilemmas.desk import desk_items as unanswered
from domains.services.journal.reading import Line, read_lines
from domains.services.stances.drawn_marches import desk_items as waiting_conquests
from domains.storage.queries.skips import attacks_on_players, first_revolt
from domains.storage.queries.undo import lines_of_close
from domains.storage.tables.undo import SkipRow, SnapshotRow

#: Every fight of a close is told as one of these. A march is not: it may be aid, or on its way home.
TROUBLE_KINDS = ("revolt", "battle", "siege")


def cause_to_stop(seat: Seat, skip: SkipRow, month: int) -> str | None:
    """After the close of this month."""
    asked = (skip.stop_at_attack, _attack), (skip.stop_at_trouble, _trouble), (skip.stop_at_dilemma, _dilemma)
    return next(filter(None, (look(seat, month) for wanted, look in asked if wanted)), None)


def _trouble(seat: Seat, month: int) -> str | None:
    if revolt := first_revolt(seat.db, seat.campaign.id, month):
        name, rebels = revolt
        return f"Month {month}, {name}: {rebels:,} people revolt."
    return _first(read_lines(seat, lines_of_close(_close(seat, month), TROUBLE_KINDS), limit=1))


def _attack(seat: Seat, month: int) -> str | None:
    """One that waits for a GM's yes counts too, since the next close would let it lapse."""
    fought = _first(read_lines(seat, attacks_on_players(seat.db, _close(seat, month)), limit=1))
    return fought or next((item.text for item in waiting_conquests(seat)), None)


def _dilemma(seat: Seat, _: int) -> str | None:
    return next((item.text for item in unanswered(seat)), None)


def _close(seat: Seat, month: int) -> SnapshotRow:
    return seat.db.get_one(SnapshotRow, (seat.campaign.id, month))


def _first(lines: list[Line]) -> str | None:
    return next((f"Month {it.month}{f', {it.domain}' if it.domain else ''}: {it.text}" for it in lines), None)
