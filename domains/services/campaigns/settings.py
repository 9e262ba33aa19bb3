"""A campaign as its members see it, and its name and options."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from domains.rules.base.fields import Name
from domains.rules.dice.sources import commitment
from domains.rules.realm.journal.wording import campaigns as words
from domains.services.core.identity import identify
from domains.services.core.schemas import Change, Page, Paging, View, page_of
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.domains.losses import months_of_loss
from domains.services.months.gm_dice import gm_commitment
from domains.storage.queries.campaigns import load_campaigns
from domains.storage.tables.campaigns import MonthRow


class CampaignChange(Change):
    name: Name | None = None
    open_books: bool | None = None
    """Let every player read the books of every domain that is not hidden. Orders stay secret."""
    hold_gazettes: bool | None = None
    """From the next close, keep each gazette from the players and Discord until a GM publishes it."""


class You(View):
    id: str | None
    name: str
    role: Literal["gm", "player"]
    domain_ids: list[str]
    lost_domains: dict[str, int] = Field(default_factory=dict)
    """The month in which you lost each of these to a conqueror, by id. Its records until then are yours."""


class CampaignView(View):
    id: str
    name: str
    month: int
    """The open month."""
    month_name: str
    """The open month in the campaign's calendar."""
    dice_commitment: str
    """The SHA-256 of the open month's secret seed."""
    gm_dice_commitment: str | None = None
    """The same of its second seed, for the dice that only the GMs may know."""
    deadline: datetime | None
    """Null when there is none, and while the campaign is paused."""
    schedule: str | None
    timezone: str
    paused: bool
    seconds_left: float | None
    """While paused: the time that will be left on resuming."""
    close_when_ready: bool
    lock_only: bool
    locked: bool
    """The deadline has passed or every player was ready, and the orders wait for the GM."""
    frozen: bool
    """The month was undone and keeps its dice, so players can change nothing."""
    archived: bool
    open_books: bool
    hold_gazettes: bool = False
    last_error: str | None
    """Why the scheduler could not close the month. Only GMs see it."""
    you: You

    @property
    def takes_orders(self) -> bool:
        """Whether you may still decide anything for the coming close."""
        return not self.archived and (self.you.role == "gm" or not (self.locked or self.frozen))


class CampaignEntry(View):
    id: str
    name: str
    month: int
    archived: bool


def open_month(seat: Seat) -> None:
    """Draw the secret seeds of the campaign's current month, and publish their commitments."""
    campaign, seed = seat.campaign, fresh_seed()
    seat.db.add(
        MonthRow(
            campaign_id=campaign.id,
            month=campaign.month,
            seed=seed.hex(),
            gm_seed=fresh_seed().hex(),
            rulebook_id=campaign.rulebook_id,
            opened_at=seat.now,
        )
    )
    seat.clerk.note(None, words.month_opened(campaign.month, commitment(seed)))


def campaign_view(seat: Seat) -> CampaignView:
    campaign, member, month = seat.campaign, seat.member, seat.month_row
    role = "gm" if member.gm else "player"
    return CampaignView.copied_from(
        campaign,
        dice_commitment=commitment(bytes.fromhex(month.seed)),
        gm_dice_commitment=gm_commitment(month),
        month_name=seat.rules.calendar.name_of(campaign.month),
        seconds_left=campaign.remaining,
        last_error=campaign.last_error if member.gm else None,
        you=You.copied_from(
            member, role=role, domain_ids=sorted(member.ruled), lost_domains=months_of_loss(seat)
        ),
    )


get_campaign = campaign_query(Who.MEMBER)(campaign_view)


def list_campaigns(caller: Caller, paging: Paging) -> Page[CampaignEntry]:
    """The caller's campaigns. The host sees the name of every one."""
    with caller.server.database.reading() as db:
        identity = identify(caller, db)
        ids = None if identity.host else identity.members
        rows = load_campaigns(db, ids, paging.cursor, paging.limit + 1)
        return page_of([CampaignEntry.copied_from(row) for row in rows], paging)


@campaign_command(Who.GM)
def change_campaign(seat: Seat, change: CampaignChange) -> CampaignView:
    campaign = seat.campaign
    now = campaign.model_dump(include=set(CampaignChange.model_fields))
    campaign.sqlmodel_update(seat.shown.edits(change.model_dump(exclude_none=True), now))
    if campaign.name != now["name"]:
        seat.clerk.note(None, words.renamed(campaign.name))
    if campaign.open_books != now["open_books"]:
        seat.clerk.note(None, words.books_changed(campaign.open_books))
    return campaign_view(seat)
