"""Publishing a month's dice, and replacing a seed that has been seen."""

from sqlalchemy import select

from domains.rules.dice.published import PublishedDice
from domains.rules.dice.sources import commitment
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.transactions import Who, campaign_query
from domains.storage.queries.journal import JOURNAL, read_rolls
from domains.storage.tables.campaigns import MonthRow


@campaign_query(Who.MEMBER)
def month_dice(seat: Seat, month: int) -> PublishedDice:
    seat.require_begun(month)
    row = seat.db.get_one(MonthRow, (seat.campaign.id, month))
    line = JOURNAL.c
    rolled = seat.sight.lines(), line.month == month, line.rolls.is_not(None), ~line.undone
    stored = seat.db.connection().scalars(select(line.rolls).where(*rolled).order_by(line.seq))
    return PublishedDice(
        commitment=commitment(bytes.fromhex(row.seed)),
        seed=row.seed if row.closed_at else None,
        rolls=[roll for rolls in stored for roll in read_rolls(rolls)],
    )


def redraw_month_seed(seat: Seat) -> str:
    """Give the open month a new secret seed. Returns its commitment."""
    seed = fresh_seed()
    seat.db.get_one(MonthRow, (seat.campaign.id, seat.campaign.month)).seed = seed.hex()
    return commitment(seed)
