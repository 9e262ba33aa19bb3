"""Adding a campaign to the server, which only its host may do."""

from collections.abc import Callable
from functools import partial

from pydantic import Field, TypeAdapter

from domains.rules.base.fields import Name
from domains.rules.characters.models import parse
from domains.rules.realm.calendar import Calendar
from domains.rules.realm.house_rules import Changes, with_house_rules
from domains.rules.realm.journal.wording import campaigns as words
from domains.rules.realm.presets import Preset, rules_of
from domains.services.accounts.tokens import issue_token
from domains.services.campaigns.settings import CampaignView, campaign_view, open_month
from domains.services.core.idempotency import once
from domains.services.core.identity import Identity, identify
from domains.services.core.problems import Forbidden
from domains.services.core.schemas import Request
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.deadlines import cron
from domains.services.hosting.next_wake import set_next_wake
from domains.services.house_rules.calendar import NewCalendar
from domains.services.house_rules.changes import note_house_rules
from domains.services.map.imports.generating import generated_draft
from domains.services.map.imports.making import put_in_place
from domains.services.map.imports.views import GeneratedMap
from domains.storage.database import Session
from domains.storage.queries.members import Member
from domains.storage.queries.rulebooks import store_rulebook
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.base import new_id
from domains.storage.tables.campaigns import CampaignRow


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


class FoundedCampaign(CampaignView):
    gm_token: str
    """Shown only here."""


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
