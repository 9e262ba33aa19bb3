"""A campaign's GMs and players."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from pydantic import TypeAdapter

from domains.rules.base.fields import Name
from domains.rules.base.wording import plural
from domains.rules.realm.journal.wording import members as wording
from domains.services.accounts.seats import end_invitations_by, require_as_shown, unseat
from domains.services.accounts.tokens import issue_token
from domains.services.core.idempotency import once
from domains.services.core.identity import identify
from domains.services.core.problems import Conflict, NotFound
from domains.services.core.schemas import Change, Page, Paging, Request, View, page_of
from domains.services.core.seat import Seat
from domains.services.core.server import Caller
from domains.services.core.shown import now_is
from domains.services.core.transactions import Who, campaign_command, campaign_query, writing
from domains.services.notices.waiting import end_direct_messages
from domains.services.plans.standing_plans import withdraw_plans_of
from domains.storage.queries import accounts
from domains.storage.queries.domains import load_domains, name_key
from domains.storage.queries.draws import forget_answers
from domains.storage.queries.matching import all_matching, count_matching, delete_matching
from domains.storage.queries.members import ordered_by
from domains.storage.tables.accounts import LinkRow, MemberRow, TokenRow
from domains.storage.tables.base import new_id
from domains.storage.tables.discord import DiscordInvitationRow, DiscordLinkRow
from domains.storage.tables.domains import KnowerRow, OrderRow, RulerRow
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
    rows = all_matching(seat.db, MemberRow, campaign_id=seat.campaign.id, removed=False)
    return sorted(rows, key=lambda row: name_key(row.name))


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
        seat.clerk.note(None, wording.joined(row.name, row.gm))
    return rows


def add_member(caller: Caller, campaign_id: str, new: NewMember) -> MemberWithToken:
    with writing(caller, campaign_id) as seat:
        view = admit_once(caller, seat, new, lambda: seat_member(seat, new))
        # No token is ever stored, so a repeated request gets a fresh one for the same member.
        token = issue_token(seat.db, seat.now, member_id=find_member(seat, view.id).id)
        return MemberWithToken(**dict(view), token=token)


def admit_once(caller: Caller, seat: Seat, request: object, admit: Callable[[], MemberRow]) -> MemberView:
    """A GM's request that is sent again gets the member whom it admitted the first time."""
    seat.require_gm()
    seat.require_in_play()
    key = seat.campaign.id
    return once(caller, seat.db, key, (key, request), _VIEW, lambda: member_view(seat, admit()))


@campaign_query(Who.MEMBER)
def list_members(seat: Seat, paging: Paging) -> Page[MemberView]:
    return page_of([member_view(seat, row) for row in current_members(seat)[paging.cursor :]], paging)


@campaign_command(Who.GM)
def change_member(seat: Seat, member_id: str, change: MemberChange) -> MemberView:
    row = find_member(seat, member_id)
    edits = seat.shown.edits(
        change.model_dump(exclude_none=True),
        member_view(seat, row).model_dump(include={"name", "role"}),
        lambda name, now: wording.new_role(row.name, row.gm).text if name == "role" else now_is(name, now),
    )
    change = MemberChange(**edits)
    if change.name and change.name != row.name:
        _require_free_name(seat, change.name, but=row)
        seat.clerk.note(None, wording.renamed(change.name, row.name))
        row.name = change.name
    if change.role and (change.role == "gm") != row.gm:
        _require_another_gm(seat, row)
        row.gm = change.role == "gm"
        end_invitations_by(seat, row)
        seat.clerk.note(None, wording.new_role(row.name, row.gm))
    return member_view(seat, row)


