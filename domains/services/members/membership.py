"""A campaign's GMs and players."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import delete, func
from sqlmodel import col, select

from domains.rules.base.fields import Name
from domains.rules.base.wording import plural
from domains.rules.realm.journal.events import Audience
from domains.services.accounts.seats import end_invitations_by, require_as_shown, title, unseat
from domains.services.accounts.tokens import issue_token, revoke_other_devices, revoke_tokens
from domains.services.core.idempotency import once
from domains.services.core.identity import identify
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import Change, Page, Paging, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command, campaign_query, writing
from domains.services.plans.standing_plans import withdraw_plans_of
from domains.storage.queries.domains import DOMAINS, load_domains, name_key
from domains.storage.queries.members import RULERS
from domains.storage.queries.orders import ORDERS
from domains.storage.tables.accounts import MemberRow
from domains.storage.tables.base import new_id
from domains.storage.tables.notices import FeedRow


class NewMember(Request):
    name: Name
    role: Literal["player", "gm"] = "player"


class MemberChange(Change):
    name: Name | None = None
    role: Literal["player", "gm"] | None = None


class Readiness(Request):
    ready: bool = True


class MemberView(View):
    id: str
    name: str
    role: Literal["player", "gm"]
    ready: bool
    """They have said that they are ready for the open month to close."""


class MemberWithToken(MemberView):
    token: str
    """Shown only here."""


_VIEW = TypeAdapter(MemberView)


def current_members(seat: Seat) -> list[MemberRow]:
    query = select(MemberRow).where(MemberRow.campaign_id == seat.campaign.id, ~col(MemberRow.removed))
    return sorted(seat.db.exec(query), key=lambda row: name_key(row.name))


def find_member(seat: Seat, member_id: str) -> MemberRow:
    row = seat.db.get(MemberRow, member_id)
    if row is None or row.campaign_id != seat.campaign.id or row.removed:
        raise NotFound("This campaign has no such player.")
    return row


def member_view(seat: Seat, row: MemberRow) -> MemberView:
    ready = row.ready_month == seat.campaign.month
    return MemberView(id=row.id, name=row.name, role="gm" if row.gm else "player", ready=ready)


def seat_member(seat: Seat, new: NewMember) -> MemberRow:
    _require_free_name(seat, new.name)
    return seat_members(seat, [new])[0]


def seat_members(seat: Seat, newcomers: Sequence[NewMember]) -> list[MemberRow]:
    """Store new members with free names."""
    rows = [
        MemberRow(id=new_id("member"), campaign_id=seat.campaign.id, name=new.name, gm=new.role == "gm")
        for new in newcomers
    ]
    seat.db.add_all(rows)
    seat.db.flush()
    for row in rows:
        seat.clerk.note(None, "member", f"{row.name} joins as {title(row)}.", Audience.PUBLIC)
    return rows


def add_member(caller: Caller, campaign_id: str, new: NewMember) -> MemberWithToken:
    with writing(caller, campaign_id) as seat:
        seat.require_gm()
        seat.require_in_play()
        request = (campaign_id, new)
        view = once(
            caller, seat.db, campaign_id, request, _VIEW, lambda: member_view(seat, seat_member(seat, new))
        )
        # No token is ever stored, so a repeated request gets a fresh one for the same member.
        token = issue_token(seat.db, seat.now, member_id=find_member(seat, view.id).id)
    return MemberWithToken(**dict(view), token=token)


@campaign_query(Who.MEMBER)
def list_members(seat: Seat, paging: Paging) -> Page[MemberView]:
    return page_of([member_view(seat, row) for row in current_members(seat)[paging.cursor :]], paging)


@campaign_command(Who.GM)
def change_member(seat: Seat, member_id: str, change: MemberChange) -> MemberView:
    row = find_member(seat, member_id)
    edits = seat.shown.edits(
        change.model_dump(exclude_none=True),
        member_view(seat, row).model_dump(include={"name", "role"}),
        lambda name, now: f"{row.name} is now {title(row)}." if name == "role" else now_is(name, now),
    )
    change = MemberChange(**edits)
    if change.name and change.name != row.name:
        _require_free_name(seat, change.name, but=row)
        seat.clerk.note(None, "member", f"{row.name} is now called {change.name}.", Audience.PUBLIC)
        row.name = change.name
    if change.role and (change.role == "gm") != row.gm:
        _require_another_gm(seat, row)
        row.gm = change.role == "gm"
        end_invitations_by(seat, row)
        seat.clerk.note(None, "member", f"{row.name} is now {title(row)}.", Audience.PUBLIC)
    return member_view(seat, row)


def remove_member(caller: Caller, campaign_id: str, member_id: str) -> None:
    """End their access and their say. Like replacing a token, this works in an archived campaign too."""
    with writing(caller, campaign_id) as seat:
        seat.require_gm()
        row = find_member(seat, member_id)
        _require_another_gm(seat, row)
        require_as_shown(seat, row, None)
        ruled = seat.db.exec(select(func.count()).where(RULERS.c.member_id == row.id)).one()
        told = f"{row.name} now rules {plural(ruled, 'domain')}. Nothing was changed."
        seat.shown.require("domains", ruled, f"{told} Send it again if you still mean to.")
        seat.shown.require_all_checked()
        row.removed = True
        _shut_out(seat, row)
        unseat(seat, row, "you left." if row.id == seat.member.id else "a GM removed it from the campaign.")
        seat.clerk.note(None, "member", f"{row.name} leaves the campaign.", Audience.PUBLIC)
        end_their_say(seat, [row])


def end_their_say(seat: Seat, removed: Iterable[MemberRow]) -> None:
    """Their orders and plans are withdrawn, and they rule nothing."""
    connection = seat.db.connection()
    for row in removed:
        theirs = ORDERS.c.member_id == row.id
        ordered = DOMAINS.c.id.in_(select(ORDERS.c.domain_id).where(theirs))
        for domain in load_domains(seat.db, ordered).values():
            seat.clerk.note(domain, "order", f"The order that {row.name} gave is withdrawn.", Audience.RULERS)
        connection.execute(delete(ORDERS).where(theirs))
        withdraw_plans_of(seat, row.id, row.name)
        connection.execute(delete(RULERS).where(RULERS.c.member_id == row.id))


def replace_token(caller: Caller, campaign_id: str, member_id: str) -> MemberWithToken:
    """A new token in place of every way in that the member had. A GM does it, or the member.

    A browser that asks for its own member keeps its seat, and that person's other devices are signed out.
    """
    with writing(caller, campaign_id) as seat:
        if member_id != seat.member.id:
            seat.require_gm()
        row = find_member(seat, member_id)
        asker = identify(caller, seat.db).person_id
        require_as_shown(seat, row, caller.request_key)
        seat.shown.require_all_checked()
        _shut_out(seat, row)
        if asker and asker == row.person_id:
            revoke_other_devices(seat.db, asker, caller.digest)
        else:
            unseat(seat, row, "its token was replaced. A GM can invite you again.")
        seat.clerk.note(None, "member", f"The token of {row.name} is replaced.", Audience.GM)
        token = issue_token(seat.db, seat.now, member_id=row.id)
        return MemberWithToken(**dict(member_view(seat, row)), token=token)


@campaign_command(Who.MEMBER)
def set_ready(seat: Seat, month: int, readiness: Readiness) -> MemberView:
    seat.require_open(month)
    row = find_member(seat, seat.member.id or "")
    if readiness.ready != (row.ready_month == month):
        row.ready_month = month if readiness.ready else None
        text = f"{row.name} is {'ready' if readiness.ready else 'no longer ready'} for the close."
        seat.clerk.note(None, "ready", text, Audience.GM)
    return member_view(seat, row)


def clear_readiness(seat: Seat) -> None:
    for row in current_members(seat):
        row.ready_month = None


def _shut_out(seat: Seat, row: MemberRow) -> None:
    end_invitations_by(seat, row)
    revoke_tokens(seat.db, row.id)
    seat.db.connection().execute(delete(FeedRow).filter_by(member_id=row.id))


def _require_free_name(seat: Seat, name: str, but: MemberRow | None = None) -> None:
    if any(name_key(row.name) == name_key(name) and row is not but for row in current_members(seat)):
        raise Conflict(f"This campaign already has a member called {name}. Choose another name.")


def _require_another_gm(seat: Seat, leaving: MemberRow) -> None:
    if not any(row.gm and row is not leaving for row in current_members(seat)):
        raise Conflict(f"{leaving.name} is the only GM. Make somebody else a GM first.")


@campaign_query(Who.GM)
def get_member(seat: Seat, member_id: str) -> MemberView:
    return member_view(seat, find_member(seat, member_id))
