"""The dice that players may not know: those of a month's second seed, which only GMs are ever shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter

from domains.rules.dice.sources import Dice, RecordedDice, Roll, SeededDice, commitment
from domains.services.core.seat import Seat, fresh_seed
from domains.storage.queries.journal import read_rolls, write_rolls
from domains.storage.queries.matching import all_matching, count_matching, delete_matching
from domains.storage.tables.campaigns import GmRollsRow, MonthRow


@contextmanager
def gm_dice(seat: Seat) -> Iterator[Dice]:
    """The open month's. What they show is kept, and an undo takes it back with the last line written."""
    campaign, month = seat.campaign, seat.month_row
    dice = RecordedDice(SeededDice(bytes.fromhex(month.gm_seed or redraw_gm_seed(seat))))
    yield dice
    if dice.rolls:
        key, rolls = campaign.id, write_rolls(dice.rolls)
        place = count_matching(seat.db, GmRollsRow, campaign_id=key, month=month.month)
        seat.db.add(
            GmRollsRow(campaign_id=key, month=month.month, place=place, seq=campaign.last_seq, rolls=rolls)
        )
        seat.db.flush()


def gm_commitment(month: MonthRow) -> str | None:
    return commitment(bytes.fromhex(month.gm_seed)) if month.gm_seed else None


def gm_rolls(seat: Seat, month: int) -> list[Roll]:
    """A die that was looked at twice is listed once."""
    rows = all_matching(seat.db, GmRollsRow, campaign_id=seat.campaign.id, month=month)
    rolls = (roll for row in sorted(rows, key=attrgetter("place")) for roll in read_rolls(row.rolls))
    return list(dict.fromkeys(rolls))


def redraw_gm_seed(seat: Seat) -> str:
    """The rolls of the open month's former seed go with it."""
    delete_matching(seat.db, GmRollsRow, campaign_id=seat.campaign.id, month=seat.campaign.month)
    seed = seat.month_row.gm_seed = fresh_seed().hex()
    return seed
