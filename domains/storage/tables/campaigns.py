"""Campaigns, their rulebooks and their months."""

from datetime import datetime

from sqlalchemy import BigInteger, and_
from sqlmodel import Field, col

from domains.storage.tables.base import RecordTable, ServerTable


class RulebookRow(ServerTable, table=True):
    """A rulebook as JSON, named by its SHA-256. It never changes: a house rule makes a new one."""

    __tablename__ = "rulebooks"

    id: str = Field(primary_key=True)
    body: str


class CampaignRow(ServerTable, table=True):
    """Writers lock this row, so a campaign has one writer at a time."""

    __tablename__ = "campaigns"

    id: str = Field(primary_key=True)
    name: str
    created_at: datetime
    month: int = 1
    rulebook_id: str = Field(foreign_key="rulebooks.id")
    #: Takes over when the next month opens.
    next_rulebook_id: str = Field(foreign_key="rulebooks.id")
    #: The number of the journal's latest line.
    last_seq: int = Field(default=0, sa_type=BigInteger)
    open_books: bool = False
    #: Each gazette waits for a GM to publish it.
    hold_gazettes: bool = False
    #: The open month's seed is public after an undo, so players may change nothing.
    frozen: bool = False
    #: Finished: it can be read and nothing more.
    archived: bool = False

    schedule: str | None = None
    timezone: str = "UTC"
    deadline: datetime | None = None
    paused: bool = False
    #: Seconds that were left until the deadline when the campaign was paused.
    remaining: float | None = None
    close_when_ready: bool = False
    lock_only: bool = False
    locked: bool = False
    #: When a worker should next look at this campaign.
    wake_at: datetime | None = Field(default=None, index=True)
    last_error: str | None = None


class MonthRow(RecordTable, table=True):
    __tablename__ = "months"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    month: int = Field(primary_key=True)
    #: Hex. Secret until the month closes.
    seed: str = Field(repr=False)
    rulebook_id: str = Field(foreign_key="rulebooks.id")
    opened_at: datetime
    closed_at: datetime | None = None
    #: Hex. Only GMs see it, once the month closes. A month that an earlier release closed has none.
    gm_seed: str | None = Field(default=None, repr=False)


class GmRollsRow(RecordTable, table=True):
    """Dice of a month's GMs' seed that were rolled together. They stay out of the journal."""

    __tablename__ = "gm_rolls"

    campaign_id: str = Field(foreign_key="campaigns.id", primary_key=True)
    month: int = Field(primary_key=True)
    place: int = Field(primary_key=True)
    #: The journal's last line at the time.
    seq: int = Field(sa_type=BigInteger)
    #: JSON: a list of [label, sides, value].
    rolls: str


#: Joins a campaign to its open month.
OPEN_MONTH = and_(col(MonthRow.campaign_id) == CampaignRow.id, col(MonthRow.month) == CampaignRow.month)
