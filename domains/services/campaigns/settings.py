"""Founding a campaign, and its settings."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Literal

from pydantic import Field, TypeAdapter

from domains.rules.base.fields import Name
from domains.rules.characters.models import parse
from domains.rules.dice.sources import commitment
from domains.rules.realm.calendar import Calendar
from domains.rules.realm.house_rules import Changes, with_house_rules
from domains.rules.realm.journal.wording import campaigns as words
from domains.rules.realm.presets import Preset, rules_of
from domains.services.accounts.tokens import issue_token
from domains.services.core.idempotency import once
from domains.services.core.identity import Identity, identify
from domains.services.core.problems import Forbidden
from domains.services.core.schemas import Change, Page, Paging, Request, View, page_of
from domains.services.core.seat import Seat, fresh_seed
from domains.services.core.server import Caller
from domains.services.core.transactions import Who, campaign_command, campaign_query
from domains.services.deadlines import cron
from domains.services.domains.losses import months_of_loss
from domains.services.hosting.next_wake import set_next_wake
from domains.services.house_rules.calendar import NewCalendar
from domains.services.house_rules.changes import note_house_rules
from domains.services.map.imports.generating import generated_draft
from domains.services.map.imports.making import put_in_place
from domains.services.map.imports.views import GeneratedMap
from domains.services.months.gm_dice import gm_commitment
from domains.storage.database import Session
from domains.storage.queries.campaigns import load_campaigns
from domains.storage.queries.members import Member
from domains.storage.queries.rulebooks import store_rulebook
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.base import new_id
from domains.storage.tables.campaigns import CampaignRow, MonthRow


class NewCampaign(Request):
    name: Name
    schedule: cron.Schedule | None = None
    """When months close, as cron. Without one, the GM closes them or sets each deadline."""
    confirm: bool = False
    """Accept a schedule such as `* 18 * * 0`, which sets a deadline in every minute of that hour."""
    timezone: cron.Zone = "UTC"
    deadline: cron.Moment | None = None
    """The first month's deadline. Without an offset, it is read in the campaign's time zone."""
    close_when_ready: bool = False
    """Close early once every player is ready."""
    lock_only: bool = False
    """At the deadline, only lock the orders and wait for the GM."""
    gm_name: Name = "GM"
    preset: Preset = Preset.BOOK
    """A set of house rules: `book` is the game as printed, and `frontier` a world that acts by itself."""
    house_rules: Changes = Field(default_factory=dict)
    """House rules by name, which hold from month 1 and come before the preset's."""
    calendar: NewCalendar = NewCalendar()
    map: GeneratedMap | None = Field(default=None, exclude_if=lambda it: it is None)
    """Begin with a generated map. `{}` gives one of the usual size."""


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


class FoundedCampaign(CampaignView):
    gm_token: str
    """Shown only here."""


class CampaignEntry(View):
    id: str
    name: str
    month: int
    archived: bool


_VIEW = TypeAdapter(CampaignView)


def require_host(caller: Caller, db: Session) -> Identity:
    identity = identify(caller, db)
    if not identity.host:
        raise Forbidden("Only the host can create or import a campaign. Use the host token.")
    return identity


def add_campaign(
    caller: Caller, request: object, make: Callable[[Session, str | None], CampaignView]
) -> FoundedCampaign:
    """``make`` stores the campaign, and gives its GM's seat to the person whose id it gets, if any."""
    with caller.server.database.writing() as db:
        person_id = require_host(caller, db).person_id
        view = once(caller, db, None, request, _VIEW, lambda: make(db, person_id))
        # No token is ever stored, so a repeated request gets a fresh one for the same GM.
        token = issue_token(db, caller.server.clock(), member_id=view.you.id)
        db.commit()
    return FoundedCampaign(**dict(view), gm_token=token)


def found_campaign(caller: Caller, new: NewCampaign) -> FoundedCampaign:
    return add_campaign(caller, new, partial(_found, caller, new))


def _found(caller: Caller, new: NewCampaign, db: Session, person_id: str | None) -> CampaignView:
    now = caller.server.clock()
    if not new.confirm:
        cron.refuse_slip(new.schedule, new.timezone, now)
    standard = caller.server.rulebook
    rules = with_house_rules(standard, rules_of(new.preset) | new.house_rules, standard)
    calendar = parse(Calendar, new.calendar.given())
    rulebook_id = store_rulebook(db, rules.model_copy(update={"calendar": calendar}))
    campaign = CampaignRow(
        id=new_id("campaign"),
        created_at=now,
        rulebook_id=rulebook_id,
        next_rulebook_id=rulebook_id,
        deadline=cron.require_future(new.deadline, new.timezone, now)
        if new.deadline
        else cron.first_deadline(new.schedule, new.timezone, now),
        **new.model_dump(
            exclude={"confirm", "deadline", "gm_name", "preset", "house_rules", "calendar", "map"}
        ),
    )
    db.add(campaign)
    db.flush()
    gm = MemberRow(
        id=new_id("member"), campaign_id=campaign.id, person_id=person_id, name=new.gm_name, gm=True
    )
    db.add(gm)
    seat = Seat(caller.server, db, campaign, Member(gm.id, gm.name, gm=True))
    seat.clerk.note(None, words.begun(campaign.name))
    note_house_rules(seat, standard, rules, campaign.month)
    open_month(seat)
    if new.map:
        put_in_place(seat, generated_draft(new.map))
    seat.write_journal()
    set_next_wake(db, campaign, now)
    return campaign_view(seat)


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