def remove_member(caller: Caller, campaign_id: str, member_id: str) -> None:
    """End their access and their say. Like replacing a token, this works in an archived campaign too."""
    with writing(caller, campaign_id) as seat:
        seat.require_gm()
        row = find_member(seat, member_id)
        _require_another_gm(seat, row)
        require_as_shown(seat, row, None)
        ruled = count_matching(seat.db, RulerRow, member_id=row.id)
        told = f"{row.name} now rules {plural(ruled, 'domain')}. Nothing was changed."
        seat.shown.require("domains", ruled, f"{told} Send it again if you still mean to.")
        seat.shown.require_all_checked()
        row.removed = True
        _shut_out(seat, row)
        unseat(seat, row, "you left." if row.id == seat.member.id else "a GM removed it from the campaign.")
        seat.clerk.note(None, wording.left(row.name))
        end_their_say(seat, [row])


def end_their_say(seat: Seat, removed: Iterable[MemberRow]) -> None:
    """Their orders, answers and plans are withdrawn, and they rule nothing and know no hidden domain."""
    for row in removed:
        for domain in load_domains(seat.db, ordered_by(row.id)).values():
            seat.clerk.note(domain, wording.order_withdrawn(row.name))
        delete_matching(seat.db, OrderRow, member_id=row.id)
        forget_answers(seat.db, campaign_id=row.campaign_id, member_id=row.id)
        withdraw_plans_of(seat, row.id, row.name)
        delete_matching(seat.db, RulerRow, member_id=row.id)
        delete_matching(seat.db, KnowerRow, member_id=row.id)


def replace_token(caller: Caller, campaign_id: str, member_id: str) -> MemberWithToken:
    with writing(caller, campaign_id) as seat:
        return renew_access(caller, seat, member_id)


def renew_access(caller: Caller, seat: Seat, member_id: str) -> MemberWithToken:
    """A new token in place of every way in that the member had. A GM does it, or the member.

    A browser that asks for its own member keeps its seat, and that person's other devices are signed out.
    """
    if member_id != seat.member.id:
        seat.require_gm()
    row = find_member(seat, member_id)
    asker = identify(caller, seat.db).person_id
    require_as_shown(seat, row, caller.request_key)
    seat.shown.require_all_checked()
    _shut_out(seat, row)
    if asker and asker == row.person_id:
        accounts.delete_other_devices(seat.db, asker, caller.digest)
    else:
        unseat(seat, row, "its token was replaced. A GM can invite you again.")
    seat.clerk.note(None, wording.token_replaced(row.name))
    token = issue_token(seat.db, seat.now, member_id=row.id)
    return MemberWithToken(**dict(member_view(seat, row)), token=token)


@campaign_command(Who.MEMBER)
def set_ready(seat: Seat, month: int, readiness: Readiness) -> MemberView:
    seat.require_open(month)
    row = find_member(seat, seat.member.id or "")
    if readiness.ready != (row.ready_month == month):
        row.ready_month = month if readiness.ready else None
        seat.clerk.note(None, wording.readiness(row.name, readiness.ready))
    return member_view(seat, row)


def clear_readiness(seat: Seat) -> None:
    for row in current_members(seat):
        row.ready_month = None


def _shut_out(seat: Seat, row: MemberRow) -> None:
    end_invitations_by(seat, row)
    end_direct_messages(seat, row.id)
    for way_in in (LinkRow, TokenRow, FeedRow, DiscordLinkRow, DiscordInvitationRow):
        delete_matching(seat.db, way_in, member_id=row.id)


def _require_free_name(seat: Seat, name: str, but: MemberRow | None = None) -> None:
    if any(name_key(row.name) == name_key(name) and row is not but for row in current_members(seat)):
        raise Conflict(f"This campaign already has a member called {name}. Choose another name.")


def _require_another_gm(seat: Seat, leaving: MemberRow) -> None:
    if not any(row.gm and row is not leaving for row in current_members(seat)):
        raise Conflict(f"{leaving.name} is the only GM. Make somebody else a GM first.")


@campaign_query(Who.GM)
def get_member(seat: Seat, member_id: str) -> MemberView:
    return member_view(seat, find_member(seat, member_id))
