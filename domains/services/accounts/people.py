"""A signed-in person's campaigns, devices and API tokens."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from domains.rules.base.fields import Id, Name
from domains.services.accounts.tokens import issue_token
from domains.services.core.problems import NotFound, Unauthorized
from domains.services.core.schemas import Request, View
from domains.services.core.server import Caller
from domains.storage.database import Session
from domains.storage.queries import accounts
from domains.storage.queries.accounts import KEY_ID_LENGTH
from domains.storage.queries.matching import delete_matching, first_matching
from domains.storage.tables.accounts import MemberRow, PersonRow, TokenRow


class NewToken(Request):
    label: Name
    campaign_id: Id | None = None
    """Null gives the token all that its maker may do, in every campaign."""


class Renaming(Request):
    name: Name


class Membership(View):
    campaign_id: str
    campaign: str
    month: int
    deadline: datetime | None
    archived: bool
    name: str
    gm: bool


class Key(View):
    """A signed-in browser or an API token."""

    id: str
    name: str
    created_at: datetime
    campaign: str | None
    current: bool


class WaitingLink(View):
    """A device link that has not been used."""

    id: str
    expires_at: datetime
    made_on: str | None
    """The id of the device that made it."""


class Account(View):
    name: str
    host: bool
    seats: list[Membership]
    devices: list[Key]
    tokens: list[Key]
    link: WaitingLink | None
    lost_seats: list[str]
    """What to tell them of each seat that was taken from them."""


def signed_in(caller: Caller, db: Session) -> PersonRow:
    if person := accounts.person_in_browser(db, caller.digest):
        return person
    raise Unauthorized("You are not signed in.")


def waiting_link(caller: Caller, db: Session, person: PersonRow) -> WaitingLink | None:
    link = accounts.working_link(db, caller.server.clock(), person_id=person.id)
    if link is None:
        return None
    made_on = link.device and link.device[:KEY_ID_LENGTH]
    return WaitingLink(id=link.digest[:KEY_ID_LENGTH], expires_at=link.expires_at, made_on=made_on)


def get_account(caller: Caller) -> Account:
    with caller.server.database.reading() as db:
        person = signed_in(caller, db)
        seats = {
            member.id: Membership.copied_from(
                campaign, campaign_id=campaign.id, campaign=campaign.name, name=member.name, gm=member.gm
            )
            for member, campaign in accounts.seats_of(db, person.id)
        }
        account = Account.copied_from(
            person,
            seats=list(seats.values()),
            devices=[],
            tokens=[],
            link=waiting_link(caller, db, person),
            lost_seats=person.lost_seat.split("\n") if person.lost_seat else [],
        )
        for row in accounts.tokens_of(db, person.id):
            seat = seats.get(row.member_id or "")
            key = Key(
                id=row.digest[:KEY_ID_LENGTH],
                name=row.device or row.label or "",
                created_at=row.created_at,
                campaign=(seat.campaign if seat else "A campaign that you left") if row.member_id else None,
                current=row.digest == caller.digest,
            )
            (account.devices if row.device else account.tokens).append(key)
        return account


def rename(caller: Caller, renaming: Renaming) -> None:
    with _changing(caller) as (_, person):
        person.sqlmodel_update(caller.shown.edits({"name": renaming.name}, {"name": person.name}))


def dismiss_lost_seats(caller: Caller) -> None:
    with _changing(caller) as (_, person):
        if person.lost_seat:
            told = "There is more to read than you were shown."
            caller.shown.require("lost_seats", person.lost_seat.split("\n"), told)
        person.lost_seat = None


@contextmanager
def _changing(caller: Caller) -> Iterator[tuple[Session, PersonRow]]:
    """A transaction that holds the lock of the person who is signed in."""
    with caller.server.database.writing() as db:
        db.refresh(signed_in(caller, db), with_for_update=True)
        # The browser may have been signed out while it waited for the lock.
        yield db, signed_in(caller, db)
        db.commit()


def make_token(caller: Caller, new: NewToken) -> str:
    with _changing(caller) as (db, person):
        member_id = None
        if new.campaign_id:
            member = first_matching(db, MemberRow, person_id=person.id, campaign_id=new.campaign_id)
            if member is None:
                raise NotFound("You have no seat in that campaign.")
            member_id = member.id
        twin = {"person_id": person.id, "request": caller.request_key}
        if caller.request_key:
            delete_matching(db, TokenRow, **twin)
        return issue_token(db, caller.server.clock(), member_id=member_id, label=new.label, **twin)


def revoke(caller: Caller, key_id: str) -> bool:
    """End one of the person's devices, tokens or links.

    A device that is signed out from another may be lost, so its link ends too. Returns whether one did.
    """
    with _changing(caller) as (db, person):
        link = waiting_link(caller, db, person)
        accounts.delete_key(db, person.id, key_id)
    return link is not None and link.made_on == key_id


def sign_out(caller: Caller) -> WaitingLink | None:
    """Returns the device link that still works: making one and signing out is how one moves house."""
    with _changing(caller) as (db, person):
        link = waiting_link(caller, db, person)
        tokens = accounts.tokens_of(db, person.id)
        if not any(each.device and each.digest != caller.digest for each in tokens):
            told = "You are still signed in, since this is now your only device. You would need a new link."
            caller.shown.require("only_device", True, told)
        accounts.delete_browser_token(db, caller.digest)
    return link
