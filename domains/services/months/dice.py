"""Publishing a month's dice, and replacing a seed that has been seen."""

from domains.rules.dice.published import PublishedDice
from domains.rules.dice.sources import commitment
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.transactions import Who, campaign_query
from domains.services.draws.drawing import draw_again
from domains.services.months.gm_dice import gm_commitment, gm_rolls, redraw_gm_seed
from domains.storage.queries.journal import rolls_of_month
from domains.storage.tables.campaigns import MonthRow


@campaign_query(Who.MEMBER)
def month_dice(seat: Seat, month: int) -> PublishedDice:
    seat.require_begun(month)
    row = seat.db.get_one(MonthRow, (seat.campaign.id, month))
    gm_seed = row.gm_seed if row.closed_at and seat.member.gm else None
    return PublishedDice(
        commitment=commitment(bytes.fromhex(row.seed)),
        seed=row.seed if row.closed_at else None,
        rolls=rolls_of_month(seat.db, seat.sight.lines(), month),
        gm_commitment=gm_commitment(row),
        gm_seed=gm_seed,
        gm_rolls=gm_rolls(seat, month) if gm_seed else [],
    )


def redraw_month_seed(seat: Seat) -> str:
    """Give the open month new secret seeds, and new draws from them. Returns the new commitment."""
    seed = fresh_seed()
    seat.month_row.seed = seed.hex()
    redraw_gm_seed(seat)
    draw_again(seat, new_seed=True)
    return commitment(seed)
