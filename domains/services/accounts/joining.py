"""Following a sign-in link. Looking at one changes nothing, so a chat app's preview cannot use it up."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from domains.rules.realm.journal.wording import members as wording
from domains.services.accounts.seats import end_discord_link, seat_person, unseat
from domains.services.accounts.tokens import issue_token
from domains.services.core.problems import Conflict, Problem
from domains.services.core.schemas import Request, View
from domains.services.core.seat import Seat
from domains.services.core.server import Caller, token_digest
from domains.storage.database import Session
from domains.storage.queries import accounts
from domains.storage.queries.locks import wait_for_lock
from domains.storage.queries.matching import delete_matching, first_matching
from domains.storage.queries.members import Member
from domains.storage.tables.accounts import LinkRow, MemberRow, PersonRow
from domains.storage.tables.base import new_id
from domains.storage.tables.campaigns import CampaignRow
from domains.storage.tables.discord import DiscordInvitationRow

#: How long the very form that used a link may be sent again, as a double click does.
SECOND_CLICK = timedelta(seconds=30)


class Spent(Problem):
    status = 410

    def __init__(self) -> None:
        super().__init__("This link has been used, has expired or was withdrawn. Each link works once.")


class Stake(View):
    """What a browser holds now, and would lose by signing in as somebody else."""

    name: str
    host: bool
    campaigns: list[str]
    clashes: list[str]
    """The campaigns in which both accounts have a seat. One account cannot hold two."""
    only_device: bool


class Offer(View):
    kind: Literal["seat", "device", "host"]
    name: str
    campaign: str | None = None
    gm: bool = False
    taken: bool = False
    """Somebody else holds the seat now, and will lose it."""
    replaces: str | None = None
    """Who is signed in to this browser, if that is somebody else."""
    stake: Stake | None = None
    """What they hold. The visitor must then choose whether to keep it."""


class Choice(Request):
    keep: Literal["both", "new"] | None = None


@dataclass(frozen=True, slots=True)
class Admission:
    #: For the browser's cookie.
    token: str
    campaign_id: str | None
    #: What the browser held before, and has given up.
    left: Stake | None


def look_at_link(visitor: Caller, secret: str) -> Offer:
    with visitor.server.database.reading() as db:
        link = _live(visitor, db.get(LinkRow, token_digest(secret)))
        present = accounts.person_in_browser(db, visitor.digest)
        if link.member_id:
            member = _free_seat(db, link, present)
            campaign = db.get_one(CampaignRow, member.campaign_id).name
            taken = member.person_id not in (None, present and present.id)
            return Offer(kind="seat", name=member.name, campaign=campaign, gm=member.gm, taken=taken)
        person = _owner(db, link) or present
        offer = Offer(kind="device" if link.person_id else "host", name=person.name if person else "")
        if present and person and present is not person:
            offer.replaces, offer.stake = present.name, _stake_of(db, present, person)
        return offer


def follow_link(visitor: Caller, secret: str, device: str, choice: Choice) -> Admission:
    database, digest, now = visitor.server.database, token_digest(secret), visitor.server.clock()
    with database.reading() as db:
        found = db.get(LinkRow, digest)
        invited = db.get(MemberRow, found.member_id) if found and found.member_id else None
    campaign_id = invited.campaign_id if invited else None
    # The campaign is locked before the link, as by a GM who withdraws it.
    with wait_for_lock(database, campaign_id) if campaign_id else database.writing() as db:
        campaign = db.get(CampaignRow, campaign_id) if campaign_id else None
        link = _live(visitor, db.get(LinkRow, digest, with_for_update=True))
        left = None
        if link.used_by is None:
            if link.member_id:
                person = _take_seat(visitor, db, link, campaign)
            else:
                person, left = _take_account(visitor, db, link, choice)
            link.used_by = person.id
            link.used_with, link.expires_at = visitor.request_key, now + SECOND_CLICK
        accounts.delete_browser_token(db, visitor.digest)
        token = issue_token(db, now, person_id=link.used_by, device=device)
        db.commit()
    return Admission(token, campaign_id, left)


def _take_account(
    visitor: Caller, db: Session, link: LinkRow, choice: Choice
) -> tuple[PersonRow, Stake | None]:
    """Whom the browser becomes, and what it gives up."""
    present = accounts.person_in_browser(db, visitor.digest)
    person = _owner(db, link) or present or _newcomer(db, "Host")
    person.host = person.host or link.person_id is None
    if present is None or present is person:
        return person, None
    for each in sorted((present, person), key=lambda each: each.id):
        db.refresh(each, with_for_update=True)
    if (stake := _stake_of(db, present, person)) is None:
        return person, None
    if choice.keep is None:
        raise Conflict(f"This browser is signed in as {present.name}. Choose what becomes of that account.")
    changed = "This browser's account has changed since you were asked. Look again, and choose."
    visitor.shown.require("stake", stake, changed)
    if choice.keep == "new":
        return person, stake
    if stake.clashes:
        raise Conflict(f"Both accounts have a seat in {stake.clashes[0]}, so they cannot be made one.")
    _merge(db, present, person)
    return person, None


def _take_seat(visitor: Caller, db: Session, link: LinkRow, campaign: CampaignRow | None) -> PersonRow:
    present = accounts.person_in_browser(db, visitor.digest)
    member = _free_seat(db, link, present)
    if campaign is None:
        raise Spent
    # The seat goes to the visitor. Signing in as its last holder would open their other campaigns.
    person = present or _newcomer(db, member.name)
    seat = Seat(visitor.server, db, campaign, Member(member.id, member.name, member.gm))
    if held := member.person_id not in (None, person.id):
        unseat(seat, member, "a new invitation to it was accepted in another browser.")
        if link.made_by != member.id:
            end_discord_link(seat, member)
            delete_matching(db, DiscordInvitationRow, member_id=member.id, user_id=None)
    seat_person(seat, member, person)
    seat.clerk.note(None, wording.invitation_accepted(member.name, held))
    seat.write_journal()
    return person


def _live(visitor: Caller, link: LinkRow | None) -> LinkRow:
    if link is None or link.expires_at <= visitor.server.clock():
        raise Spent
    if link.used_by and (visitor.request_key is None or visitor.request_key != link.used_with):
        raise Spent
    return link


def _free_seat(db: Session, link: LinkRow, present: PersonRow | None) -> MemberRow:
    member = db.get(MemberRow, link.member_id)
    maker = db.get(MemberRow, link.made_by) if link.made_by else None
    if member is None or member.removed or (maker and not maker.gm and maker is not member):
        raise Spent
    for other, _ in accounts.seats_of(db, present.id) if present else ():
        if other.campaign_id == member.campaign_id and other.id != member.id:
            raise Conflict(
                f"This invitation is for {member.name}, and you are already in the campaign as {other.name}. "
                "The link still works: pass it on, or open it in a private window."
            )
    return member


def _owner(db: Session, link: LinkRow) -> PersonRow | None:
    return db.get(PersonRow, link.person_id) if link.person_id else first_matching(db, PersonRow, host=True)


def _newcomer(db: Session, name: str) -> PersonRow:
    person = PersonRow(id=new_id("person"), name=name)
    db.add(person)
    db.flush()
    return person


def _stake_of(db: Session, present: PersonRow, other: PersonRow) -> Stake | None:
    """None if there is nothing to lose."""
    held, others = _campaigns(db, present), _campaigns(db, other)
    if not held and not present.host:
        return None
    return Stake(
        name=present.name,
        host=present.host,
        campaigns=sorted(held.values()),
        clashes=sorted(held[each] for each in held.keys() & others.keys()),
        only_device=sum(bool(token.device) for token in accounts.tokens_of(db, present.id)) == 1,
    )


def _merge(db: Session, present: PersonRow, kept: PersonRow) -> None:
    accounts.hand_over(db, present.id, kept.id)
    kept.host = kept.host or present.host
    kept.lost_seat = "\n".join(filter(None, (kept.lost_seat, present.lost_seat))) or None
    db.delete(present)


def _campaigns(db: Session, person: PersonRow) -> dict[str, str]:
    return {campaign.id: campaign.name for _, campaign in accounts.seats_of(db, person.id)}
